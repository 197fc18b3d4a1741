import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Desk, startDesk } from '#testing/desk.ts';
import { connectMcp, type HttpMcp, parseReply, refOf, startHttpMcp } from '#testing/mcp.ts';
import { descendantsOf, survivorsOf } from '#testing/processes.ts';
import { clientFactory } from '../packages/mcp/src/index.ts';

const TOKEN = 'open-sesame';
const authorization = `Bearer ${TOKEN}`;
const start = (...args) => startHttpMcp(['--allow-host', desk.origin, ...args], { TABWARDEN_TOKEN: TOKEN });

let desk: Desk;
let server: HttpMcp;
beforeAll(async () => {
  desk = await startDesk();
  server = await start();
});
afterAll(() => Promise.all([server.close(), desk.close()]));

async function connect(revision, { url } = server) {
  const mcp = await connectMcp(url, revision, TOKEN);
  onTestFinished(() => mcp.client.close());
  return mcp;
}
const visit = (path, session?) => ({ action: 'navigate', url: desk.origin + path, session });
const health = ({ url } = server) => fetch(new URL('/healthz', url));
const sessions = async () => (await (await health()).json()).sessions;
const post = (body, headers = {}) =>
  fetch(server.url, {
    method: 'POST',
    body: typeof body === 'string' ? body : JSON.stringify(body),
    headers: {
      authorization,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
  });

test('each 2025 client has a session of its own, which ends when it says goodbye', async () => {
  const before = await sessions();
  const [ann, bob] = [await connect('2025'), await connect('2025')];
  await ann.browser(visit('/enter?ann'));
  expect((await bob.browser(visit('/'))).content).toContain('Hello stranger');
  expect((await ann.browser(visit('/'))).content).toContain('Hello ann');
  expect(await sessions()).toBe(before + 2);
  await Promise.all([ann.close(), bob.close()]);
  expect(await sessions()).toBe(before);
});

test('a 2026 call without a handle shares nothing, and is told its handle', async () => {
  const mcp = await connect('2026');
  expect((await mcp.client.listTools()).tools[0].description).toContain('`session` of your first result');
  const { session } = await mcp.browser(visit('/enter?ann'));
  const second = await mcp.browser(visit('/'));
  expect(second.content).toContain('Hello stranger');
  expect(second.session).not.toBe(session);
  expect((await mcp.browser(visit('/', session))).content).toContain('Hello ann');
  expect((await mcp.browser({ action: 'click', ref: 'e1' })).message).toContain('no `session`');
});

test("a client can upload its own files but not another's, and they go with its session", async () => {
  desk.routes['/upload'] = '<label>Receipt <input type="file"></label>';
  const [ann, bob] = [await connect('2025'), await connect('2025')];
  const forms = [await ann.browser(visit('/upload')), await bob.browser(visit('/upload'))];
  const { path, images } = await ann.browser({ action: 'screenshot', filename: 'receipt.png' });
  expect(images).toEqual([{ type: 'image', mimeType: 'image/png', data: readFileSync(path, 'base64') }]);

  const upload = (form) => ({ action: 'upload_file', ref: refOf(form, 'Receipt'), paths: [path] });
  expect(await ann.browser(upload(forms[0]))).toMatchObject({ ok: true });
  expect(await bob.browser(upload(forms[1]))).toMatchObject({ error: 'path_not_allowed' });
  await ann.close();
  expect(existsSync(path)).toBe(false);
});

describe.each(['2025', '2026'])('a %s client', (revision) => {
  test('finds its handle again after a reconnect', async () => {
    const first = await connect(revision);
    const { session } = await first.browser(visit('/enter?ann', 'new'));
    await first.close();
    const second = await connect(revision);
    expect((await second.browser({ action: 'snapshot', session })).content).toContain('Hello ann');
    expect(JSON.stringify(server.log)).not.toContain(session);
  });

  test('cancels its own call and no other', async () => {
    const [quitter, stayer] = [await connect(revision), await connect(revision)];
    let held = desk.held();
    const stays = stayer.browser(visit('/held'));
    const answer = await held;

    const cancel = new AbortController();
    held = desk.held();
    const quits = quitter.browser(visit('/held'), { signal: cancel.signal });
    const closed = once(await held, 'close');
    cancel.abort();
    await expect(quits).rejects.toThrow();
    await closed;
    answer.end('Still here');
    expect((await stays).content).toContain('Still here');
  });
});

test.each([
  ['no token', {}, { authorization: '' }, 401],
  ['a foreign Origin', {}, { origin: 'https://page.example' }, 403],
  ['a body over 1 MiB', { padding: 'x'.repeat(1024 * 1024) }, {}, 413],
  ['broken JSON', '{"jsonrpc"', {}, 400],
  ['null', 'null', {}, 400],
  ['an unknown session id', { jsonrpc: '2.0', id: 1, method: 'ping' }, { 'mcp-session-id': 'made-up' }, 404],
])('%s is refused', async (_, body, headers, status) => {
  const response = await post(body, headers);
  expect(response.status).toBe(status);
  expect(await response.json()).toHaveProperty('error.message');
});

test('the log is JSON and has every refusal, also of what a page loads', async () => {
  const elsewhere = desk.origin.replace('127.0.0.1', 'localhost');
  desk.routes['/tracked'] = `<img src="${elsewhere}/pixel">Tracked`;
  const mcp = await connect('2025');
  await mcp.browser({ action: 'navigate', url: 'file:///' });
  await mcp.browser(visit('/tracked'));
  await expect.poll(() => JSON.stringify(server.log), { timeout: 20_000 }).toContain(elsewhere);
  expect(server.log).toContainEqual(expect.objectContaining({ event: 'call', error: 'insecure_scheme' }));
  expect(server.log.filter((line) => line.event === 'text')).toEqual([]);
  expect(JSON.stringify(server.log)).not.toContain(TOKEN);
});

test('it does not start off loopback without a token, or on a port in use', async () => {
  await expect(startHttpMcp(['--host', '0.0.0.0'])).rejects.toThrow(/ended with 2.*TABWARDEN_TOKEN/);
  await expect(start('--port', new URL(server.url).port)).rejects.toThrow(/ended with 2.*already in use/);
});

test('SIGTERM lets a running call finish, refuses new ones and leaves no browser', {
  tags: ['procps'],
}, async () => {
  const leaving = await start();
  onTestFinished(leaving.close);
  const mcp = await connect('2026', leaving);
  const held = desk.held();
  const running = mcp.browser(visit('/held'));
  const answer = await held;
  const browser = descendantsOf(leaving.process.pid);

  const status = leaving.close();
  await expect.poll(async () => (await health(leaving)).status, { timeout: 20_000 }).toBe(503);
  await expect(mcp.browser(visit('/'))).rejects.toThrow('shutting down');
  answer.end('Finished');
  expect((await running).content).toContain('Finished');
  expect(await status).toBe(0);
  await expect.poll(() => survivorsOf(browser), { timeout: 20_000 }).toEqual([]);
});

test('clientFactory connects on first use, keeps its page, and outlives a restart', async () => {
  const client = clientFactory({ kind: 'http', url: server.url, headers: { authorization } });
  const browse = async (input) =>
    parseReply(await client.callTool({ name: 'browser', arguments: input })).content;
  expect((await client.listTools()).tools[0].name).toBe('browser');
  await browse(visit('/enter?ann'));
  expect(await browse({ action: 'snapshot' })).toContain('Hello ann');

  await server.close();
  server = await start('--port', new URL(server.url).port);
  expect(await browse(visit('/'))).toContain('Hello stranger');
  await client.close();
  expect(await sessions()).toBe(0);
  expect(() => clientFactory({ kind: 'stdio' })).toThrow("kind: 'http'");
});
