import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { CLI, useShell } from '#testing/shell.ts';

const needed = {
  PIN: 'hunter2-pin',
  TABWARDEN_MODEL_API_KEY: 'hunter2-model',
  TABWARDEN_PROFILE_KEY: 'hunter2-profile-key-that-is-long-enough',
  TABWARDEN_MODEL_URL: 'http://127.0.0.1:1/v1?key=hunter2',
  https_proxy: 'http://ann:hunter2@127.0.0.1:1',
  no_proxy: 'wiki.example',
};
const unproxied = Object.fromEntries(
  ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'].flatMap((name) => [
    [name, ''],
    [name.toLowerCase(), ''],
  ]),
);
const plain = useShell().with({ env: unproxied });
const shell = plain.with({ env: { ...unproxied, ...needed } });
const file = join(shell.folder, 'settings.json');
writeFileSync(file, JSON.stringify({ secrets: { PIN: { env: 'PIN', hosts: ['a.example'] } }, proxy: 'env' }));
const flags = ['--config', file, '--model', 'small', '--client-timeout', '90'];

test.each([
  ['cursor', (name) => `"${name}": "\${env:${name}}"`],
  ['vscode', (name) => `"${name}": "\${env:${name}}"`],
  ['codex', (name) => new RegExp(`^env_vars = .*"${name}".*\\ntool_timeout_sec = 90$`, 'm')],
  ['claude-desktop', (name) => `"${name}": "${name === 'no_proxy' ? 'wiki.example' : ''}`],
  ['claude-code', (name) => new RegExp(`passes them on: .*${name}`)],
])('config %s has each variable passed on, and prints no secret', async (client, patternOf) => {
  const { status, stdout, stderr } = await shell.run('config', client, ...flags);
  expect(status).toBe(0);
  for (const name of Object.keys(needed)) expect(stdout + stderr).toMatch(patternOf(name));
  expect(stdout + stderr).not.toContain('hunter2');
});

test('the server starts with only the variables that config names', async ({ onTestFinished }) => {
  const { command, args, variables } = await shell.json('config', 'codex', ...flags);
  const all = { ...process.env, XDG_DATA_HOME: join(shell.folder, '.data'), ...needed };
  const env = Object.fromEntries(variables.map((name) => [name, all[name]]));
  const client = new Client({ name: 'test', version: '0' });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, env }));
  expect((await client.listTools()).tools[0]?.description).toContain('PIN');
});

test('a password in a flag is refused, and not printed', async () => {
  const { status, stdout, stderr } = await plain.run('config', 'codex', '--proxy', needed.https_proxy);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('TABWARDEN_PROXY')]);
  expect(stderr).not.toContain('hunter2');
});

test("no path into npx's cache is printed", async () => {
  const packages = join(shell.folder, '_npx/1f/node_modules');
  cpSync(dirname(CLI), join(packages, 'tabwarden/dist'), { recursive: true });
  cpSync(join(CLI, '../../package.json'), join(packages, 'tabwarden/package.json'));
  symlinkSync(join(CLI, '../../node_modules'), join(packages, 'tabwarden/node_modules'));
  mkdirSync(join(packages, 'tabwarden-mcp/dist'), { recursive: true });
  writeFileSync(join(packages, 'tabwarden-mcp/dist/main.js'), '');
  const ran = await plain.with({ program: join(packages, 'tabwarden/dist/main.js') }).run('config', 'cursor');
  expect(ran).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('npm install') });
});

test('doctor says what goes direct, and tells no allowlist from *', async () => {
  const noBrowser = ['--executable-path', join(shell.folder, 'none')];
  const policyOf = async (...more) =>
    (await shell.json('doctor', '--model', 'small', ...noBrowser, ...more)).checks[1].detail;
  expect(await policyOf()).toMatch(/^no allowlist: .*until the agent is signed in.*; direct/);
  expect(await policyOf('--allow-host', '*', '--proxy', 'env')).toMatch(
    /^hosts \*.*https through the proxy at 127.0.0.1:1; http direct, since HTTP_PROXY.*direct to wiki.example/,
  );
  expect((await plain.run('doctor', '--proxy', 'env')).stderr).toContain('neither is set');
  const visit = ['http://127.0.0.1:1', 'Anything?', '--allow-host', 'http://127.0.0.1:1', '--proxy', 'env'];
  expect(await plain.json('browse', ...visit)).toMatchObject({ error: 'invalid_setting' });
});
