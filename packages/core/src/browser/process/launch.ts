import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { secretVariables } from '../../config/access.ts';
import type { Settings } from '../../config/settings.ts';
import { TabwardenError } from '../../shared/result.ts';
import { EXIT_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { PLATFORM } from '../../system/platform.ts';
import { HAS_PROCESS_GROUPS, killGroup } from '../../system/processes.ts';
import type { CdpTransport } from '../cdp/connection.ts';
import { findBrowser } from './discovery.ts';
import { browserFlags, type LaunchSettings } from './flags.ts';
import { activityOf, processesOf } from './health.ts';
import { writeBrowserProfile } from './instance-folder.ts';
import { DEBUGGING_DISALLOWED, failedToStart } from './start-failure.ts';

/** Room for the cause and for the stack trace that follows it. */
const MAX_OUTPUT = 64_000;

/**
 * Starts the browser on a DevTools pipe, which no other process can connect to and whose end kills it.
 * Playwright is not the launcher, so that the browser starts while that large module is still loading.
 * Nothing on the way here waits for the event loop, whose next turn may go to loading more code.
 */
export async function launchBrowser(settings: LaunchSettings, folder: string): Promise<CdpTransport> {
  const program = resolve(await findBrowser(settings.executablePath));
  const profile = writeBrowserProfile(folder, settings);
  const flags = browserFlags(settings);
  const child = spawn(program, [...flags, `--user-data-dir=${profile}`, '--remote-debugging-pipe'], {
    cwd: folder,
    env: environment(settings),
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    // A process group of its own: Ctrl-C reaches us first, and one signal ends all of its processes.
    detached: HAS_PROCESS_GROUPS,
  });
  const [, , stderr, commands, replies] = child.stdio as [null, null, Readable, Writable, Readable];
  const events: CdpTransport['events'] = new EventEmitter();

  let errorOutput = '';
  let started = false;
  stderr.setEncoding('utf8').on('data', (text: string) => {
    errorOutput = (errorOutput + text).slice(-MAX_OUTPUT);
    if (!started && DEBUGGING_DISALLOWED.test(errorOutput)) kill(child);
  });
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
    child.once('close', (_, signal) => {
      process.off('exit', atExit);
      events.emit('close', started ? stopped() : failedToStart({ program, output: errorOutput, signal }));
      done();
    });
  });

  return {
    events,
    platform: PLATFORM,
    activity: () => activityOf(child.pid),
    processes: processesOf(child.pid),
    send(text) {
      // Each write wakes the browser, so commands that are sent together go in one.
      if (!commands.writableCorked) {
        commands.cork();
        process.nextTick(() => commands.uncork());
      }
      commands.write(`${text}\0`);
    },
    close() {
      // The profile is thrown away, so an orderly shutdown would only cost time.
      if (child.exitCode === null && child.signalCode === null) kill(child);
      for (const stream of [stderr, commands, replies]) stream.destroy();
      // A process that waits for a dead disk outlives even this signal.
      return within(ended, EXIT_MS, undefined);
    },
  };
}

function environment(settings: Settings): NodeJS.ProcessEnv {
  // Windows finds a variable in any letter case.
  const withheld = new Set(secretVariables(settings).map((name) => name.toUpperCase()));
  // The browser has no use for a proxy's URL, which may hold a password.
  const kept = Object.entries(process.env).filter(
    ([name]) => !withheld.has(name.toUpperCase()) && !/^TABWARDEN_|^(https?|all)_proxy$/i.test(name),
  );
  // Relative to the instance's folder: Chromium binds a socket in TMPDIR, and gives up if its path passes 107 bytes.
  return { ...Object.fromEntries(kept), TMPDIR: '.', TZ: settings.timezone ?? process.env.TZ };
}

function kill({ pid }: ChildProcess): void {
  if (pid !== undefined) killGroup(pid);
}

function stopped(): TabwardenError {
  return new TabwardenError(
    'browser_crashed',
    'The browser crashed or was closed. The next call starts it again, with no page open.',
  );
}
