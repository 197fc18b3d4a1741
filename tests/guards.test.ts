import { createEngine, type Options, resolveSettings } from '@tabwarden/core';
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { fakeNetwork, PUBLIC_ADDRESS } from '#testing/fake-network.ts';
import { startSecureSite, trustingBrowser } from '#testing/secure-site.ts';
import { startSite } from '#testing/site.ts';

const site = await startSecureSite('allowed.example', { '/': '<title>Home</title><h1>Home</h1>' });
const cdn = await startSecureSite('cdn.example', { '/app.js': 'document.write("Drawn by the CDN")' });
const outside = await startSecureSite('outside.example');
site.routes['/to'] = ({ url }, response) => {
  response.writeHead(302, { location: url.slice('/to?'.length) }).end();
};
const browser = await trustingBrowser();
const network = fakeNetwork();
const start = (options: Options) =>
  createEngine(resolveSettings({ executablePath: browser.path, ...options }), network);

const engine = start({
  allowHosts: ['allowed.example', 'bücher.example', '*.names.example'],
  allowResourceHosts: ['cdn.example'],
});
let session: ReturnType<typeof engine.openSession>;
const navigate = (url: string) => session.call({ action: 'navigate', url });
const clickFirst = (page: object) =>
  session.call({ action: 'click', ref: /\be\d+\b/.exec((page as { content: string }).content)?.[0] });

beforeEach(() => {
  session = engine.openSession();
});
afterEach(async () => {
  await session.close();
  expect(outside.requests).toEqual([]);
  expect(network.dialled.filter((address) => address !== PUBLIC_ADDRESS)).toEqual([]);
  expect(network.resolved).not.toContain('outside.example');
});
afterAll(async () => {
  await engine.close();
  browser.remove();
  for (const server of [site, cdn, outside]) server.close();
});

test('a redirect to a host that is not allowed names that hop, and the tab keeps its page', async () => {
  await navigate(site.origin);
  const hop = `${outside.origin}/landing`;
  expect(await navigate(`${site.origin}/to?${site.origin}/to?${hop}`)).toMatchObject({
    ok: false,
    error: 'host_not_allowed',
    message: expect.stringContaining(outside.origin),
    blocked: [{ url: hop, error: 'host_not_allowed' }],
  });
  expect(await session.call({ action: 'snapshot' })).toMatchObject({ ok: true, title: 'Home' });
});

test("a resource host's script loads, and a visit to it is refused", async () => {
  site.routes['/app'] = `<a href="${cdn.origin}/page">CDN</a><script src="${cdn.origin}/app.js"></script>`;
  const page = await navigate(`${site.origin}/app`);
  expect(page).toMatchObject({ ok: true, content: expect.stringContaining('Drawn by the CDN') });
  expect(page).not.toHaveProperty('blocked');
  expect(await clickFirst(page)).toMatchObject({
    blocked: [{ url: `${cdn.origin}/page`, error: 'host_not_allowed' }],
  });
  expect(await navigate(`${cdn.origin}/page`)).toMatchObject({ error: 'host_not_allowed' });
  expect(cdn.requests.map(({ url }) => url)).toEqual(['/app.js']);
});

test('what a page could not load is listed in blocked', async () => {
  site.routes['/tracked'] = `<script src="${outside.origin}/tracker.js"></script>Text`;
  expect(await navigate(`${site.origin}/tracked`)).toMatchObject({
    ok: true,
    blocked: [{ url: expect.stringContaining(outside.origin), error: 'host_not_allowed' }],
  });
});

test('a read-only session and a writing one post at the same time, and only one gets through', async () => {
  const reader = engine.openSession({ readOnly: true });
  onTestFinished(() => reader.close());
  site.routes['/form'] = ({ url }) =>
    `<form method="post" action="/order?${url.split('?')[1]}"><button>Buy</button></form>`;
  const [read, written] = await Promise.all(
    Object.entries({ reader, writer: session }).map(async ([name, each]) => {
      await each.call({ action: 'navigate', url: `${site.origin}/form?${name}` });
      return each.call({ action: 'click', ref: 'e1' });
    }),
  );
  expect(read).toMatchObject({ blocked: [{ url: `${site.origin}/order?reader`, error: 'read_only' }] });
  expect(written).toMatchObject({ ok: true, changed: true });
  expect(site.requests.filter(({ method }) => method === 'POST').map(({ url }) => url)).toEqual([
    '/order?writer',
  ]);
});

test.each([
  'data:text/html,<h1>Hello</h1>',
  `blob:${site.origin}/5f0c`,
  'file:///no/such/file',
  'javascript:alert(1)',
  ' JavaScript:alert(1)',
  'chrome://version',
  `view-source:${site.origin}`,
])('%s is not opened', async (url) => {
  for (const action of ['navigate', 'new_tab']) {
    expect(await session.call({ action, url })).toMatchObject({ ok: false, error: 'insecure_scheme' });
  }
});

test('a host is judged as the one that it really is, when asked for and when redirected to', async () => {
  for (const via of ['', `${site.origin}/to?`]) {
    for (const host of [
      'ALLOWED.Example',
      'allowed.example.',
      'bücher.example',
      'outside.example@allowed.example',
    ]) {
      expect(await navigate(`${via}https://${host}:${site.port}/`), via + host).toMatchObject({
        ok: true,
        title: 'Home',
      });
    }
    // The second starts with a Cyrillic letter.
    for (const host of [
      'allowed.example@outside.example',
      'аllowed.example',
      'allowed.example.evil.example',
    ]) {
      expect(await navigate(`${via}https://${host}:${outside.port}/`), via + host).toMatchObject({
        error: 'host_not_allowed',
      });
    }
  }
});

test.each([
  ['private', [['10.0.0.5']]],
  ['mixed', [[PUBLIC_ADDRESS, '192.168.1.1']]],
  ['changing', [[PUBLIC_ADDRESS], ['10.0.0.5']]],
])('an allowed name with %s addresses is refused', async (name, answers) => {
  network.answers[`${name}.names.example`] = answers;
  expect(await navigate(`https://${name}.names.example:${outside.port}/`)).toMatchObject({
    error: 'private_address',
  });
});

test('the policy holds when the browser has been closed and starts again', async () => {
  await navigate(site.origin);
  await session.call({ action: 'close' });
  expect(await navigate(`${site.origin}/to?${outside.origin}`)).toMatchObject({ error: 'host_not_allowed' });
});

describe('with no flags', () => {
  const open = start({});
  afterAll(() => open.close());
  beforeEach(() => {
    session = open.openSession();
  });

  test('http is refused, also as a redirect', async () => {
    const plain = await startSite({ '/': 'plain' }, 'plain.example');
    onTestFinished(plain.close);
    for (const url of [plain.origin, `${site.origin}/to?${plain.origin}`]) {
      expect(await navigate(url)).toMatchObject({
        error: 'insecure_scheme',
        message: expect.stringContaining('--allow-http'),
      });
    }
    expect(plain.requests).toEqual([]);
  });

  test('loopback is refused however it is written, also as a redirect', async () => {
    for (const host of [
      '127.0.0.1',
      'localhost',
      'LOCALHOST.',
      '2130706433',
      '0x7f000001',
      '127.1',
      '[::ffff:127.0.0.1]',
    ]) {
      const url = `https://${host}:${outside.port}/`;
      expect(await navigate(url), host).toMatchObject({ error: 'private_address' });
      expect(await navigate(`${site.origin}/to?${url}`), host).toMatchObject({ error: 'private_address' });
    }
  });
});
