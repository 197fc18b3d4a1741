import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { resolveSettings } from '@tabwarden/core';
import { userDataFolders } from '@tabwarden/core/internal';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { testFolder } from '#testing/portal.ts';
import { frontProfileName } from '../../../../packages/core/src/logins/import/profile-name.ts';
import { importLogins } from '../commands/import.ts';

let home: string;
let said: string[];

beforeEach(() => {
  [home, said] = [testFolder(), []];
  for (const name of ['HOME', 'USERPROFILE', 'LOCALAPPDATA', 'XDG_CONFIG_HOME']) vi.stubEnv(name, home);
  for (const name of ['CHROME_CONFIG_HOME', 'CHROME_USER_DATA_DIR']) vi.stubEnv(name, '');
  vi.spyOn(process, 'cwd').mockReturnValue(home);
  vi.spyOn(console, 'error').mockImplementation((line) => said.push(line));
  return () => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  };
});

const folderOf = (name: string) =>
  userDataFolders(process.platform, process.env, home).find(({ browser }) => browser === name)?.folder ??
  join(home, name);

function announce(name: string, port: number, text = `${port}\n/devtools/browser/${randomUUID()}`) {
  mkdirSync(folderOf(name), { recursive: true });
  const file = join(folderOf(name), 'DevToolsActivePort');
  writeFileSync(file, text);
  return file;
}

/** A port that counts its prompts, and answers each as Cancel does, or not at all. */
async function offering(name: string, answers = true) {
  const seen = { connections: 0, prompts: 0 };
  const server = createServer()
    .on('connection', () => seen.connections++)
    .on('upgrade', (_, socket) => {
      seen.prompts++;
      if (answers) socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      else onTestFinished(() => void socket.destroy());
    });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  announce(name, server.address().port);
  return { server, seen, port: server.address().port };
}

const run = (source: string, options = {}, signal?: AbortSignal) =>
  importLogins(
    resolveSettings({ profile: join(home, 'profile'), allowHosts: ['a.example'], ...options }),
    source,
    signal,
  );

test.each([[{ allowHosts: undefined }], [{ allowHosts: ['a.example', '*'] }], [{ profile: undefined }]])(
  '%j is refused before any connection',
  async (options) => {
    const { seen } = await offering('Chrome');
    expect(await run('chrome', options)).toMatchObject({ error: 'invalid_setting' });
    expect(seen.connections).toBe(0);
  },
);

test.each([
  ['chrome', ['Chrome', 'Edge'], 'Chrome'],
  ['Google Chrome', ['Chrome', 'Chrome Beta'], 'Chrome'],
  ['CHROME', ['Edge'], 'Edge'],
  ['msedge', ['Chrome', 'Edge Dev'], 'Edge Dev'],
  ['chromium-browser', ['Chrome', 'Chromium'], 'Chromium'],
  ['google-chrome-beta', ['Chrome', 'Chrome Beta'], 'Chrome Beta'],
  ['./own', ['Chrome', 'own'], 'own'],
])('%s, of %j, asks %s once', async (source, running, asked) => {
  const browsers = await Promise.all(running.map((name) => offering(name)));
  expect(await run(source)).toMatchObject({ error: 'approval_denied' });
  expect(browsers.map(({ seen }) => seen.prompts)).toEqual(running.map((name) => Number(name === asked)));
});

test('of several that could be meant, none is asked', async () => {
  const browsers = await Promise.all([offering('Edge Beta'), offering('Chromium')]);
  expect((await run('chrome')).message).toContain('tabwarden import edge-beta, or tabwarden import chromium');
  expect(browsers.map(({ seen }) => seen.prompts)).toEqual([0, 0]);
});

test('with none, it says what to switch on', async () => {
  announce('Chromium', 0, '');
  expect(await run('chrome')).toMatchObject({
    error: 'browser_not_found',
    message: expect.stringContaining('chrome://inspect/#remote-debugging'),
  });
  await offering('Chrome');
  expect((await run('edge')).message).toMatch(/^No Edge offers.*edge:\/\/inspect/);
});

test('a file that an ended browser left is no offer, even if another now has its port', async () => {
  const { server, seen, port } = await offering('Chrome');
  utimesSync(announce('Edge', port), 1, 1);
  expect((await run('edge')).message).toContain(`${folderOf('Edge')} did, but has ended`);
  await once(server.close(), 'close');
  expect(await run('chrome')).toMatchObject({ error: 'browser_not_found' });
  expect(seen.prompts).toBe(0);
});

test('the wait for the prompt can be stopped', async () => {
  const { seen } = await offering('Chrome', false);
  const stop = new AbortController();
  const result = run('chrome', {}, stop.signal);
  await vi.waitFor(() => expect(seen.prompts).toBe(1), { timeout: 20_000 });
  stop.abort();
  expect(await result).toMatchObject({ error: 'aborted' });
});

test('a file named chrome is read as a file, and a folder of that name is passed over', async () => {
  const { seen } = await offering('Edge');
  writeFileSync(join(home, 'chrome'), 'a.example\tFALSE\t/\tTRUE\t0\tsid\t1\n');
  expect(await run('chrome')).toMatchObject({ ok: true });
  expect([said, seen.connections]).toEqual([[expect.stringContaining('Reading the file')], 0]);
  mkdirSync(join(home, 'edge'));
  expect(await run('edge')).toMatchObject({ error: 'approval_denied' });
});

test("of a browser's several profiles, the one is named that it notes next", async () => {
  const info_cache = { Default: { name: 'Home' }, 'Profile 1': { name: 'Work' } };
  const file = join(home, 'Local State');
  writeFileSync(file, JSON.stringify({ profile: { info_cache } }));
  utimesSync(file, 1, 1);
  const save = () => writeFileSync(file, JSON.stringify({ profile: { info_cache, last_used: 'Profile 1' } }));
  expect(await frontProfileName(home, () => setTimeout(save, 100), new AbortController().signal)).toBe(
    'Work',
  );
});
