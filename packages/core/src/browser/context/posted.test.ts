import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-posted-'));
afterAll(() => rmSync(folder, { recursive: true }));
const browser = useBrowser({ outputDir: folder });
const { open, call } = browser;
let pdf: Buffer;
beforeAll(async () => {
  await open('Invoice 17');
  pdf = readFileSync((await call('pdf_save')).path);
});

const form = (target: string, headers = {}) =>
  open(`<form method=post action=/print target=${target}><button>Print</button></form>`, {
    '/print': ({ method }, response) =>
      method === 'POST'
        ? void response.writeHead(200, { 'content-type': 'application/pdf', ...headers }).end(pdf)
        : 'A page',
  });
const methods = () => browser.site.requests.filter(({ url }) => url === '/print').map(({ method }) => method);

it.each([
  ['click', '_self'],
  ['download', '_self'],
  ['download', '_blank'],
])('%s saves the PDF that a form for %s is answered with, from one request', async (action, target) => {
  await form(target, { 'content-disposition': "inline; filename*=UTF-8''r%C3%A4kning.pdf" });
  const { downloads, message } = await call(action, { target: 'Print' });
  expect(message).toBeUndefined();
  expect([readFileSync(downloads[0].path), methods()]).toEqual([pdf, ['POST']]);
  expect(basename(downloads[0].path)).toMatch(/^räkning.*\.pdf$/);
});

it('such a PDF is read in the tab that the form opened', async () => {
  await form('_blank');
  const { opened_tabs } = await call('click', { target: 'Print' });
  expect((await call('tabs', { tab_id: opened_tabs[0].id })).content).toContain('Invoice 17');
  expect((await call('read')).content).toContain('Invoice 17');
  expect(methods()).toEqual(['POST']);
});
