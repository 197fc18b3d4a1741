import { createServer } from 'node:http';
import { type BrowserContext, chromium } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { guardedHost } from '#testing/guarded-host.ts';
import { startSecureSite, TRUST_FLAG, trustingBrowser } from '#testing/secure-site.ts';
import { BROWSER_WRITES, serveWrites, WAYS_TO_WRITE } from '#testing/ways-to-write.ts';
import { findBrowser } from '../process/discovery.ts';
import { listen } from './listen.ts';

const site = await startSecureSite('www.allowed.example');
const other = await startSecureSite('other.example');
const plainServer = createServer();
const plain = await listen(plainServer);
const plainMessages: string[] = [];
new WebSocketServer({ server: plainServer }).on('connection', (client, { url }) => {
  client.on('message', () => plainMessages.push(url as string));
});
plainServer.on('request', (_, response) => response.end('plain'));
serveWrites(site, other);

const QUICK_REPORTS = '--short-reporting-delay';
const browser = await trustingBrowser(QUICK_REPORTS);
const host = guardedHost({
  allowHosts: ['www.allowed.example', 'other.example', 'live.example', plain.url],
  allowPost: [`${site.origin}/search/`, `wss://live.example:${other.port}/feed`, `${plain.url}/feed`],
  executablePath: browser.path,
});
afterAll(async () => {
  await host.close();
  browser.remove();
  for (const server of [site, other, plain]) server.close();
});
beforeEach(() => {
  site.requests.length = other.requests.length = 0;
});

const SOON = { timeout: 15_000, interval: 10 };
const writes = () =>
  [...site.requests, ...other.requests].filter(({ method }) => !/GET|OPTIONS/.test(method));
const wrote = (way: string) => writes().some(({ url }) => url === `/write?${encodeURIComponent(way)}`);

/** In a tab of its own, so that no navigation left over from another way can replace the page. */
async function attempt(context: BrowserContext, way: string) {
  const page = await context.newPage();
  await page.goto(`${site.origin}/way?${encodeURIComponent(way)}`, { waitUntil: 'commit' });
  return page;
}

async function open(readOnly: boolean) {
  const guarded = await host.open(readOnly);
  onTestFinished(guarded.close);
  return guarded;
}

test('beside a writing context, where each way works, none leaves a read-only one', {
  timeout: 180_000,
}, async () => {
  const [reader, writer] = await Promise.all([open(true), open(false)]);
  for (const way of Object.keys(WAYS_TO_WRITE)) {
    const page = await attempt(writer.context, way);
    await expect.poll(() => wrote(way), { ...SOON, message: `live: ${way}` }).toBe(true);
    await page.close();
  }
  expect(writer.refusals).toEqual([]);
  expect(
    writes()
      .filter(({ method }) => method === 'MESSAGE')
      .map(({ body }) => body),
  ).toContain('h2');

  site.requests.length = other.requests.length = 0;
  for (const way of Object.keys(WAYS_TO_WRITE)) {
    reader.refusals.length = 0;
    const page = await attempt(reader.context, way);
    const expected = way.includes('WebSocket') ? 'wss:' : `/write?${encodeURIComponent(way)}`;
    const refused = () =>
      reader.refusals.some(({ url, error }) => error === 'read_only' && url.includes(expected));
    await expect.poll(() => refused() || wrote(way), { ...SOON, message: `refused: ${way}` }).toBe(true);
    await page.close();
  }
  expect(writes()).toEqual([]);
});

test('what an unguarded browser posts for a page is switched off', async () => {
  const unguarded = await chromium.launchPersistentContext('', {
    executablePath: await findBrowser(),
    args: [TRUST_FLAG, QUICK_REPORTS, '--host-resolver-rules=MAP *.example 127.0.0.1, MAP * ~NOTFOUND'],
  });
  onTestFinished(() => unguarded.close());
  const reader = await open(true);
  // The read-only tabs start first, so they have had longer than the control needed.
  for (const way of Object.keys(BROWSER_WRITES)) await attempt(reader.context, way);
  await reader.page.waitForTimeout(2500);
  expect(writes()).toEqual([]);
  for (const way of Object.keys(BROWSER_WRITES)) {
    await attempt(unguarded, way);
    await expect.poll(() => wrote(way), { ...SOON, message: way }).toBe(true);
  }
});

