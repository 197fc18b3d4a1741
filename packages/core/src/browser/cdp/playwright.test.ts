import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { guardedHost } from '#testing/guarded-host.ts';
import { resolveSettings } from '../../config/settings.ts';
import { launchBrowser } from '../process/launch.ts';
import { KEPT_BODIES } from './answers.ts';
import { CdpConnection } from './connection.ts';
import { connectPlaywright } from './playwright.ts';
import { followWorkers } from './workers.ts';

const browser = useBrowser();
const SOON = { timeout: 15_000, interval: 10 };

/** Playwright on a browser of its own. The first command whose method is in `lost` is acknowledged, and not sent. */
async function connect(lost = new Set()) {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  const pipe = await launchBrowser(resolveSettings(), folder);
  onTestFinished(() => pipe.close().then(() => rmSync(folder, { recursive: true, maxRetries: 5 })));
  const sent = [];
  const connection = new CdpConnection({
    ...pipe,
    send(text) {
      const { id, method } = JSON.parse(text);
      sent.push(method);
      if (lost.delete(method)) pipe.events.emit('message', JSON.stringify({ id, result: {} }));
      else pipe.send(text);
    },
  });
  const own = [];
  const contexts = {
    open: async (_, create) => own[own.push(await create('direct://')) - 1],
    has: (id) => own.includes(id),
  };
  const playwright = await connectPlaywright(connection, contexts, folder);
  return { sent, connection, playwright, page: await (await playwright.newContext()).newPage() };
}

test("Playwright does not adopt another's tab, which is let go", async () => {
  const { connection, playwright, page } = await connect();
  const detached = [];
  connection.on('Target.detachedFromTarget', ({ targetId }) => detached.push(targetId));
  const foreign = await connection.call('Target.createBrowserContext');
  const { targetId } = await connection.call('Target.createTarget', { url: 'about:blank', ...foreign });
  await expect.poll(() => detached, SOON).toContain(targetId);
  expect(playwright.contexts().flatMap((context) => context.pages())).toEqual([page]);
});

test('a tab closes although the browser forgets that it was asked to', async () => {
  const lost = new Set(['Target.closeTarget']);
  const { page } = await connect(lost);
  void page.close();
  await expect.poll(() => page.isClosed(), SOON).toBe(true);
  expect(lost.size).toBe(0);
});

describe('a new worker', () => {
  const script = (code) => (_, reply) => void reply.setHeader('content-type', 'text/javascript').end(code);
  async function visit() {
    const { page } = await connect();
    browser.site.routes['/'] = '<p>Workers';
    browser.site.routes['/worker.js'] = script("fetch('/first').then(() => postMessage('sent'))");
    await page.goto(browser.site.origin);
    const run = () =>
      page.evaluate("new Promise((done) => (new Worker('/worker.js').onmessage = ({ data }) => done(data)))");
    return { page, run };
  }

  test('waits for a slow follower, which sees its first request', async () => {
    const { page, run } = await visit();
    const cdp = await page.context().newCDPSession(page);
    const send = cdp.send.bind(cdp);
    cdp.send = async (method, params) => {
      if (method === 'Target.sendMessageToTarget') await delay(500);
      return send(method, params);
    };
    const seen = [];
    followWorkers(cdp, (worker) => {
      worker.on('Network.requestWillBeSent', ({ request }) => seen.push(request.url));
      worker.send('Network.enable').catch(() => {});
    });
    await cdp.send('Target.getTargetInfo');
    await run();
    await expect.poll(() => seen, SOON).toContain(`${browser.site.origin}/first`);
  });

  test('starts when nobody follows it', async () => {
    expect(await (await visit()).run()).toBe('sent');
  });
});

test("a page's records of requests are dropped after a thousand, but not on a session that is in use", async () => {
  const { sent, page } = await connect();
  browser.site.routes['/cached'] = (_, reply) =>
    reply.writeHead(200, { 'cache-control': 'max-age=600' }).end('cached');
  await page.goto(`${browser.site.origin}/cached`);
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Network.enable', KEPT_BODIES);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
  onTestFinished(() => clock.mockRestore());
  async function dropsAfter(count) {
    const expression = `for (let at = 0; at < ${count}; at++) {
      const request = new XMLHttpRequest();
      request.open('GET', '/cached', false);
      request.send();
    }`;
    await cdp.send('Runtime.evaluate', { expression });
    // Its answer comes after the events of those requests.
    await cdp.send('Runtime.evaluate', { expression: '0' });
    return sent.filter((method) => method === 'Network.disable').length;
  }
  const { objectId } = (await cdp.send('Runtime.evaluate', { expression: 'window' })).result;
  await cdp.send('Runtime.callFunctionOn', { objectId, functionDeclaration: '() => {}' });
  expect(await dropsAfter(1000)).toBe(0);
  clock.mockReturnValue(Date.now() + 60_000);
  expect(await dropsAfter(1)).toBe(1);
  expect(await dropsAfter(900)).toBe(1);
});

test('Playwright keeps no request of the navigations of a tab or its frames', async () => {
  const { site, other } = browser;
  site.routes['/framing'] = `<iframe src="${other.origin}/framed"></iframe>`;
  other.routes['/framed'] = '<p>Framed';
  const host = guardedHost({ allowHosts: [site.origin, other.origin] });
  onTestFinished(host.close);
  const { page } = await host.open();
  for (const visit of [1, 2, 3]) await page.goto(`${site.origin}/framing?${visit}`);
  expect(await page.frames()[1]?.textContent('p')).toBe('Framed');
  expect(await page.requests()).toEqual([]);
});

test.each([
  ['is refused', 'http://localhost:1/'],
  ['has no content', '/nothing'],
  ['becomes a download', '/file'],
])('a screenshot does not wait for a navigation that %s', async (_, href) => {
  const page = await browser.open(`<title>Stays</title><a href="${href}">Leave</a>`, {
    '/nothing': (_, response) => response.writeHead(204).end(),
    '/file': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('file'),
  });
  await browser.call('click', { ref: page.ref('Leave') });
  expect(await browser.call('screenshot')).toMatchObject({ ok: true, images: [{ mimeType: 'image/png' }] });
  expect(await browser.value('document.title')).toContain('Stays');
});
