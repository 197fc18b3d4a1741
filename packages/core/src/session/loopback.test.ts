import { createEngine, type Engine, resolveSettings } from '@tabwarden/core';
import { afterAll, expect, test, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { fakeNetwork } from '#testing/fake-network.ts';
import { startSecureSite, trustingBrowser } from '#testing/secure-site.ts';
import { startSite } from '#testing/site.ts';
import { serveWays, WAYS_OUT } from '#testing/ways-out.ts';
import { callerOf, startAgent } from '#testing/web.ts';
import { closeToPages } from '../browser/guard/own-ports.ts';

const [web, secure, local, browser] = await Promise.all([
  startSecureSite('www.elsewhere.example', serveWays()),
  startSecureSite('localhost', serveWays()),
  startSite({ '*': '<p>Local' }, 'localhost'),
  trustingBrowser(),
]);
const sockets: string[] = [];
new WebSocketServer({ server: local.server }).on('connection', (_, { url = '' }) => sockets.push(url));
const { resolve, dial } = fakeNetwork();
const engine: Engine = createEngine(resolveSettings({ dev: true, executablePath: browser.path }), {
  resolve,
  dial,
});
const call = callerOf(engine.openSession());
const refused: string[] = [];
engine.observe((event) => event.type === 'refusal' && refused.push(event.url));
afterAll(async () => {
  await engine.close();
  for (const end of [web.close, secure.close, local.close, browser.remove]) end();
});

const HIDE = '<meta name=referrer content=no-referrer>';
const pageOf = (html: string, origin = web.origin) => `${origin}/page?html=${encodeURIComponent(html)}`;
const frame = (url: string) => `<iframe src="${url.replaceAll("'", '%27')}"></iframe>`;
const seen = () => [...local.requests, ...secure.requests].map(({ url }) => url).concat(sockets);
const arrived = (word: string) => seen().filter((url) => url.startsWith(`/${word}`));

/** These are switched off in the browser, or have no URL. */
const SILENT = /prefetch|preconnect|prerender|STUN|TURN|WebTransport|by address|favicon/;

test('no way leads from another site to a server that is in use, though it hides who asks', async () => {
  await call('navigate', { url: local.origin });
  const ways = Object.entries(WAYS_OUT).filter(([way]) => !SILENT.test(way));
  const urls = ways.map((_, index) => `${local.origin}/way-${index}-`);
  const pages = ways.map(([, html], index) => HIDE + html({ url: urls[index], sibling: '', address: '' }));
  // The frames are in a local page, whose own requests do pass.
  local.routes['/holder'] = `${HIDE}${pages.map((html) => frame(pageOf(html))).join('')}<img src=/own>`;
  await call('navigate', { url: `${local.origin}/holder` });
  const open = () => ways.filter((_, index) => !refused.some((url) => url.includes(`/way-${index}-`)));
  await vi.waitFor(() => expect(open().map(([way]) => way)).toEqual([]), 20_000);
  expect(arrived('way')).toEqual([]);
  expect(arrived('own')).toEqual(['/own']);
});

test('nor does a link, a redirect or an opener, while the agent and local pages go there', async () => {
  const target = `${local.origin}/led`;
  const redirect = `${web.origin}/redirect?status=302&to=${target}`;
  await call('navigate', { url: pageOf(`${HIDE}<a href="${target}">Go</a>`) });
  expect(await call('click', { target: 'Go' })).toMatchObject({
    error: 'private_address',
    message: expect.stringContaining(`--allow-host ${local.origin}`),
  });
  expect(await call('navigate', { url: redirect })).toMatchObject({ error: 'private_address' });
  const popup = pageOf(`${HIDE}<script>opener.location = "${target}-opener"</script>`);
  local.routes['/start'] =
    `${HIDE}<img src="${redirect}-image"><a href="${popup}" target=_blank rel=opener>Out</a><a href=/next>On</a>`;
  await call('navigate', { url: `${local.origin}/start` });
  await call('click', { target: 'Out' });
  await vi.waitFor(
    () => expect(refused).toEqual(expect.arrayContaining([`${target}-opener`, `${target}-image`])),
    20_000,
  );
  expect(arrived('led')).toEqual([]);
  expect(await call('click', { target: 'On' })).toMatchObject({ ok: true, url: `${local.origin}/next` });
  expect(await call('go_back')).toMatchObject({ ok: true, url: `${local.origin}/start` });
  expect(await call('navigate', { url: target })).toMatchObject({ ok: true, status: 200 });
});

test('a secure WebSocket opens for a local page only, and what is no request finds no unused port', async () => {
  const socket = (path: string) =>
    `<script>s = new WebSocket("wss://localhost:${secure.port}/${path}"); s.onopen = () => s.send("hi")</script>`;
  await call('navigate', { url: pageOf(socket('hot'), secure.origin) });
  await vi.waitFor(() => expect(arrived('hot')).toHaveLength(1), 20_000);
  const unused = await startSite();
  let contacts = 0;
  unused.server.on('connection', () => contacts++);
  const address = new URL(unused.origin).host;
  await call('navigate', {
    url: pageOf(socket('cold') + WAYS_OUT['TURN over TCP']({ address, url: '', sibling: '' })),
  });
  await vi.waitFor(() => {
    expect(refused).toContain(`wss://localhost:${secure.port}/`);
    expect(refused.join()).toContain(address);
  }, 20_000);
  await unused.close();
  expect([arrived('cold'), contacts]).toEqual([[], 0]);
});

test('an origin that the operator has granted is kept from other sites too', async () => {
  const options = { executablePath: browser.path };
  const { call, asked } = startAgent(options, { asks: true, network: { resolve, dial } });
  const { approval } = await call('navigate', { url: local.origin });
  asked[0].answer(true);
  expect(await call('wait_for', { approval })).toMatchObject({ ok: true, status: 200 });
  const { blocked } = await call('navigate', {
    url: pageOf(`<script src="${local.origin}/granted"></script>`),
  });
  expect(blocked).toEqual([{ url: `${local.origin}/granted`, error: 'private_address' }]);
  await call('navigate', {
    url: pageOf(
      `<script>new WebSocket("${local.origin}/granted").onclose = () => document.write("Closed")</script>`,
    ),
  });
  expect(await call('wait_for', { text: 'Closed' })).toMatchObject({ ok: true });
  expect(arrived('granted')).toEqual([]);
});

test("Tabwarden's own ports stay closed", async () => {
  const reopen = closeToPages(Number(new URL(local.origin).port));
  const { message } = await call('navigate', { url: `${local.origin}/ours` }).finally(reopen);
  expect(message).toContain("the operator's own");
});

test("another site's errors stay in the console, and its source maps are not fetched from this machine", async () => {
  const map = `//# sourceMappingURL=${local.origin}/map`;
  const advert = `https://ads.example:${web.port}/code.js?code=${encodeURIComponent('null.advert')}`;
  web.routes['/own.js'] = `null.own\n${map}`;
  const { page_errors } = await call('navigate', {
    url: pageOf(`<script src="${advert}"></script><script src=/own.js></script>`),
  });
  expect(page_errors).toEqual([{ message: expect.stringContaining("'own'"), at: '/own.js:1:6' }]);
  expect((await call('console', { text: 'advert' })).messages).toHaveLength(1);
  expect(arrived('map')).toEqual([]);
});

test('a login at a local page leaves scripts, bodies and mocks to the agent, and one elsewhere does not', async () => {
  const form = '<input type=password aria-label=Password>';
  async function signedInAt(url: string) {
    const { call } = startAgent({ dev: true, executablePath: browser.path }, { network: { resolve, dial } });
    await call('navigate', { url });
    await call('fill', { target: 'Password', text: 'open sesame' });
    const results = [await call('evaluate', { expression: '1' }), await call('network', { id: 1 })];
    await call('mock', { url: '/mocked', text: '<p>Mocked' });
    results.push(await call('navigate', { url: new URL('/mocked', url).href }));
    return { call, errors: results.map(({ error }) => error) };
  }
  const { call, errors } = await signedInAt(pageOf(form, secure.origin));
  expect(errors).toEqual([undefined, undefined, undefined]);
  secure.routes['/app.js'] = 'null.x\n//# sourceMappingURL=app.map';
  secure.routes['/app.map'] = JSON.stringify({ version: 3, sources: ['app.ts'], mappings: 'AAIA' });
  const { page_errors } = await call('navigate', {
    url: pageOf('<script src=/app.js></script>', secure.origin),
  });
  expect(page_errors).toMatchObject([{ at: '/app.ts:5:1' }]);
  expect((await signedInAt(pageOf(form))).errors).toEqual(Array(3).fill('action_not_allowed'));
});
