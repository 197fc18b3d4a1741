import { afterAll, afterEach, beforeEach, expect, test } from 'vitest';
import { PUBLIC_ADDRESS } from '#testing/fake-network.ts';
import { guardedHost } from '#testing/guarded-host.ts';
import { startSecureSite, trustingBrowser } from '#testing/secure-site.ts';

const site = await startSecureSite('www.allowed.example');
const cdn = await startSecureSite('cdn.allowed.example', { '/app.js': 'document.title = "From the CDN"' });
const outside = await startSecureSite('outside.example');
const browser = await trustingBrowser();
const host = guardedHost({
  allowHosts: ['www.allowed.example', '*.names.example'],
  allowResourceHosts: ['cdn.allowed.example'],
  executablePath: browser.path,
});
site.routes['/to'] = ({ url }, response) => {
  response.writeHead(302, { location: url.slice('/to?'.length) }).end();
};

let tab: Awaited<ReturnType<typeof host.open>>;
const SOON = { timeout: 15_000 };
const visits = () => tab.refusals.filter(({ visit }) => visit).map(({ url, error }) => ({ url, error }));

beforeEach(async () => {
  cdn.requests.length = 0;
  tab = await host.open();
  await tab.page.goto(site.origin);
});
afterEach(() => tab.close());
afterAll(async () => {
  await host.close();
  browser.remove();
  for (const server of [site, cdn, outside]) server.close();
});

test('a refused redirect names its exact hop and leaves the tab on its page', async () => {
  const hop = `${outside.origin}/landing?from=mail`;
  await expect(tab.page.goto(`${site.origin}/to?${site.origin}/to?${hop}`)).rejects.toThrow('ERR_ABORTED');
  expect(tab.refusals).toEqual([
    {
      url: hop,
      error: 'host_not_allowed',
      visit: true,
      message: expect.stringContaining('--allow-host outside.example'),
    },
  ]);
  expect(tab.page.url()).toBe(`${site.origin}/`);
  expect(outside.requests).toEqual([]);
});

test('a resource host serves scripts and frames, and cannot be visited', async () => {
  cdn.routes['/frame'] = '<a href="/top" target="_top">up</a>';
  site.routes['/app'] =
    `<script src="${cdn.origin}/app.js"></script><iframe src="${cdn.origin}/frame"></iframe>
    <a href="${cdn.origin}/link">link</a> <a href="${cdn.origin}/popup" target="_blank">popup</a>`;
  await tab.page.goto(`${site.origin}/app`);
  expect(await tab.page.title()).toBe('From the CDN');
  expect(tab.refusals).toEqual([]);

  const refused = [];
  for (const [path, link] of [
    ['/link', tab.page.getByText('link')],
    ['/top', tab.page.frameLocator('iframe').getByText('up')],
    ['/popup', tab.page.getByText('popup')],
  ] as const) {
    await link.click();
    refused.push({ url: cdn.origin + path, error: 'host_not_allowed' });
    await expect.poll(visits, SOON).toEqual(refused);
  }
  expect(cdn.requests.map(({ url }) => url)).toEqual(['/app.js', '/frame']);
  expect(tab.page.url()).toBe(`${site.origin}/app`);
});

test('a prefetch does not make a resource host visitable', async () => {
  cdn.routes['/early'] = 'early';
  const rules = JSON.stringify({
    prefetch: [{ urls: [`${cdn.origin}/early`] }],
    prerender: [{ urls: [`${cdn.origin}/early`] }],
  });
  site.routes['/eager'] = `<script type="speculationrules">${rules}</script>
    <script>setTimeout(() => location = '${cdn.origin}/early', 500)</script>`;
  await tab.page.goto(`${site.origin}/eager`);
  await expect.poll(visits, SOON).toEqual([{ url: `${cdn.origin}/early`, error: 'host_not_allowed' }]);
  expect(tab.page.url()).toBe(`${site.origin}/eager`);
});

