import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Desk, startDesk } from '#testing/desk.ts';
import { connectMcp, type HttpMcp, startHttpMcp, startMcp } from '#testing/mcp.ts';

let desk: Desk;
let server: HttpMcp;
beforeAll(async () => {
  desk = await startDesk();
  desk.routes['/plans'] =
    '<title>Plans</title><h1>Plans</h1><p>The price of the Pro plan is 12 euros a month.';
  server = await startHttpMcp(['--allow-host', desk.origin, '--tools', 'browse_for,screenshot_page']);
});
afterAll(() => Promise.all([server.close(), desk.close()]));

const goal = 'Find the price of the Pro plan';
const namesOf = async (mcp) => (await mcp.client.listTools()).tools.map((tool) => tool.name);

async function connect(revision) {
  const mcp = await connectMcp(server.url, revision);
  onTestFinished(mcp.close);
  return mcp;
}

test('stdio offers browser and browse_for by default', async () => {
  const mcp = await startMcp(['--allow-host', desk.origin]);
  onTestFinished(mcp.close);
  expect(await namesOf(mcp)).toEqual(['browser', 'browse_for']);
  const reply = await mcp.call('browse_for', { url: `${desk.origin}/plans`, goal });
  expect(reply).toMatchObject({
    status: 'found',
    content_trusted: false,
    content: expect.stringContaining('12 euros'),
  });
  expect(reply).not.toHaveProperty('findings');
});

test('--tools chooses what is listed and what can be called', async () => {
  const mcp = await connect('2025');
  expect(await namesOf(mcp)).toEqual(['browse_for', 'screenshot_page']);
  await expect(mcp.browser({ action: 'snapshot' })).rejects.toThrow('Unknown tool');
});

test("screenshot_page's picture is an image block, not text", async () => {
  const reply = await (await connect('2025')).call('screenshot_page', { url: `${desk.origin}/plans` });
  expect(reply).toMatchObject({
    ok: true,
    part: 1,
    parts: 1,
    images: [{ mimeType: expect.stringMatching(/^image\//) }],
  });
  expect(Buffer.from(reply.images[0].data, 'base64').length).toBeGreaterThan(1000);
  expect(reply.raw).not.toContain('base64');
});

describe.each(['2025', '2026'])('a %s client', (revision) => {
  test('hears of progress while a goal runs, and cancels it', async () => {
    const mcp = await connect(revision);
    const steps = [];
    const cancel = new AbortController();
    const held = desk.held();
    const options = { signal: cancel.signal, onprogress: (step) => steps.push(step) };
    const call = mcp.call('browse_for', { url: `${desk.origin}/held`, goal }, options);
    const closed = once(await held, 'close');
    await expect
      .poll(() => steps[0], { timeout: 20_000 })
      .toEqual({ progress: 1, message: expect.stringContaining('/held') });
    cancel.abort();
    await expect(call).rejects.toThrow();
    await closed;
    const lastCall = () => server.log.findLast((line) => line.event === 'call');
    await expect.poll(lastCall, { timeout: 20_000 }).toMatchObject({ tool: 'browse_for', error: 'aborted' });
  });
});
