/** The limits of real MCP clients. */
import { statSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { connectMcp, startHttpMcp, startMcp } from '#testing/mcp.ts';
import { startSite } from '#testing/site.ts';

const site = await startSite({
  '/noise': `<body style="margin:0"><canvas width=1280 height=2000></canvas><script>
    const noise = new ImageData(1280, 2000);
    for (let at = 0, seed = 1; at < noise.data.length; at++) noise.data[at] = at % 4 === 3 ? 255 : (seed = (seed * 48271) % 2147483647) & 255;
    document.querySelector('canvas').getContext('2d').putImageData(noise, 0, 0);</script>`,
});
afterAll(site.close);

test('the description starts with the session rule, and fits with everything switched on', async () => {
  const server = await startHttpMcp(['--console-port', '0', '--allow-writes']);
  const mcp = await connectMcp(server.url, '2026');
  onTestFinished(() => mcp.close().then(server.close));
  const [{ description }] = (await mcp.client.listTools()).tools;
  expect(description).toMatch(/^Pass the `session`.*ask_operator.*batch/s);
  // The rest is for the names of secrets.
  expect(description.length).toBeLessThan(1700);
});

test('a result with pictures of noise stays under 1 MB, and the files are whole', async () => {
  const mcp = await startMcp(['--allow-host', site.origin]);
  onTestFinished(mcp.close);
  await mcp.browser({ action: 'navigate', url: `${site.origin}/noise` });
  const whole = await mcp.browser({ action: 'screenshot', full_page: true });
  const several = await mcp.browser({ action: 'batch', steps: Array(3).fill({ action: 'screenshot' }) });
  expect([whole.images.length, several.images.length]).toEqual([1, 3]);
  for (const { raw, images } of [whole, several])
    expect(JSON.stringify([raw, images]).length).toBeLessThan(1_000_000);
  expect(statSync(whole.path).size).toBeGreaterThan(1_000_000);
});
