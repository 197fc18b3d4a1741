import { spawn } from 'node:child_process';
import dns from 'node:dns';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { guardedHost } from '#testing/guarded-host.ts';
import { testFolder } from '#testing/portal.ts';
import { LOOPBACK_ONLY, startRemoteBrowser } from '#testing/remote-browser.ts';
import { startSite } from '#testing/site.ts';
import type { Options } from '../../config/settings.ts';
import { startRelay } from '../guard/egress.ts';
import { listen } from '../guard/listen.ts';
import { findBrowser } from '../process/discovery.ts';
import { POSTING_FEATURES, WEBRTC_FLAGS } from '../process/flags.ts';

const site = await startSite({ '*': '<title>Home</title>' });
const outside = await startSite({ '*': 'outside' });
afterAll(() => Promise.all([site.close(), outside.close()]));

const executablePath = await findBrowser();
const NO_POSTING = `--disable-features=${POSTING_FEATURES.join(',')}`;

async function cdpBrowser(...flags: string[]) {
  const started = await startRemoteBrowser(flags);
  onTestFinished(() => started.browser.close());
  return started;
}

async function playwrightServer(...flags: string[]) {
  const server = await chromium.launchServer({
    executablePath,
    host: '127.0.0.1',
    args: [LOOPBACK_ONLY, ...flags],
  });
  onTestFinished(() => server.kill());
  return { endpoint: server.wsEndpoint() };
}

function hostOn(browserEndpoint: string, options: Options = {}) {
  const host = guardedHost({ allowHosts: [site.origin], browserEndpoint, ...options });
  onTestFinished(host.close);
  return host;
}

