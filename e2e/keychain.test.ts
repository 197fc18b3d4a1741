import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../testing/install.ts';
import { startMcp } from '../testing/mcp.ts';
import { startPortal, testFolder } from '../testing/portal.ts';
import { unpackDebian } from './apps/debian.ts';

/** A bus that starts no service by itself, so that only the test's own keyring can answer on it. */
const busConfig = (address: string) => `<busconfig><type>session</type><listen>${address}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`;

/** GNOME Keyring on a bus of its own, with its files in `home`. */
async function startKeyring(programs: string, environment: string[], home: string) {
  const folder = testFolder();
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(folder, 'bus')}` };
  writeFileSync(join(folder, 'bus.conf'), busConfig(env.DBUS_SESSION_BUS_ADDRESS));
  mkdirSync(home, { recursive: true });
  const own = { ...env, PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: folder };
  function start(name: string, ...args: string[]) {
    const child = spawn('env', [...environment, join(programs, 'usr/bin', name), ...args], { env: own });
    onTestFinished(() => void child.kill());
    return child;
  }
  await once(
    start('dbus-daemon', `--config-file=${join(folder, 'bus.conf')}`, '--print-address').stdout,
    'data',
  );
  const daemon = start('gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets');
  daemon.stdin.end('login password');
  const ping = [
    '--session',
    '--print-reply',
    '--dest=org.freedesktop.secrets',
    '/',
    'org.freedesktop.DBus.Peer.Ping',
  ];
  const send = [...environment, join(programs, 'usr/bin/dbus-send'), ...ping];
  await expect.poll(() => run('env', send, { env: own }), { timeout: 20_000 }).toBeTruthy();
  return { env, stop: () => daemon.kill() && once(daemon, 'exit') };
}

test('--encrypt-profile keeps its key in a real keychain, and fails clearly without it', async () => {
  const [programs, homes, profile] = [testFolder(), testFolder(), testFolder()];
  const environment = await unpackDebian(['gnome-keyring', 'dbus-daemon', 'dbus-bin'], programs);
  const keyringOf = (user: string) => startKeyring(programs, environment, join(homes, user));
  const portal = await startPortal();
  onTestFinished(portal.close);
  const file = join(profile, 'tabwarden-logins.json');
  async function visit(env: Record<string, string>, path = '/') {
    const mcp = await startMcp(['--allow-host', portal.origin, '--profile', profile, '--encrypt-profile'], {
      env,
    });
    const { title, message } = await mcp
      .browser({ action: 'navigate', url: portal.origin + path })
      .finally(mcp.close);
    return message ?? title;
  }

  expect(await visit({ DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(homes, 'no-bus')}` })).toMatch(
    /keychain.*TABWARDEN_PROFILE_KEY/,
  );
  expect(existsSync(file)).toBe(false);

  const first = await keyringOf('ann');
  expect(await visit(first.env, '/in?ann')).toBe('ann/ann');
  await first.stop();
  const saved = readFileSync(file, 'utf8');
  expect(JSON.parse(saved)).toMatchObject({ version: 3, key: 'keychain' });

  expect(await visit((await keyringOf('bo')).env)).toMatch(/which this keychain does not hold/);
  expect(readFileSync(file, 'utf8')).toBe(saved);
  expect(await visit((await keyringOf('ann')).env)).toBe('ann/ann');
});
