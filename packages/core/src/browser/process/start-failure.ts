/** Why a browser did not start, from what it printed and how it ended. */
import { readFileSync } from 'node:fs';
import { OUTSIDE_THE_SANDBOX, TabwardenError } from '../../shared/result.ts';
import { PLATFORM } from '../../system/platform.ts';

export interface Ending {
  program: string;
  /** Its standard error, or why it could not be run. */
  output: string;
  signal: NodeJS.Signals | null;
}

/** A browser with this policy may keep running, and never answer. */
export const DEBUGGING_DISALLOWED = /remote debugging is disallowed/i;

export const UNMANAGED_BROWSER =
  'install a browser that is not managed (npx playwright-core install chromium) and name it with --executable-path';

const OTHER_BROWSER = 'name another with --executable-path';
const NO_SANDBOX = /No usable sandbox|SUID sandbox|move to new namespace/;
const LAST_RESORT = 'As a last resort use --no-sandbox, with which an exploit in a page has your rights.';
/** Chromium prints these on most servers, whether it starts or not. */
const NOISE = /dbus|d-bus|crashpad|^\s*(#\d+ |$)|^\[.*:(WARNING|INFO|VERBOSE\d?):/i;

function restrictsNamespaces(): boolean {
  try {
    return readFileSync('/proc/sys/kernel/apparmor_restrict_unprivileged_userns', 'utf8').trim() === '1';
  } catch {
    return false;
  }
}

function explain({ program, output, signal }: Ending): string {
  if (DEBUGGING_DISALLOWED.test(output))
    return `remote debugging is disallowed by its administrator's policy. Ask for the policy RemoteDebuggingAllowed, or ${UNMANAGED_BROWSER}.`;
  if (/Headless mode is disallowed/i.test(output))
    return `its administrator's policy HeadlessMode forbids it to run without a window. Use --headed, or ${UNMANAGED_BROWSER}.`;
  if (/Missing X server|\$DISPLAY|Failed to connect to Wayland/.test(output))
    return 'there is no display for its window. Use --headless, or run it under xvfb-run.';
  if (NO_SANDBOX.test(output) && (/AppArmor/i.test(output) || restrictsNamespaces()))
    return `its sandbox is not available. On Ubuntu 23.10 and later, AppArmor denies it to a downloaded browser: install Google Chrome's .deb, or give ${program} an AppArmor profile with "userns,". Elsewhere, allow unprivileged user namespaces. ${LAST_RESORT}`;
  if (NO_SANDBOX.test(output))
    return `its sandbox is not available. Allow unprivileged user namespaces, or install the browser's sandbox helper (on Debian: chromium-sandbox). ${LAST_RESORT}`;
  if (/as root without --no-sandbox/.test(output))
    return 'it runs as root, where its sandbox cannot work. Run it as an ordinary user, or use --no-sandbox.';
  if (/(FATAL|singleton).*(socket|bind|Check failed).*Operation not permitted/.test(output))
    return `the system forbids its sockets. ${OUTSIDE_THE_SANDBOX}`;
  const library = /error while loading shared libraries: ([^:\s]+)/.exec(output)?.[1];
  if (library)
    return `the library ${library} is missing. Install the libraries that it needs: npx playwright-core install-deps chromium.`;
  if (/requires the chromium snap|snap-confine|not a snap cgroup/.test(output))
    return `it is a snap that cannot run here. Install Chrome's .deb or run npx playwright-core install chromium, and name that with --executable-path.`;
  if (/Exec format error|ENOEXEC|cannot execute binary|ELF.*not found/i.test(output))
    return `it was built for another kind of machine. Install a browser for ${PLATFORM} on ${process.arch}, or ${OTHER_BROWSER}.`;
  if (/No space left on device/.test(output))
    return 'the disk is full. Free some space, or point TMPDIR at another disk.';
  if (/pthread_create|Resource temporarily unavailable|EAGAIN/.test(output))
    return 'it may not start more processes. Raise the limit (ulimit -u, or --pids-limit for a container).';
  if (signal === 'SIGKILL')
    return 'it was killed as it started, most likely for lack of memory. Give it more, or see what else ends it.';

  const lines = output.split('\n');
  const cause =
    lines.findLast((line) => line.includes('FATAL')) ?? lines.findLast((line) => !NOISE.test(line));
  const said = cause?.replace(/^\[.*?\] /, '').slice(0, 300);
  const silent = signal ? `It ended with ${signal}` : 'It printed no cause';
  return `${said || silent}. Check that it is Chrome, Edge or Chromium, or ${OTHER_BROWSER}.`;
}

export function failedToStart(ending: Ending): TabwardenError {
  return new TabwardenError('browser_not_found', `${ending.program} did not start: ${explain(ending)}`);
}
