import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Desk, startDesk } from '#testing/desk.ts';
import { type Mcp, refOf, SERVER, startMcp } from '#testing/mcp.ts';
import { descendantsOf, survivorsOf } from '#testing/processes.ts';

let desk: Desk;
beforeAll(async () => {
  desk = await startDesk();
  desk.routes['/form'] =
    '<form method="post" action="/thanks"><label>Name <input name="name"></label><button>Send';
  desk.routes['/thanks'] = (_request, _response, body) => `<h1>Thanks for ${body}</h1>`;
});
afterAll(() => desk.close());

describe.each(['2025', '2026'])('a %s client', (revision) => {
  let mcp: Mcp;
  beforeAll(async () => {
    mcp = await startMcp(['--allow-host', desk.origin], { revision });
  });
  afterAll(() => mcp.close());

  test('fills in a form by refs and sees the outcome without a second snapshot', async () => {
    const form = await mcp.browser({ action: 'navigate', url: `${desk.origin}/form` });
    expect(form).toMatchObject({ ok: true, isError: false, content_trusted: false });
    expect(form).not.toHaveProperty('session');
    await mcp.browser({ action: 'fill', ref: refOf(form, 'Name'), text: 'Ann' });
    const sent = await mcp.browser({ action: 'click', ref: refOf(form, 'Send') });
    expect(sent.content).toContain('Thanks for name=Ann');
  });

  test('gets one text block: a line of JSON, then unescaped text', async () => {
    const { content } = await mcp.client.callTool({
      name: 'browser',
      arguments: { action: 'navigate', url: desk.origin },
    });
    expect(content).toEqual([
      { type: 'text', text: expect.stringMatching(/^\{"ok":true.*\}\n[\s\S]*\nHello stranger\n/) },
    ]);
  });

  test('has loose input mended and bad input refused by the dispatcher, not the SDK', async () => {
    await mcp.browser({ action: 'navigate', url: desk.origin });
    expect(await mcp.browser({ action: 'snapshot', interactive: 'true', ref: null })).toMatchObject({
      ok: true,
    });
    expect(await mcp.browser({ action: 'navigate', uri: desk.origin })).toMatchObject({
      isError: true,
      error: 'invalid_input',
      message: expect.stringContaining('url'),
    });
    expect(await mcp.call('browser', undefined)).toMatchObject({ error: 'invalid_input' });
    await expect(mcp.call('screenshot_page', {})).rejects.toThrow('--tools');
  });

  test('cancels a call, and the session goes on', async () => {
    const cancel = new AbortController();
    const held = desk.held();
    const call = mcp.browser({ action: 'navigate', url: `${desk.origin}/held` }, { signal: cancel.signal });
    const closed = once(await held, 'close');
    cancel.abort();
    await expect(call).rejects.toThrow();
    await closed;
    expect(await mcp.browser({ action: 'navigate', url: desk.origin })).toMatchObject({ ok: true });
  });
});

test('with no flags, http and loopback are refused', async () => {
  const mcp = await startMcp();
  onTestFinished(mcp.close);
  const errorOf = async (url) => (await mcp.browser({ action: 'navigate', url })).error;
  expect(await errorOf(desk.origin)).toBe('insecure_scheme');
  expect(await errorOf(desk.origin.replace('http', 'https'))).toBe('private_address');
});

test('a wrong setting stops the start with status 2 and nothing on stdout', () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [SERVER, '--readonly'], {
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain('Did you mean --read-only?');
});

test.each([
  ['closed stdin', (server) => server.stdin.end(), 0],
  ['SIGTERM', (server) => server.kill('SIGTERM'), 0],
  ['SIGKILL', (server) => server.kill('SIGKILL'), null],
])('%s during a call leaves no browser process', { tags: ['procps'] }, async (_, stop, status) => {
  const server = spawn(process.execPath, [SERVER, '--isolated', '--allow-host', desk.origin]);
  onTestFinished(() => void server.kill());
  const send = (id, method, params) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  const held = desk.held();
  send(1, 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '0' },
  });
  await once(createInterface(server.stdout), 'line');
  send(2, 'tools/call', { name: 'browser', arguments: { action: 'navigate', url: `${desk.origin}/held` } });
  await held;
  const browser = descendantsOf(server.pid);
  expect(browser.length).toBeGreaterThan(1);

  stop(server);
  expect((await once(server, 'exit'))[0]).toBe(status);
  await expect.poll(() => survivorsOf(browser), { timeout: 20_000 }).toEqual([]);
});
