import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { refOf } from '#testing/mcp.ts';
import { survivorsOf } from '#testing/processes.ts';
import { CLI, useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';

const shell = useShell();
const outside = await startSite({ '/': 'Outside' }, 'localhost');
const site = await startSite({
  '/': `<title>Ledger \x9b2J</title><form method=post action=/save enctype=multipart/form-data>
    <input aria-label=Amount name=amount><select aria-label=Kind name=kind><option>Food<option>Travel</select>
    <input type=file aria-label=Receipt name=receipt><button onclick="return confirm('Sure?')">Save</button></form>`,
  '/save': '<p>Saved.</p>',
  '/never': () => {},
});
afterAll(() => Promise.all([site.close(), outside.close()]));
const allow = ['--allow-host', site.origin];
const sessionsFolder = join(shell.folder, '.data/tabwarden/sessions');
const addressOf = (name) => JSON.parse(readFileSync(join(sessionsFolder, `${name}.address`), 'utf8'));
const stateOf = async (name) =>
  (await shell.json('sessions')).sessions.find((one) => one.name === name)?.state;

test("console gives the page's lines, and never the operator's link", async () => {
  const session = ['--session', 'dev'];
  expect(await shell.run('console', ...session)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('tabwarden consoles'),
  });
  outside.routes['/logs'] = '<script>console.log("one"); console.log({ two: [2] })</script>';
  await shell.run('navigate', `${new URL(outside.origin).host}/logs`, '--dev', ...session);
  expect((await shell.json('console', 'two', ...session)).messages).toEqual([
    { type: 'log', text: '{two: [2]}' },
  ]);
  expect((await shell.json('network', '--id', '1', ...session)).content).toContain('200 OK');
  await shell.run('close', ...session);
  outside.requests.length = 0;
  expect((await shell.json('config', 'cursor', '--dev')).args).toContain('--dev');
});

describe('one session', () => {
  test('keeps its page between commands, whatever folder they come from', async () => {
    const opened = await shell.run('navigate', site.origin, ...allow);
    expect(opened).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(/^\{"ok":true.*\n<untrusted/),
    });
    expect(opened.stdout).not.toContain('\x9b');
    const inner = join(shell.folder, 'inner');
    mkdirSync(inner);
    writeFileSync(join(inner, 'taxi.txt'), 'One ride');
    const commands = [
      ['fill', refOf({ content: opened.stdout }, 'Amount'), '-40'],
      ['select', '--target', 'Kind', 'Travel'],
      ['upload-file', 'taxi.txt', '--target=Receipt'],
      ['handle_dialog', '--no-accept'],
      ['click', '--target', 'Save'],
      ['batch', '[{"action": "handle_dialog"}, {"action": "click", "target": "Save"}]'],
    ];
    for (const command of commands)
      expect(await shell.with({ cwd: inner }).run(...command)).toMatchObject({ status: 0 });
    const posts = site.requests.filter(({ method }) => method === 'POST');
    expect(posts.map(({ body }) => body)).toEqual([expect.stringMatching(/-40.*Travel.*One ride/s)]);
  });

  test('has a socket that only its user can open', () => {
    const { socket } = addressOf('default');
    expect([socket, dirname(socket), sessionsFolder].map((path) => statSync(path).mode & 0o077)).toEqual([
      0, 0, 0,
    ]);
  });

  test('screenshot without a URL pictures its window, and prints no bytes', async () => {
    const { path, ...rest } = await shell.json('screenshot', '--full-page');
    expect([readFileSync(path).toString('latin1', 1, 4), rest.images]).toEqual(['PNG', undefined]);
  });

  test.each([
    [['click', 'e999'], 1, 'unknown_ref'],
    [['navigate', outside.origin], 1, '"ok":false'],
    [['click'], 2, 'ref is required'],
    [['fill', 'e1'], 2, '<text> is missing'],
    [['fill', 'e1', 'two', 'words'], 2, 'Put quotes around'],
    [['click', 'e1', '--dubble-click'], 2, '--double-click'],
    [['snapshot', '--allow-host', '*'], 2, 'allowHosts'],
    [['snapshot', '--read-only'], 2, 'readOnly'],
    [['snapshot', '--session', '../up'], 2, '--session'],
    [['snapshot', ...allow, '--max-chars', '8000'], 0, 'Saved.'],
    [['type', '--help'], 0, 'tabwarden type <ref> <text>'],
  ])('%j exits with %i', async (args, status, text) => {
    const ran = await shell.run(...args);
    expect([ran.status, ran.stdout + ran.stderr]).toEqual([status, expect.stringContaining(text)]);
  });

  test('takes no other settings from the environment', async () => {
    expect((await shell.with({ env: { TABWARDEN_ALLOW_PRIVATE: '1' } }).run('snapshot')).status).toBe(2);
  });

  test('says that a command was cut off by a kill, and starts again with the same settings', async () => {
    const waiting = shell.json('navigate', `${site.origin}/never`);
    await expect.poll(() => site.requests.at(-1).url, { timeout: 20_000 }).toBe('/never');
    process.kill(addressOf('default').pid, 'SIGKILL');
    expect(await waiting).toMatchObject({
      error: 'browser_crashed',
      message: expect.stringContaining('may have taken effect'),
    });
    expect(await stateOf('default')).toBe('stopped');
    expect((await shell.run('navigate', outside.origin, '--allow-host', outside.origin)).status).toBe(2);
    expect(await shell.json('navigate', site.origin)).toMatchObject({ ok: true, session_expired: true });
    expect(outside.requests).toEqual([]);
  });

  test('passes to a newer version with the same settings', async () => {
    const newer = join(shell.folder, 'newer');
    cpSync(dirname(CLI), newer, { recursive: true });
    symlinkSync(join(dirname(CLI), '../node_modules'), join(newer, 'node_modules'));
    writeFileSync(join(newer, 'package.json'), '{ "type": "module" }');
    const version = (await shell.run('--version')).stdout.trim();
    for (const file of readdirSync(newer).filter((name) => name.endsWith('.js'))) {
      const source = readFileSync(join(newer, file), 'utf8');
      writeFileSync(join(newer, file), source.replaceAll(`version:"${version}"`, 'version:"99.0.0"'));
    }
    const { pid } = addressOf('default');
    const result = await shell.with({ program: join(newer, 'main.js') }).json('navigate', 'example.com');
    expect(result).toMatchObject({ error: 'host_not_allowed', session_expired: true });
    expect(addressOf('default').pid).not.toBe(pid);
  });

  test('close ends its process and frees its settings', async () => {
    const { socket } = addressOf('default');
    expect(await shell.json('close')).toMatchObject({ ok: true, closed: true });
    expect([existsSync(socket), await stateOf('default')]).toEqual([false, undefined]);
    expect(await shell.json('navigate', site.origin, '--allow-host', 'example.com')).toMatchObject({
      ok: false,
    });
  });
});

