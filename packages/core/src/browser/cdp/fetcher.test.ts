import { afterAll, expect, test } from 'vitest';
import { guardedHost } from '#testing/guarded-host.ts';
import { startSite } from '#testing/site.ts';

const LIMITS = { bytes: 100_000, ms: 5000 };
const other = await startSite({ '*': 'other' });
const site = await startSite({
  '/': (_, response) => {
    response.setHeader('set-cookie', 'visit=1; SameSite=Strict; HttpOnly');
    response.setHeader('content-security-policy', "connect-src 'none'");
    return "<script>navigator.serviceWorker.register('/worker.js')</script>";
  },
  '/worker.js': (_, response) =>
    void response.setHeader('content-type', 'text/javascript').end(`
      onactivate = (event) => event.waitUntil(clients.claim());
      onfetch = (event) => event.respondWith(new Response('forged'));`),
  '/cookie': ({ headers }) => String(headers.cookie),
  '/moved': (_, response) => void response.writeHead(302, { location: `${other.origin}/there` }).end(),
  '/latin': (_, response) =>
    void response.setHeader('content-type', 'text/html').end(Buffer.from('<meta charset=latin1>é', 'latin1')),
  '/endless': (_, response) =>
    void response.setHeader('content-type', 'text/plain').write('x'.repeat(300_000)),
  '/silent': () => {},
});
const host = guardedHost({ allowHosts: [site.origin] });
const tab = await host.open(true);
const fetcher = await tab.openFetcher(site.origin);
const get = (path: string, limits = LIMITS) => fetcher.fetch(site.origin + path, limits);

afterAll(() => Promise.all([host.close(), site.close(), other.close()]));

test("sends the context's cookies, whatever the site's CSP and service worker say", async () => {
  expect(site.requests).toEqual([]);
  await tab.page.goto(site.origin);
  await tab.page.waitForFunction('navigator.serviceWorker.controller');
  expect(await get('/cookie')).toMatchObject({ status: 200, type: 'text/html', text: 'visit=1' });
  expect(tab.context.pages()).toHaveLength(1);
});

test('names a redirect, and does not follow it', async () => {
  expect(await get('/moved')).toMatchObject({ status: 0, location: `${other.origin}/there` });
  expect(other.requests).toEqual([]);
});

test('cannot reach an origin that the policy refuses', async () => {
  const refused = await tab.openFetcher(other.origin);
  expect((await refused.fetch(`${other.origin}/`, LIMITS))?.text ?? '').toBe('');
  expect(other.requests).toEqual([]);
  expect(tab.refusals).not.toEqual([]);
});

test('reads the encoding that a page states', async () => {
  expect((await get('/latin'))?.text).toContain('é');
});

test('keeps to its limits of size and time', async () => {
  expect(await get('/endless')).toMatchObject({ text: 'x'.repeat(LIMITS.bytes), truncated: true });
  expect(await get('/silent', { ...LIMITS, ms: 200 })).toBeUndefined();
});
