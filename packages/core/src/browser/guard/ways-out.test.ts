import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { type BrowserContext, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { createAuthority } from '#testing/authority.ts';
import { startCompanyProxy } from '#testing/company-proxy.ts';
import { guardedHost, type TestHost } from '#testing/guarded-host.ts';
import { startSecureSite, TRUST_FLAG, trustingBrowser } from '#testing/secure-site.ts';
import { serveWays, WAYS_OUT } from '#testing/ways-out.ts';
import { findBrowser } from '../process/discovery.ts';

const site = await startSecureSite('www.allowed.example', serveWays());
afterAll(site.close);

// Even the unguarded browser can reach nothing but loopback.
const LOOPBACK_ONLY = [
  '--host-resolver-rules=MAP *.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--disable-features=WebRtcHideLocalIpsWithMdns',
];

/** A port that counts every TCP connection and UDP packet. */
async function startOutside(): Promise<{ port: number; contacts: number }> {
  const tcp = createServer((socket) => {
    outside.contacts++;
    socket.destroy();
  });
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const outside = { port: (tcp.address() as AddressInfo).port, contacts: 0 };
  const udp = createSocket('udp4').on('message', () => outside.contacts++);
  onTestFinished(() => void (tcp.close() && udp.close()));
  // The same number may be taken for UDP.
  return once(udp.bind(outside.port, '127.0.0.1'), 'listening').then(() => outside, startOutside);
}

/** Tries each way against a port of its own, and returns the names of those that got there. */
async function waysThatGetOut(context: BrowserContext, over: (way: string, port: number) => boolean) {
  const outsides = new Map<string, { contacts: number }>();
  for (const [way, html] of Object.entries(WAYS_OUT)) {
    const outside = await startOutside();
    const { port } = outside;
    outsides.set(way, outside);
    const source = html({
      url: `https://outside.example:${port}/`,
      sibling: `https://other.allowed.example:${port}/`,
      address: `127.0.0.1:${port}`,
    });
    const url = `${site.origin}/page?html=${encodeURIComponent(source)}`;
    // A tab of its own, so that no navigation left over from the way before can replace the page.
    const page = await context.newPage();
    await page.goto(url, { waitUntil: 'commit' });
    const ended = () => outside.contacts > 0 || over(way, port);
    await expect.poll(ended, { timeout: 15_000, interval: 10, message: way }).toBe(true);
    // An unguarded Chromium may never close a tab whose navigation commits at that moment.
    await Promise.race([page.close(), delay(1000)]);
  }
  return [...outsides].filter(([, { contacts }]) => contacts > 0).map(([way]) => way);
}

test('each of the 42 ways is live in an unguarded browser', { timeout: 180_000 }, async () => {
  // A lasting profile, because Chromium does not preconnect or speculate in a private one.
  const context = await chromium.launchPersistentContext('', {
    executablePath: await findBrowser(),
    args: [TRUST_FLAG, ...LOOPBACK_ONLY],
  });
  onTestFinished(() => context.close());
  const live = await waysThatGetOut(context, () => false);
  expect(live).toEqual(Object.keys(WAYS_OUT));
  expect(live).toHaveLength(42);
});

async function waysOutOf(host: TestHost): Promise<string[]> {
  const { context, refusals } = await host.open();

  // These are switched off in the browser, so there is no refusal to wait for.
  const silent = /prefetch|preconnect|prerender|STUN|WebTransport/;
  const began = new Map<string, number>();
  return waysThatGetOut(context, (way, port) => {
    if (!began.has(way)) began.set(way, Date.now());
    if (refusals.some(({ url }) => url.includes(`:${port}`))) return true;
    return silent.test(way) && Date.now() - (began.get(way) as number) > 700;
  });
}

test('none makes a connection or sends a packet under the allowlist', { timeout: 180_000 }, async () => {
  const browser = await trustingBrowser();
  const host = guardedHost({ allowHosts: ['www.allowed.example'], executablePath: browser.path });
  onTestFinished(() => host.close().then(browser.remove));
  expect(await waysOutOf(host)).toEqual([]);
  expect(new Set(host.network.resolved)).toEqual(new Set(['www.allowed.example']));
});

test("nor with all the settings for a company's logins and network", { timeout: 180_000 }, async () => {
  const [browser, proxy, authority] = await Promise.all([
    trustingBrowser(),
    startCompanyProxy(),
    createAuthority(),
  ]);
  const variables = {
    https_proxy: proxy.url,
    http_proxy: proxy.url,
    no_proxy: 'outside.example',
    WORD: 'word',
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const host = guardedHost({
    ...{ allowHosts: ['www.allowed.example'], executablePath: browser.path, allowAddresses: ['127.0.0.0/8'] },
    ...{ proxy: 'env', proxyResolves: true, caFiles: [authority.file], noSandbox: true },
    ...{ locale: 'de-DE', timezone: 'Asia/Tokyo', userAgent: 'Example/1.0' },
    httpAuth: [{ hosts: ['*.allowed.example', 'outside.example'], username: 'ann', env: 'WORD' }],
  });
  onTestFinished(async () => {
    await host.close();
    for (const end of [browser.remove, proxy.close, authority.remove, vi.unstubAllEnvs]) end();
  });
  expect(await waysOutOf(host)).toEqual([]);
  expect(new Set(proxy.asked)).toEqual(new Set([`CONNECT www.allowed.example:${site.port}`]));
  expect(host.network.resolved).toEqual([]);
});