test.each([
  ['a CDP browser', cdpBrowser],
  ['a Playwright server', playwrightServer],
])('the policy holds in %s, also after connecting again', async (_, start) => {
  const host = hostOn((await start(...WEBRTC_FLAGS, NO_POSTING)).endpoint);
  await host.verify();
  await host.close();

  const { page, refusals } = await host.open(true);
  await page.goto(site.origin);
  expect(await page.title()).toBe('Home');
  await page.evaluate((url) => fetch(url).catch(() => {}), outside.origin);
  await page.evaluate(() => fetch('/write', { method: 'POST' }).catch(() => {}));
  await expect(page.goto(outside.origin)).rejects.toThrow('ERR_ABORTED');
  expect(refusals.map(({ error }) => error)).toEqual(['host_not_allowed', 'read_only', 'host_not_allowed']);
  expect(outside.requests).toEqual([]);
  expect(site.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('a browser that stops answering is given up, and is reached again when it answers', async () => {
  const { endpoint, browser } = await cdpBrowser(...WEBRTC_FLAGS);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const pid = processInfo.find(({ type }) => type === 'browser')?.id as number;
  const host = hostOn(endpoint, { elementTimeout: 5 });
  const guarded = await host.open();
  process.kill(pid, 'SIGSTOP');
  await expect(guarded.newPage().finally(() => process.kill(pid, 'SIGCONT'))).rejects.toMatchObject({
    code: 'browser_crashed',
  });
  await (await host.open()).page.goto(site.origin);
  expect(host.events).toEqual(['browser_started', 'browser_crashed', 'browser_started']);
});

test('a browser whose WebRTC passes the proxy is refused, with the flag that it lacks', async () => {
  const { endpoint } = await cdpBrowser('--disable-features=WebRtcHideLocalIpsWithMdns');
  const host = hostOn(endpoint);
  await expect(host.verify()).rejects.toThrow(WEBRTC_FLAGS[0]);
  await expect(host.open()).rejects.toMatchObject({ code: 'invalid_setting' });
});

test("a browser that posts reports holds only writing contexts, and other people's tabs are left alone", async () => {
  const { endpoint, browser } = await cdpBrowser(...WEBRTC_FLAGS);
  await expect(hostOn(endpoint, { readOnly: true }).verify()).rejects.toThrow(NO_POSTING);
  const host = hostOn(endpoint);
  await expect(host.open(true)).rejects.toThrow(NO_POSTING);
  const { context } = await host.open();

  const theirs = await browser.newPage();
  await theirs.goto(`${site.origin}/theirs`);
  expect(
    context
      .browser()
      ?.contexts()
      .flatMap((each) => each.pages()),
  ).toHaveLength(1);
});

test('a browser that cannot connect back to the proxy is refused', async () => {
  const { endpoint } = await cdpBrowser(...WEBRTC_FLAGS);
  // As behind a load balancer: it is reached at one address, and connects from another.
  const balancer = await startRelay(Number(new URL(endpoint).port), {
    here: '127.0.0.2',
    there: '127.0.0.1',
  });
  onTestFinished(balancer.close);
  await expect(hostOn(balancer.url).verify()).rejects.toThrow(/did not reach the proxy.*from 127.0.0.2/);
});

test('the relay serves only the machine of the browser', async () => {
  const relay = await startRelay(Number(new URL(outside.origin).port), {
    here: '127.0.0.1',
    there: '127.0.0.2',
  });
  onTestFinished(relay.close);
  const stranger = connect(relay.port, '127.0.0.1').on('error', () => {});
  await once(stranger.resume(), 'close');
  const browser = connect({ port: relay.port, host: '127.0.0.1', localAddress: '127.0.0.2' });
  browser.write('GET /relayed HTTP/1.0\r\n\r\n');
  expect(Buffer.concat(await browser.toArray()).toString()).toContain('200 OK');
  outside.requests.length = 0;
});

test('an endpoint that is no browser is named without its token', async () => {
  const closed = await listen(createServer());
  await closed.close();
  for (const [origin, message] of [
    [closed.url, 'could not be reached (ECONNREFUSED)'],
    [site.origin, 'answered neither as a CDP browser nor as a Playwright server'],
    [site.origin.replace('http', 'ws'), 'answered neither'],
  ]) {
    const error = await hostOn(`${origin}/private?token=hunter2`)
      .verify()
      .catch((thrown) => thrown);
    expect(error).toMatchObject({
      code: 'browser_not_found',
      message: expect.stringContaining(message as string),
    });
    expect(error.message).not.toMatch(/hunter2|private/);
  }
});

test('a CDP browser is reached by a host name, which Chrome itself refuses, and HTTP authentication works in it', async () => {
  const { endpoint } = await cdpBrowser(...WEBRTC_FLAGS);
  const { lookup } = dns;
  const toLoopback = (_: string, ...rest: unknown[]) => Reflect.apply(lookup, dns, ['127.0.0.1', ...rest]);
  const spy = vi.spyOn(dns, 'lookup').mockImplementation(toLoopback as never);
  onTestFinished(() => spy.mockRestore());
  await expectSignIn(endpoint.replace('127.0.0.1', 'chrome.test'));
});

async function expectSignIn(endpoint: string) {
  vi.stubEnv('STAGING_PASSWORD', 'word');
  site.routes['/locked'] = ({ headers }, reply) =>
    headers.authorization ?? reply.writeHead(401, { 'www-authenticate': 'Basic' }).end();
  const httpAuth = [{ hosts: [site.origin], username: 'ann', env: 'STAGING_PASSWORD' }];
  const { page } = await hostOn(endpoint, { httpAuth }).open();
  await page.goto(`${site.origin}/locked`);
  expect(await page.textContent('body')).toBe(`Basic ${btoa('ann:word')}`);
}

test('a stock Playwright server is refused with the reason and a command, and that command works', async () => {
  const cli = join(dirname(createRequire(import.meta.url).resolve('playwright-core/package.json')), 'cli.js');
  const PLAYWRIGHT_BROWSERS_PATH = testFolder();
  async function runServer(flags: string[], env = {}) {
    const server = spawn(
      process.execPath,
      [cli, 'run-server', '--host', '127.0.0.1', '--port', '0', ...flags],
      {
        env: { ...process.env, PLAYWRIGHT_BROWSERS_PATH, ...env },
      },
    );
    onTestFinished(() => void server.kill());
    return /ws:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] as string;
  }
  const [stock, older, unsafe] = await Promise.all([
    runServer([]),
    runServer([], { PW_VERSION_OVERRIDE: '1.50.0' }),
    runServer(['--unsafe']),
  ]);
  await expect(hostOn(older).verify()).rejects.toThrow(/of version 1\.50.*npx playwright@\d\S+ run-server/);
  await expect(hostOn(stock).verify()).rejects.toThrow(/without its Chromium.*install chromium/);

  // This machine's browser takes the place of the one that Playwright would download.
  const place = /doesn't exist at (\S+)/.exec(
    (await chromium.connect(stock).catch(String)) as string,
  )?.[1] as string;
  mkdirSync(dirname(place), { recursive: true });
  writeFileSync(place, `#!/bin/sh\nexec '${executablePath}' '${LOOPBACK_ONLY}' "$@"\n`, { mode: 0o755 });
  await expect(hostOn(stock).verify()).rejects.toThrow(/WebRTC.*run-server --port 3000 --unsafe/);
  await hostOn(unsafe, { readOnly: true }).verify();
  await expectSignIn(unsafe);
});
