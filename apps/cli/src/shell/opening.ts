/** Starts a session's process when there is none. */
import { spawn } from 'node:child_process';
import { accessSync, constants, existsSync, mkdirSync, rmSync } from 'node:fs';
import { parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Invocation } from '@tabwarden/command-line';
import { type ErrorCode, resolveSettings, TabwardenError } from '@tabwarden/core';
import { causeOf, isForbidden, OUTSIDE_THE_SANDBOX, refusal, writeWhole } from '@tabwarden/core/internal';
import lockfile from 'proper-lockfile';
import type { Output } from '../output.ts';
import { exchange, send } from './client.ts';
import { type FixedSettings, readFixed, requireSame, sessionOf } from './fixed-settings.ts';
import { sessionsFolder, settingsFile } from './protocol.ts';

/** What a new process tells the command that started it. */
export type Start = 'ready' | { code: ErrorCode; message: string };

/** Enough for a remote browser to be reached and probed. */
const START_MS = 60_000;
const LOCK = {
  realpath: false,
  stale: 5000,
  retries: { retries: 900, minTimeout: 100, factor: 1 },
  onCompromised() {},
};
/** A process may end, for being idle, between its start and the command. */
const TRIES = 3;

/** While `work` runs, no other command opens or closes the session. */
export async function exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
  let release: () => Promise<void>;
  try {
    mkdirSync(sessionsFolder(), { recursive: true, mode: 0o700 });
    // The lock would go on trying, as if another command had it.
    accessSync(sessionsFolder(), constants.W_OK);
    release = await lockfile.lock(settingsFile(name), LOCK);
  } catch (error) {
    throw new TabwardenError(
      'storage_failed',
      `The session cannot be kept in ${sessionsFolder()}: ${causeOf(error)}. ${isForbidden(error) ? OUTSIDE_THE_SANDBOX : 'Free some space there.'}`,
    );
  }
  return work().finally(() => release().catch(() => {}));
}

function startProcess(name: string, { folder }: FixedSettings, restarted: boolean): Promise<void> {
  const script = fileURLToPath(new URL('session-process.js', import.meta.url));
  const child = spawn(process.execPath, [script, name, ...(restarted ? ['restarted'] : [])], {
    // No file may be uploaded from a root.
    cwd: existsSync(folder) ? folder : parse(script).root,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let complaint = '';
  child.stderr?.on('data', (text) => (complaint += text));
  const timer = setTimeout(() => child.kill('SIGKILL'), START_MS);
  return new Promise<void>((resolve, reject) => {
    const fail = (cause: string): void =>
      reject(new TabwardenError('internal_error', `The session's process did not start: ${cause}`));
    child.on('message', (start: Start) =>
      start === 'ready' ? resolve() : reject(new TabwardenError(start.code, start.message)),
    );
    child.on('error', ({ message }) => fail(message));
    child.on('close', (status, signal) =>
      fail(complaint.trim().slice(-500) || `it ended with ${status ?? signal}.`),
    );
  }).finally(() => {
    clearTimeout(timer);
    child.stderr?.destroy();
    if (child.connected) child.disconnect();
    child.unref();
  });
}

async function open(name: string, invocation: Invocation): Promise<void> {
  if ((await exchange(name, 'ping')) !== 'absent') return;
  const earlier = readFixed(name);
  if (earlier) {
    requireSame(name, invocation.options, [earlier.options, resolveSettings(earlier.options)]);
    return startProcess(name, earlier, true);
  }
  if (invocation.command === 'console')
    throw refusal(
      `The session "${name}" is not open, so no page has console lines. For the links of the operator's consoles, run tabwarden consoles.`,
    );
  // Reading them throws if they contradict each other.
  void invocation.settings;
  const fixed: FixedSettings = {
    version: 1,
    options: invocation.options,
    folder: process.cwd(),
    openedAt: Date.now(),
  };
  writeWhole(settingsFile(name), JSON.stringify(fixed));
  await startProcess(name, fixed, false).catch((error) => {
    rmSync(settingsFile(name));
    throw error;
  });
}

export async function sendOrOpen(invocation: Invocation, argv: string[]): Promise<Output> {
  const name = sessionOf(invocation);
  for (let tries = 0; tries < TRIES; tries++) {
    await exclusively(name, () => open(name, invocation));
    const output = await send(name, argv);
    if (output) return output;
  }
  throw new TabwardenError(
    'busy',
    `The session "${name}" keeps ending before it takes the command. Raise --idle-timeout, or use one version of Tabwarden.`,
  );
}
