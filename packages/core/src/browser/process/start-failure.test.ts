import { expect, test } from 'vitest';
import { resolveSettings } from '../../config/settings.ts';
import { browserFlags } from './flags.ts';
import { failedToStart } from './start-failure.ts';

const DBUS = '[7:21:ERROR:dbus/bus.cc:408] Failed to connect to the bus: Could not parse server address\n';

test.each([
  ['DevTools remote debugging is disallowed by the system admin.', /RemoteDebuggingAllowed/],
  [
    '[7:7:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox! If you are running on Ubuntu 23.10+ or another Linux distro that has disabled unprivileged user namespaces with AppArmor, see',
    /AppArmor profile.*--no-sandbox/,
  ],
  ['Failed to move to new namespace: PID namespaces supported', /user namespaces.*--no-sandbox/],
  ['Running as root without --no-sandbox is not supported.', /ordinary user/],
  [
    'chrome: error while loading shared libraries: libnss3.so: cannot open',
    /libnss3.so is missing.*install-deps/,
  ],
  ["Command '/usr/bin/chromium-browser' requires the chromium snap to be installed.", /a snap/],
  ['chrome: cannot execute binary file: Exec format error', /another kind of machine/],
  ['mkdtemp: No space left on device', /disk is full/],
  ['pthread_create: Resource temporarily unavailable (11)', /--pids-limit/],
  ['[7:7:ERROR:main.cc:1] Something new', /did not start: Something new\. Check/],
  ['', /printed no cause/],
])('amid D-Bus errors, %j has its own remedy', (line, remedy) => {
  const { message } = failedToStart({ program: 'chrome', output: `${DBUS}${line}\n${DBUS}`, signal: null });
  expect(message).toMatch(remedy);
  expect(message).not.toMatch(/bus/);
});

test('a browser that says nothing is known by its signal', () => {
  const messageOf = (signal: NodeJS.Signals) =>
    failedToStart({ program: 'chrome', output: '', signal }).message;
  expect(messageOf('SIGKILL')).toMatch(/lack of memory/);
  expect(messageOf('SIGSEGV')).toMatch(/ended with SIGSEGV/);
});

test('an ordinary user has the sandbox unless --no-sandbox is given', ({ onTestFinished }) => {
  const { getuid } = process;
  process.getuid = () => 1000;
  onTestFinished(() => void Object.assign(process, { getuid }));
  expect(browserFlags(resolveSettings())).not.toContain('--no-sandbox');
  expect(browserFlags(resolveSettings({ noSandbox: true }))).toContain('--no-sandbox');
});