test('first commands at once share one process', async () => {
  const opened = await Promise.all([1, 2, 3].map(() => shell.json('new_tab', '--session', 'race', ...allow)));
  expect(new Set(opened.map(({ tab_id }) => tab_id)).size).toBe(3);
  await shell.run('close', '--session', 'race');
});

test.concurrent('an idle process ends, and its settings and its recording go on', async ({ expect }) => {
  const idle = shell.with({ env: { TABWARDEN_SESSION: 'idle' } });
  await idle.run('navigate', site.origin, ...allow, '--idle-timeout', '0.5', '--record', 'idle.json');
  await expect.poll(() => stateOf('idle'), { timeout: 30_000 }).toBe('stopped');
  expect(await idle.json('navigate', `${site.origin}/save`)).toMatchObject({
    ok: true,
    session_expired: true,
  });
  expect(JSON.parse(readFileSync(join(shell.folder, 'idle.json'), 'utf8')).steps).toHaveLength(2);
});

test.concurrent('a process whose socket was removed ends by itself', { tags: ['procps'] }, async ({
  expect,
}) => {
  await shell.run('navigate', 'example.org', '--session', 'stale', ...allow);
  const { pid, socket } = addressOf('stale');
  const started = [{ pid, command: readFileSync(`/proc/${pid}/comm`, 'utf8').trim() }];
  expect(survivorsOf(started)).toHaveLength(1);
  rmSync(socket);
  await expect.poll(() => survivorsOf(started), { timeout: 30_000 }).toEqual([]);
});

test('settings that cannot be used open no session, and damaged ones are never replaced by the defaults', async () => {
  expect((await shell.run('tabs', '--session', 'bad', '--deny-action', 'fly')).status).toBe(2);
  expect((await shell.run('click', 'Save', '--session', 'bad')).status).toBe(2);
  expect(await stateOf('bad')).toBeUndefined();
  writeFileSync(join(sessionsFolder, 'bad.json'), '{"version": 1, "opt');
  expect(await shell.run('tabs', '--session', 'bad')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('damaged'),
  });
});

test('a session that an earlier release opened keeps its settings', async () => {
  cpSync(join(import.meta.dirname, 'fixtures/session-1.json'), join(sessionsFolder, 'old.json'));
  expect(await shell.json('navigate', 'example.org', '--session', 'old')).toMatchObject({
    error: 'host_not_allowed',
  });
});

test.each([
  ['claude-desktop', (text) => JSON.parse(text).mcpServers.tabwarden.args],
  ['Cursor', (text) => JSON.parse(text).mcpServers.tabwarden.args],
  ['VS Code', (text) => JSON.parse(text).servers.tabwarden.args],
  ['codex', (text) => JSON.parse(/^\[mcp_servers\.tabwarden\]\ncommand = ".+"\nargs = (.*)/.exec(text)[1])],
  ['claude-code', (text) => text.trim().replaceAll("'", '').split(' -- ')[1].split(' ').slice(1)],
])('config %s names the server and the settings by whole paths', async (client, argsIn) => {
  const [script, ...flags] = argsIn(
    (await shell.run('config', client, '--allow-host', '*.example.com', '--profile', './work')).stdout,
  );
  expect(existsSync(script)).toBe(true);
  expect(flags).toEqual(['--allow-host', '*.example.com', '--profile', join(shell.folder, 'work')]);
});
