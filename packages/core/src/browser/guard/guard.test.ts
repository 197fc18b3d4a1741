import type { Page } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { guardedHost } from '#testing/guarded-host.ts';
import { startSite } from '#testing/site.ts';

const SOON = { timeout: 15_000, interval: 10 };

const site = await startSite({ '*': '<title>Home</title>' });
const resources = await startSite();
const outside = await startSite({ '*': 'outside' });
const host = guardedHost({
  allowHosts: [site.origin],
  allowResourceHosts: [resources.origin],
  rules: [`ask POST ${site.origin}/held`],
});

beforeEach(() => {
  site.requests.length = 0;
});
afterAll(() => Promise.all([host.close(), site.close(), resources.close(), outside.close()]));

const HELD = `void fetch('/held', { method: 'POST', keepalive: true, signal: (window.stop_ = new AbortController()).signal })`;

/** Has `send` make a request that is then held for good, and `end` take its page away or call it off. */
async function expectEnd(send: (page: Page) => Promise<unknown>, end: (page: Page) => Promise<unknown>) {
  const { page, supervise } = await open();
  const seen: string[] = [];
  supervise({
    admit: (_, __, unwanted) =>
      new Promise((resolve) => {
        seen.push('held');
        unwanted().addEventListener('abort', () => resolve(void seen.push('ended')));
      }),
  });
  await send(page);
  await expect.poll(() => seen, SOON).toEqual(['held']);
  await end(page);
  await expect.poll(() => seen, SOON).toEqual(['held', 'ended']);
}

/** The events of requests come only to a session that asks for them, as a tab's does. */
async function withRequestEvents(page: Page) {
  await (await page.context().newCDPSession(page)).send('Network.enable');
  return page;
}

/** A tab at the site. */
async function open(readOnly = false) {
  const tab = await host.open(readOnly);
  onTestFinished(tab.close);
  await tab.page.goto(site.origin);
  return tab;
}

const post = (from: Pick<Page, 'evaluate'>) =>
  from.evaluate(`fetch('/write', { method: 'POST' }).then(() => 'sent', () => 'refused')`);

test("a tab's write is judged by the rules of its own context", async () => {
  const [writing, reading] = [await open(), await open(true)];
  expect([await post(writing.page), await post(reading.page)]).toEqual(['sent', 'refused']);
  expect([writing.refusals, reading.refusals]).toMatchObject([[], [{ error: 'read_only' }]]);
});

test("a frame that shares its tab's process belongs to the tab's context", async () => {
  site.routes['/framing'] = '<iframe src="/framed"></iframe>';
  const [{ page }] = [await open(), await open(true)];
  await page.goto(`${site.origin}/framing`);
  expect(await post(page.frames()[1] as never)).toBe('sent');
});

test('a context gets a proxy for each scheme, and none is made outside the guard', async () => {
  const { page, context, refusals } = await open(true);
  await page.evaluate(`new Promise((end) => new WebSocket('ws://' + location.host).onclose = () => end())`);
  expect(refusals).toMatchObject([{ error: 'read_only', url: `${site.origin.replace('http', 'ws')}/` }]);
  await expect(context.browser()?.newContext()).rejects.toThrow('outside the guard');
});

test("the guard answers the browser's paused requests", async () => {
  const { page, refusals } = await open();
  await expect(page.goto(outside.origin)).rejects.toThrow('ERR_ABORTED');
  expect(refusals).toMatchObject([{ error: 'host_not_allowed', visit: true }]);
});

test('a held request ends with its document, however soon that is left', () => {
  // Its age would tell otherwise.
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
  onTestFinished(() => clock.mockRestore());
  return expectEnd(
    async (page) => (await withRequestEvents(page)).evaluate(`navigator.sendBeacon('/held')`),
    (page) => page.reload(),
  );
});

test('a held request ends when its page calls it off', () =>
  expectEnd(
    async (page) => (await withRequestEvents(page)).evaluate(HELD),
    (page) => page.evaluate('stop_.abort()'),
  ));

