import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { guardedHost } from '#testing/guarded-host.ts';
import { type Site, startSite } from '#testing/site.ts';
import type { Options } from '../../config/settings.ts';
import { listen } from '../guard/listen.ts';
import type { GuardedContext } from './host.ts';

let site: Site;
let temporary: string;

beforeEach(async () => {
  site = await startSite({ '/': '<title>Home</title>', '/endless': () => undefined });
  // Long, because Chromium limits the path of a socket that it keeps in the temporary folder.
  temporary = mkdtempSync(join(tmpdir(), `tabwarden-test-${'x'.repeat(60)}`));
  vi.stubEnv('TMPDIR', temporary);
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await site.close();
});

function start(options: Options = {}) {
  const host = guardedHost({ allowHosts: [site.origin], ...options });
  onTestFinished(async () => {
    await host.close();
    rmSync(temporary, { recursive: true });
  });
  return host;
}

async function browserPid({ context }: GuardedContext) {
  const session = await context.browser()?.newBrowserCDPSession();
  const info = await session?.send('SystemInfo.getProcessInfo');
  return info?.processInfo.find(({ type }) => type === 'browser')?.id as number;
}

function program(script: string) {
  const path = join(temporary, 'program');
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return path;
}

test('contexts share one browser, in one private folder that goes with it', async () => {
  const signals = process.listenerCount('SIGINT') + process.listenerCount('SIGTERM');
  const leftover = join(temporary, `tabwarden-run-${spawnSync('true').pid}-abcdef`);
  const living = `tabwarden-run-${process.ppid}-abcdef`;
  mkdirSync(join(leftover, 'profile'), { recursive: true });
  mkdirSync(join(temporary, living));
  const host = start();

  const [one, two] = await Promise.all([host.open(), host.open()]);
  await one.page.goto(site.origin);
  expect(await one.page.title()).toBe('Home');
  const pid = await browserPid(one);
  expect(await browserPid(two)).toBe(pid);
  await expect.poll(() => existsSync(leftover)).toBe(false);
  const own = readdirSync(temporary).filter((name) => name !== living);
  expect(own).toEqual([expect.stringContaining(`tabwarden-run-${process.pid}-`)]);
  expect(statSync(join(temporary, own[0] as string)).mode & 0o777).toBe(0o700);
  expect(process.listenerCount('SIGINT') + process.listenerCount('SIGTERM')).toBe(signals);

  await host.close();
  expect(readdirSync(temporary)).toEqual([living]);
  expect(() => process.kill(pid, 0)).toThrow();
  expect(host.events).toEqual(['browser_started', 'browser_stopped']);
});

test('after a crash, and after close, the browser starts again with the policy intact', async () => {
  const host = start();
  const other = await startSite({ '/': 'other' });
  onTestFinished(other.close);
  const first = await host.open();
  process.kill(await browserPid(first), 'SIGKILL');

  for (const _ of ['crash', 'close']) {
    const { page, refusals } = await host.open(true);
    await page.goto(site.origin);
    await page.evaluate(() => fetch('/', { method: 'POST' }).catch(() => {}));
    await page.evaluate((url) => fetch(url).catch(() => {}), other.origin);
    expect(refusals.map(({ error }) => error)).toEqual(['read_only', 'host_not_allowed']);
    await host.close();
  }
  expect(other.requests).toEqual([]);
  expect(first.page.isClosed()).toBe(true);
  await first.close();
  expect(host.events.slice(0, 3)).toEqual(['browser_started', 'browser_crashed', 'browser_started']);
});

test('a frozen browser is replaced', async () => {
  const host = start();
  const pid = await browserPid(await host.open());
  process.kill(pid, 'SIGSTOP');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const opening = host.open();
  while (vi.getTimerCount() === 0) await setImmediate();
  vi.runOnlyPendingTimers().useRealTimers();
  expect(await browserPid(await opening)).not.toBe(pid);
});

test('an upstream proxy carries what the policy allows, and hears of nothing else', async () => {
  const carried: string[] = [];
  const upstream = await listen(
    createServer().on('connect', ({ url = '' }, socket) => {
      carried.push(url);
      socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    }),
  );
  onTestFinished(upstream.close);
  const { context, failureOf } = await start({ allowHosts: ['allowed.example'], proxy: upstream.url }).open();
  for (const name of ['allowed', 'outside']) {
    await expect((await context.newPage()).goto(`https://${name}.example:8443/`)).rejects.toThrow();
  }
  expect(new Set(carried)).toEqual(
    new Set([expect.stringMatching(/^(allowed.example|93.184.216.34):8443$/)]),
  );
  expect(failureOf('https://allowed.example:8443/')?.message).toContain('502');
});

test('a link cannot start a mail program', async () => {
  const opened = join(temporary, 'opened');
  for (const name of ['xdg-open', 'xdg-email']) {
    writeFileSync(join(temporary, name), `#!/bin/sh\necho "$@" >> ${opened}\n`, { mode: 0o755 });
  }
  vi.stubEnv('PATH', `${temporary}:${process.env.PATH}`);
  const { page, refusals } = await start().open();
  for (const scheme of ['mailto', 'news', 'snews']) {
    const url = `${scheme}:someone@outside.example?body=data`;
    site.routes['/'] = `<a href="${url}">write</a>`;
    await page.goto(site.origin);
    await page.click('a');
    await expect
      .poll(() => refusals.at(-1), { timeout: 15_000 })
      .toMatchObject({ url, error: 'insecure_scheme' });
  }
  expect(existsSync(opened)).toBe(false);
});

test('closing a context ends its requests, even under an endless script', async () => {
  const guarded = await start().open();
  let ended = false;
  site.routes['/endless'] = (_, response) => void response.on('close', () => (ended = true));
  site.routes['/'] = '<script>fetch("/endless"); setTimeout(() => { for (;;); }, 100)</script>';
  await guarded.page.goto(site.origin, { waitUntil: 'commit' });
  await expect
    .poll(() => site.requests.some(({ url }) => url === '/endless'), { timeout: 10_000 })
    .toBe(true);
  await guarded.close();
  await expect.poll(() => ended).toBe(true);
});

test.each([
  ['echo "[1:FATAL:x.cc] libnss3.so is missing" >&2; exit 1', /did not start: libnss3.so is missing/],
  ['echo "Missing X server or \\$DISPLAY" >&2; exit 1', /no display.*--headless/],
  ['echo "No usable sandbox!" >&2; exit 1', /sandbox is not available/],
])('a browser that cannot start says why: %s', async (script, message) => {
  const host = start({ executablePath: program(script) });
  await expect(host.open()).rejects.toMatchObject({
    code: 'browser_not_found',
    message: expect.stringMatching(message),
  });
  expect(readdirSync(temporary)).toEqual(['program']);
});

test('the browser is not given secrets or tokens', async () => {
  vi.stubEnv('TABWARDEN_TOKEN', 'token');
  vi.stubEnv('PORTAL_PASSWORD', 'password');
  vi.stubEnv('ORDINARY', 'kept');
  const host = start({
    executablePath: program('echo "<$TABWARDEN_TOKEN$PORTAL_PASSWORD$ORDINARY>" >&2'),
    secrets: { PASSWORD: { env: 'PORTAL_PASSWORD', hosts: ['portal.example'] } },
  });
  await expect(host.open()).rejects.toThrow('<kept>');
});
