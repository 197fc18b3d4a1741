import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'tabwarden-test-')));
const [uploads, output, outside] = [join(root, 'up'), join(root, 'deep', 'out'), join(root, 'outside')];
for (const folder of [uploads, output, outside]) mkdirSync(folder, { recursive: true });
for (const path of [join(outside, 'private.txt'), join(uploads, '.env'), join(uploads, 'open.txt')])
  writeFileSync(path, 'text');
symlinkSync(join(outside, 'private.txt'), join(uploads, 'link.txt'));
symlinkSync(join(uploads, 'open.txt'), join(uploads, 'inner-link.txt'));
for (const folder of [uploads, output]) symlinkSync(outside, join(folder, 'door'));
symlinkSync(join(outside, 'planted.png'), join(output, 'planted.png'));

const browser = useBrowser({ uploadDirs: [uploads], outputDir: output });
const { open, call, value } = browser;
afterAll(() => rmSync(root, { recursive: true }));

it.each(['link.txt', 'door/private.txt', '../outside/private.txt', join(outside, 'private.txt'), '.env'])(
  'does not upload %s',
  async (path) => {
    const ref = (await open('<input type=file multiple aria-label=File>')).ref('File');
    expect(await call('upload_file', { ref, paths: ['open.txt', path] })).toMatchObject({
      error: 'path_not_allowed',
    });
    expect(await value('document.querySelector("input").files.length')).toBe('0');
  },
);

it('uploads through a symlink that stays inside', async () => {
  const ref = (await open('<input type=file aria-label=File>')).ref('File');
  expect(await call('upload_file', { ref, paths: ['inner-link.txt'] })).toMatchObject({ ok: true });
});

it.each(['../x', 'door/x', 'door/new/x', join(outside, 'x'), '.hidden'])('writes no %s', async (filename) => {
  await open('<p>Page');
  for (const action of ['screenshot', 'pdf_save'])
    expect(await call(action, { filename })).toMatchObject({ error: 'path_not_allowed' });
  expect([readdirSync(outside), readdirSync(dirname(output))]).toEqual([['private.txt'], ['out']]);
});

it('does not write through a symlink that has the name', async () => {
  await open('<p>Page');
  expect((await call('screenshot', { filename: 'planted.png' })).path).toBe(join(output, 'planted-2.png'));
  expect(readdirSync(outside)).toEqual(['private.txt']);
});

it.each(['../../x', '..\\\\..\\\\x', '.bashrc'])(
  'saves a download named %s under a safe name',
  async (name) => {
    browser.site.routes['/file'] = (_, response) =>
      void response.setHeader('content-disposition', `attachment; filename="${name}"`).end('data');
    const [{ path }] = (await call('download', { url: `${browser.site.origin}/file` })).downloads;
    expect(dirname(path)).toBe(output);
    expect(path).not.toContain('/out/.');
  },
);
