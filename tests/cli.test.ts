import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { refOf } from '#testing/mcp.ts';
import { browser, finish, startModel } from '#testing/model.ts';
import { useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';

const { folder, run: tabwarden } = useShell();
const model = await startModel();
const site = await startSite({
  '/': '<title>Pool \x9b2J</title><p>The pool opens at 7.</p><form method=post action=/book><button>Book</button></form>',
  '/book': '<p>Lane 3 is yours.</p>',
});
const allow = ['--allow-host', site.origin];
afterAll(() => Promise.all([site.close(), model.close()]));

test('browse prints findings with no control characters, and no progress into a pipe', async () => {
  const { status, stdout, stderr } = await tabwarden(
    'browse',
    site.origin,
    'When',
    'does the pool open?',
    ...allow,
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^Status: found\nPage: Pool 2J\n[\s\S]*The pool opens at 7\./);
});

test('act runs the model, and --json prints the result alone', async () => {
  model.play(
    (content) => browser('click', { ref: refOf({ content }, 'Book') }),
    finish('found', 'Lane 3 is yours'),
  );
  const { stdout } = await tabwarden(
    'act',
    site.origin,
    'Book a lane',
    '--json',
    '--model',
    'm',
    '--model-url',
    model.url,
    ...allow,
  );
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, status: 'found', steps: [{ action: 'click' }] });
});

test('screenshot writes a JPEG and prints its path', async () => {
  const { stdout } = await tabwarden('screenshot', site.origin, '--output-dir', folder, ...allow);
  expect(stdout.startsWith(folder)).toBe(true);
  expect(readFileSync(stdout.trim()).toString('hex', 0, 3)).toBe('ffd8ff');
});

test.each([
  [['browse', 'http://example.com', 'x'], 'insecure_scheme'],
  [['browse', site.origin.replace('http:', 'https:'), 'x'], 'private_address'],
  [['check', 'example.org', '--allow-host', 'example.com'], 'host_not_allowed'],
  [['doctor', '--executable-path', join(folder, 'none')], 'browser_not_found'],
])('%j is the failure %s, with status 1', async (args, error) => {
  const { status, stdout } = await tabwarden(...args, '--json');
  expect([status, JSON.parse(stdout).error]).toEqual([1, error]);
});

test('check says why a URL is allowed, without visiting it', async () => {
  site.requests.length = 0;
  expect(await tabwarden('check', site.origin, ...allow)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Allowed'),
  });
  expect(site.requests).toEqual([]);
});

test('doctor starts the browser', async () => {
  expect(await tabwarden('doctor')).toMatchObject({ status: 0, stdout: expect.stringMatching(/ok +guard/) });
});

test.each([
  [['browse', 'example.com'], '<goal...> is missing'],
  [['act', 'example.com', 'x'], 'needs a model'],
  [['check', 'example.com', '--allow-host', 'a*b'], '--allow-host'],
])('%j is wrong usage, with status 2', async (args, message) => {
  expect(await tabwarden(...args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