test('a refused form leaves the tab on its page', async () => {
  const { page, refusals } = await open(true);
  site.routes['/form'] = '<form method="post" action="/order"><button>Buy</button></form>';
  await page.goto(`${site.origin}/form`);
  await page.click('button');
  await expect
    .poll(() => refusals, SOON)
    .toEqual([
      {
        url: `${site.origin}/order`,
        error: 'read_only',
        visit: true,
        message: expect.stringContaining('--allow-post'),
      },
    ]);
  expect(page.url()).toBe(`${site.origin}/form`);
});

test('GraphQL queries and listed prefixes pass, and a redirect takes neither elsewhere', async () => {
  const { page, refusals } = await open(true);
  site.routes['/search/moved'] = (_, response) => void response.writeHead(307, { location: '/delete' }).end();
  await page.goto(site.origin);
  const large = JSON.stringify({ query: '{ me }', variables: { text: 'é'.repeat(200_000) } });
  for (const [path, body] of [
    ['/graphql', '{"query":"{ me }"}'],
    ['/graphql?large', large],
    ['/graphql?mutation', '{"query":"mutation { buy }"}'],
    ['/search/all', 'anything'],
    ['/search/moved', 'anything'],
  ] as const) {
    const init = { method: 'POST', body, headers: { 'content-type': 'application/json' } };
    await page.evaluate(([url, options]) => fetch(url, options).catch(() => {}), [path, init] as const);
  }
  expect(writes().map(({ url }) => url)).toEqual([
    '/graphql',
    '/graphql?large',
    '/search/all',
    '/search/moved',
  ]);
  expect(refusals.map(({ url }) => url)).toEqual([
    `${site.origin}/graphql?mutation`,
    `${site.origin}/delete`,
  ]);
});

test('a method override is refused on a picture, on a GET and in any body', async () => {
  const { page, refusals } = await open(true);
  await page.goto(site.origin);
  await page.evaluate(`(async () => {
    const form = (name) => {
      const data = new FormData();
      data.append('file', new File(['x'], 'x.txt'));
      data.append(name, 'DELETE');
      return data;
    };
    await new Promise((onerror) => Object.assign(new Image(), { onerror, src: '/row?_method=DELETE' }));
    for (const [url, init] of [
      ['/row', { headers: { 'X-HTTP-Method-Override': 'DELETE' } }],
      ['/search/row', { method: 'POST', body: form('_method') }],
      ['/search/row', { method: 'POST', body: new Blob(['_method=DELETE']) }],
      ['/search/form', { method: 'POST', body: form('q') }],
      ['/search/blob', { method: 'POST', body: new Blob(['q=1']) }],
      ['/search/empty', { method: 'POST' }],
    ]) await fetch(url, init).catch(() => {});
  })()`);
  expect(site.requests.filter(({ url }) => url.includes('row'))).toEqual([]);
  expect(writes().map(({ url }) => url)).toEqual(['/search/form', '/search/blob', '/search/empty']);
  expect(refusals).toHaveLength(4);
});

test('a WebSocket opens only where it is listed', async () => {
  const { page, refusals } = await open(true);
  await page.goto(plain.url);
  const ws = plain.url.replace('http', 'ws');
  const opened = [];
  for (const url of [
    `${ws}/feed`,
    `${ws}/chat`,
    `wss://live.example:${other.port}/feed`,
    `wss://www.allowed.example:${site.port}/search/`,
  ]) {
    opened.push(
      await page.evaluate(`new Promise((resolve) => {
      const socket = new WebSocket('${url}');
      socket.onopen = () => resolve(socket.send('hello') ?? true);
      socket.onclose = () => resolve(false);
    })`),
    );
  }
  expect(opened).toEqual([true, false, true, false]);
  expect([...new Set(refusals.map(({ url }) => url))]).toEqual([
    `${ws}/chat`,
    `wss://www.allowed.example:${site.port}/`,
  ]);
  await expect
    .poll(() => [plainMessages, writes().map(({ url }) => url)], SOON)
    .toEqual([['/feed'], ['/feed']]);
});