test("a resource host's service worker cannot keep a tab on that host", async () => {
  cdn.routes['/worker.js'] = `onfetch = (event) => event.respondWith(new Response('offline page'))`;
  cdn.routes['/installer'] = `<script>navigator.serviceWorker.register('/worker.js');
    navigator.serviceWorker.ready.then(() => parent.postMessage('ready', '*'))</script>`;
  site.routes['/framing'] = `<iframe src="${cdn.origin}/installer"></iframe>
    <script>onmessage = () => location = '${cdn.origin}/offline'</script>`;
  await tab.page.goto(`${site.origin}/framing`, { waitUntil: 'commit' });
  await expect.poll(visits, SOON).toEqual([{ url: `${cdn.origin}/offline`, error: 'host_not_allowed' }]);
  await expect.poll(() => tab.page.url(), SOON).toBe('about:blank');
});

test('saved state may hold origins that cannot be visited', async () => {
  const guarded = await host.openContext({ readOnly: true });
  const refusals: unknown[] = [];
  guarded.onRefusal((refused) => refusals.push(refused));
  await guarded.editStorage(outside.origin, [['sso', 'yes']]);
  expect(await guarded.editStorage(outside.origin, [])).toEqual([['sso', 'yes']]);
  expect(refusals).toEqual([]);
  await guarded.close();
});

test.each([
  ['private', [['10.0.0.5']]],
  ['mixed', [[PUBLIC_ADDRESS, '192.168.1.1']]],
  ['rebinding', [[PUBLIC_ADDRESS], ['10.0.0.5']]],
])('a name with %s addresses is refused, and only checked addresses are dialled', async (name, answers) => {
  host.network.answers[`${name}.names.example`] = answers;
  const url = `https://${name}.names.example:${outside.port}/`;
  await expect(tab.page.goto(url)).rejects.toThrow();
  expect(tab.refusals[0]).toMatchObject({ url, error: 'private_address' });
  expect(new Set(host.network.dialled)).toEqual(new Set([PUBLIC_ADDRESS]));
  expect(outside.requests).toEqual([]);
});

test('failureOf explains a failed tunnel until the host is tried again', async () => {
  const url = `https://flaky.names.example:${site.port}/`;
  host.network.answers['flaky.names.example'] = [[]];
  await expect(tab.page.goto(url)).rejects.toThrow('ERR_TUNNEL_CONNECTION_FAILED');
  expect(tab.failureOf(`${url}any/path`)).toMatchObject({
    code: 'navigation_failed',
    message: expect.stringContaining('flaky.names.example'),
  });
  expect(tab.failureOf(site.origin)).toBeUndefined();

  delete host.network.answers['flaky.names.example'];
  await (await tab.context.newPage()).goto(url);
  expect(tab.failureOf(url)).toBeUndefined();
});

test('each context hears only of its own refusals', async () => {
  const other = await host.open();
  await other.page.goto(site.origin);
  await other.page.evaluate((url) => fetch(url).catch(() => {}), outside.origin);
  expect(other.refusals).toMatchObject([
    { url: `${outside.origin}/`, error: 'host_not_allowed', visit: false },
  ]);
  expect(tab.refusals).toEqual([]);
  await other.close();
});

test('the HTTP cache is on, also when read-only', async () => {
  const reader = await host.open(true);
  site.routes['/cached.js'] = (_, response) => void response.setHeader('cache-control', 'max-age=600') ?? '1';
  site.routes['/cached'] = '<script src="/cached.js"></script>';
  for (const visit of [1, 2]) await reader.page.goto(`${site.origin}/cached?${visit}`);
  expect(site.requests.filter(({ url }) => url === '/cached.js')).toHaveLength(1);
  await reader.close();
});

test("Chromium's own traffic is neither reported nor sent", async () => {
  site.routes['/login'] = `<html lang="fr"><form action="/done"><input name="email" autocomplete="email">
    <input name="address"><input type="password" name="password"><textarea></textarea><button>Go</button></form>`;
  await tab.page.goto(`${site.origin}/login`);
  for (const field of await tab.page.locator('input, textarea').all())
    await field.pressSequentially('motdepasse ');
  await tab.page.click('button');
  await tab.page.waitForTimeout(1500);
  expect(tab.refusals).toEqual([]);
  expect(host.network.resolved.filter((name) => !name.endsWith('.example'))).toEqual([]);
});
