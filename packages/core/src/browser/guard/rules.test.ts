import fc from 'fast-check';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { guardedHost } from '#testing/guarded-host.ts';
import { startSecureSite, trustingBrowser } from '#testing/secure-site.ts';
import { spellingsOfPath } from '#testing/spellings.ts';
import { serveWays, WAYS_OUT } from '#testing/ways-out.ts';
import { serveWrites, WAYS_TO_WRITE } from '#testing/ways-to-write.ts';

const site = await startSecureSite('www.allowed.example');
const other = await startSecureSite('other.example');
const reads = await startSecureSite('reads.example', serveWays());
serveWrites(site, other);
const browser = await trustingBrowser();
const host = guardedHost({
  allowHosts: ['www.allowed.example', 'other.example', 'reads.example'],
  rules: [`allow * ${reads.origin}/public/*`, `deny * ${reads.origin}/admin/delete`],
  writes: 'ask',
  executablePath: browser.path,
});
afterAll(async () => {
  await host.close();
  browser.remove();
  for (const server of [site, other, reads]) server.close();
});

const SOON = { timeout: 15_000, interval: 10 };

async function open() {
  const guarded = await host.open();
  onTestFinished(guarded.close);
  return guarded;
}

test('each way to write is held before a byte leaves, and leaves when it is let go', {
  timeout: 180_000,
}, async () => {
  const { context, supervise } = await open();
  const held: (() => void)[] = [];
  supervise({ admit: () => new Promise((resolve) => held.push(() => resolve({ onAnswer() {} }))) });
  for (const way of Object.keys(WAYS_TO_WRITE)) {
    const query = `?${encodeURIComponent(way)}`;
    const sent = () =>
      [...site.requests, ...other.requests].filter(({ url }) => url === `/write${query}`).length;
    const page = await context.newPage();
    await page.goto(`${site.origin}/way${query}`, { waitUntil: 'commit' });
    await expect.poll(() => held.length + sent(), { ...SOON, message: way }).toBeGreaterThan(0);
    expect(sent(), way).toBe(0);
    const sentOnRelease = () => held.shift()?.() ?? sent();
    await expect.poll(sentOnRelease, { ...SOON, message: way }).toBeGreaterThan(0);
    await page.close();
    held.length = 0;
  }
});

test('no way out reaches a denied URL of an allowed host, however it is spelt', {
  timeout: 180_000,
}, async () => {
  const { context, refusals } = await open();
  // The others name only an address, or are switched off in the browser.
  const ways = Object.entries(WAYS_OUT).filter(
    ([way]) => !/address|preconnect|speculation|STUN|TURN|WebTransport/.test(way),
  );
  const paths = fc.sample(spellingsOfPath('/admin/delete'), { seed: 1, numRuns: ways.length });
  for (const [index, [way, html]] of ways.entries()) {
    refusals.length = 0;
    // A WebSocket takes no fragment.
    const url = reads.origin + paths[index].replace('#x', '');
    const page = await context.newPage();
    await page.goto(
      `${reads.origin}/page?html=${encodeURIComponent(html({ url, sibling: url, address: '' }))}`,
      { waitUntil: 'commit' },
    );
    await expect.poll(() => refusals[0]?.error, { ...SOON, message: `${way} to ${url}` }).toBe('rule_denied');
    await page.close();
  }
  expect(
    reads.requests.filter(({ url }) => !/^\/(page|code\.js|redirect|favicon\.ico|x|)(\?|$)/.test(url)),
  ).toEqual([]);
});