test('a held request that would outlive its page ends with it', () =>
  expectEnd(
    (page) => page.evaluate(HELD),
    (page) => page.waitForTimeout(250).then(() => page.reload()),
  ));

test('a held request ends with its frame', () =>
  expectEnd(
    (page) =>
      page.evaluate(
        (html) => (document.body.innerHTML = html),
        `<iframe srcdoc="<script>${HELD}</script>"></iframe>`,
      ),
    (page) => page.evaluate('frames[0].frameElement.remove()'),
  ));

test('a held request ends with its tab', () =>
  expectEnd(
    (page) => page.evaluate(HELD),
    (page) => page.close(),
  ));

test('a tab that arrives at a resource host without a request is emptied', async () => {
  resources.routes['/worker.js'] = (_, reply) =>
    reply
      .writeHead(200, { 'content-type': 'text/javascript' })
      .end(`onfetch = (event) => event.respondWith(new Response('offline'))`);
  resources.routes['/installer'] = `<script>navigator.serviceWorker.register('/worker.js');
        navigator.serviceWorker.ready.then(() => parent.postMessage('ready', '*'))</script>`;
  site.routes['/installing'] = `<script>onmessage = () => location = '${resources.origin}/offline'</script>
        <iframe src="${resources.origin}/installer"></iframe>`;
  const { page, refusals } = await open();
  await page.goto(`${site.origin}/installing`, { waitUntil: 'commit' });
  await expect.poll(() => page.url(), SOON).toBe('about:blank');
  expect(refusals).toMatchObject([{ url: `${resources.origin}/offline`, visit: true }]);
});

test("an origin's localStorage is edited without a request to it", async () => {
  const { editStorage, page } = await open();
  await editStorage(site.origin, [['token', 'new']]);
  await expect.poll(() => page.evaluate('localStorage.token'), SOON).toBe('new');
  expect(site.requests.filter(({ url }) => url === '/')).toHaveLength(1);
});

test('an interceptor hears of a response, which then goes on to the page', async () => {
  const guarded = await open();
  const heard: string[] = [];
  await guarded.intercept({
    pauses: ['responses'],
    onResponse: ({ request, status }) => void heard.push(`${request.url} ${status}`),
  });
  await guarded.page.goto(`${site.origin}/tapped`, SOON);
  expect(heard).toContain(`${site.origin}/tapped 200`);
});

test('a challenge that nobody has a password for is declined, and opens no dialog', async () => {
  vi.stubEnv('STAGING_PASSWORD', 'unused');
  const httpAuth = [{ hosts: ['staging.example'], username: 'ann', env: 'STAGING_PASSWORD' }];
  const own = guardedHost({ allowHosts: [site.origin], httpAuth });
  onTestFinished(own.close);
  site.routes['/locked'] = (_, reply) => reply.writeHead(401, { 'www-authenticate': 'Basic' }).end('Locked');
  const { page } = await own.open();
  await page.goto(`${site.origin}/locked`, SOON);
  expect(await page.textContent('body')).toBe('Locked');
});

test("an interceptor sees no other context's requests, and none once it has ended", async () => {
  const [own, other] = [await open(), await open()];
  const [heard, life] = [[], new AbortController()];
  const onRequest = ({ request }) => void heard.push(new URL(request.url).pathname);
  await own.intercept({ pauses: ['documents'], onRequest }, life.signal);
  await Promise.all([own.page.goto(`${site.origin}/own`), other.page.goto(`${site.origin}/other`)]);
  life.abort();
  await own.page.goto(`${site.origin}/later`);
  expect(heard.filter((path) => path !== '/favicon.ico')).toEqual(['/own']);
});

test('a request is refused if a gate fails on it', async () => {
  const { page, addGate } = await open();
  await addGate({ watches: 'possibleWrites', admit: () => Promise.reject(new Error('broken')) });
  expect(await post(page)).toBe('refused');
  expect(site.requests.filter(({ method }) => method === 'POST')).toEqual([]);
});
