import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { Settings } from '../../config/settings.ts';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { within } from '../../shared/waiting.ts';
import type { CdpTransport } from '../cdp/connection.ts';
import { findBrowser } from './discovery.ts';
import { browserFlags, HEADLESS_STATE, PREFERENCES } from './flags.ts';
import { activityOf, processesOf } from './health.ts';

const EXIT_MS = 5000;

/**
 * Starts the browser on a DevTools pipe, which no other process can connect to and whose end kills it.
 * Playwright is not the launcher, so that the browser starts while that large module is still loading.
 */
export async function launchBrowser(settings: Settings, folder: string): Promise<CdpTransport> {
  const program = resolve(await findBrowser(settings.executablePath));
  const profile = await writeProfile(folder, settings);
  const flags = browserFlags({ headless: settings.headless, sandbox: process.getuid?.() !== 0 });
  const child = spawn(program, [...flags, `--user-data-dir=${profile}`, '--remote-debugging-pipe'], {
    cwd: folder,
    env: environment(settings),
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    // A process group of its own: Ctrl-C reaches us first, and one signal ends all of its processes.
    detached: process.platform !== 'win32',
  });
  const [, , stderr, commands, replies] = child.stdio as [null, null, Readable, Writable, Readable];
  const events: CdpTransport['events'] = new EventEmitter();

  let errorOutput = '';
  stderr.setEncoding('utf8').on('data', (text: string) => {
    errorOutput = (errorOutput + text).slice(-4000);
  });
  let started = false;
  let partial = '';
  replies.setEncoding('utf8').on('data', (text: string) => {
    started = true;
    const pieces = text.split('\0');
    pieces[0] = partial + pieces[0];
    partial = pieces.pop() as string;
    for (const message of pieces) events.emit('message', message);
  });
  // A broken pipe is reported once, by the exit that follows it.
  commands.on('error', () => {});
  replies.on('error', () => {}).on('close', () => started && kill(child));

  const atExit = (): void => {
    kill(child);
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // The next start removes it.
    }
  };
  process.once('exit', atExit);
  const ended = new Promise<void>((done) => {
    child.once('error', (error) => {
      errorOutput = error.message;
    });
    child.once('exit', () => {
      kill(child);
      // Its crash reporter holds stderr open for a while, and only a failed start needs what is left in it.
      if (started) stderr.destroy();
    });
    child.once('close', () => {
      process.off('exit', atExit);
      events.emit('close', started ? stopped() : failedToStart(program, errorOutput));
      done();
    });
  });

  return {
    events,
    activity: () => activityOf(child.pid),
    processes: processesOf(child.pid),
    send: (text) => void commands.write(`${text}\0`),
    close() {
      // The profile is thrown away, so an orderly shutdown would only cost time.
      if (child.exitCode === null && child.signalCode === null) kill(child);
      for (const stream of [stderr, commands, replies]) stream.destroy();
      // A process that waits for a dead disk outlives even this signal.
      return within(ended, EXIT_MS, undefined);
    },
  };
}

async function writeProfile(folder: string, { headless }: Settings): Promise<string> {
  const profile = join(folder, 'profile');
  try {
    await mkdir(join(profile, 'Default'), { recursive: true });
    await writeFile(join(profile, 'Default', 'Preferences'), JSON.stringify(PREFERENCES));
    if (headless) await writeFile(join(profile, 'Local State'), JSON.stringify(HEADLESS_STATE));
    return profile;
  } catch (error) {
    throw new TabwardenError(
      'storage_failed',
      `The browser's profile could not be written (${causeOf(error)}). Free some space.`,
    );
  }
}

function environment({ secrets }: Settings): NodeJS.ProcessEnv {
  const withheld = new Set(Object.values(secrets).map((secret) => secret.env));
  const kept = Object.entries(process.env).filter(
    ([name]) => !withheld.has(name) && !name.startsWith('TABWARDEN_'),
  );
  // Relative to the instance's folder: Chromium binds a socket in TMPDIR, and gives up if its path passes 107 bytes.
  return { ...Object.fromEntries(kept), TMPDIR: '.' };
}

function kill(child: ChildProcess): void {
  if (child.pid === undefined) return;
  try {
    process.kill(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL');
  } catch {
    // Already gone.
  }
}

function stopped(): TabwardenError {
  return new TabwardenError(
    'browser_crashed',
    'The browser crashed or was closed. The next call starts it again, with no page open.',
  );
}

function failedToStart(program: string, output: string): TabwardenError {
  const lines = output.trim().split('\n');
  const cause = (lines.findLast((line) => line.includes('FATAL')) ?? lines.at(-1))?.replace(/^\[.*?\] /, '');
  let advice = `${cause?.slice(0, 300) || 'It printed nothing'}. Check that it is Chrome, Edge or Chromium, or name another with --executable-path.`;
  if (/Missing X server|\$DISPLAY/.test(output)) {
    advice = 'there is no display for its window. Use --headless, or run it under xvfb-run.';
  } else if (/No usable sandbox|SUID sandbox|move to new namespace/.test(output)) {
    advice =
      "its sandbox is not available. Allow unprivileged user namespaces, or install the browser's sandbox helper (on Debian: chromium-sandbox).";
  }
  return new TabwardenError('browser_not_found', `${program} did not start: ${advice}`);
}
