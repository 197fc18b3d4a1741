/**
 * A test for each hook, between a real Chromium and a real Playwright. With WITHOUT_HOOKS=1 each runs in a browser
 * that lacks its hook, and must then fail.
 */
import type { Page } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { guardedHost } from '#testing/guarded-host.ts';
import { startSite } from '#testing/site.ts';
import { CdpConnection } from '../connection.ts';
import { HOOK_NAMES, type HookName } from '../hook-names.ts';
import { attachTo } from '../playwright.ts';
import { FrameOwners } from './frame-owners.ts';

interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  // biome-ignore lint/suspicious/noExplicitAny: each method has parameters of its own
  params?: any;
}

const tap = vi.hoisted(() => ({
  fromPlaywright: [] as Message[],
  toBrowser: [] as Message[],
  fromBrowser: [] as Message[],
  toPlaywright: [] as Message[],
  /** The next command that matches is acknowledged, and never reaches the browser. */
  lose: undefined as ((message: Message) => boolean) | undefined,
}));

vi.mock('../../process/launch.ts', async (original) => {
  const { launchBrowser } = await original<typeof import('../../process/launch.ts')>();
  const tapped: typeof launchBrowser = async (...args) => {
    const transport = await launchBrowser(...args);
    transport.events.on('message', (text) => tap.fromBrowser.push(JSON.parse(text)));
    const send = (text: string) => {
      const message: Message = JSON.parse(text);
      tap.toBrowser.push(message);
      if (!tap.lose?.(message)) return transport.send(text);
      tap.lose = undefined;
      transport.events.emit('message', JSON.stringify({ id: message.id, result: {} }));
    };
    return { ...transport, send };
  };
  return { launchBrowser: tapped };
});

const WITHOUT_HOOKS = Boolean(process.env.WITHOUT_HOOKS);
const SOON = { timeout: 15_000, interval: 10 };

let connection: CdpConnection;
let installed: HookName[] = [];
let omitted: string | undefined;

function tapPlaywright({ forPlaywright }: CdpConnection) {
  const { send } = forPlaywright;
  let deliver: typeof forPlaywright.onmessage;
  forPlaywright.send = (message) => {
    tap.fromPlaywright.push(message);
    send(message);
  };
  Object.defineProperty(forPlaywright, 'onmessage', {
    set: (listener) => {
      deliver = listener;
    },
    get: () => (message: Message) => {
      tap.toPlaywright.push(message);
      deliver?.(message);
    },
  });
}

for (const kind of ['watch', 'standIn'] as const) {
  const install = CdpConnection.prototype[kind];
  CdpConnection.prototype[kind] = function (
    this: CdpConnection,
    name: HookName,
    method: string,
    hook: never,
  ) {
    if (this !== connection) {
      connection = this;
      installed = [];
      tapPlaywright(this);
    }
    installed.push(name);
    if (name !== omitted) install.call(this, name, method, hook);
  };
}
const ownerLookups = vi.spyOn(FrameOwners.prototype, 'of');

const site = await startSite({
  '*': '<title>Home</title>',
  '/nothing': (_, reply) => reply.writeHead(204).end(),
});
const resources = await startSite();
const crossSite = resources.origin.replace('127.0.0.1', 'localhost');
const outside = await startSite({ '*': 'outside' });
const host = guardedHost({
  allowHosts: [site.origin],
  allowResourceHosts: [resources.origin, crossSite],
  rules: [`ask POST ${site.origin}/held`],
});

beforeEach(() => {
  for (const list of [tap.fromPlaywright, tap.toBrowser, tap.fromBrowser, tap.toPlaywright]) list.length = 0;
  for (const { requests } of [site, outside]) requests.length = 0;
});
afterAll(() => Promise.all([host.close(), site.close(), resources.close(), outside.close()]));

const among = (messages: Message[], method: string, sessionId?: string) =>
  messages.filter((message) => message.method === method && (!sessionId || message.sessionId === sessionId));

const HELD = `void fetch('/held', { method: 'POST', keepalive: true, signal: (window.stop_ = new AbortController()).signal })`;

/** Has `send` make a request that is then held for good, and `end` take its page away or call it off. */
async function expectEnd(send: (page: Page) => Promise<unknown>, end: (page: Page) => Promise<unknown>) {
  const { page, supervise } = await open();
  const seen: string[] = [];
  supervise({
    admit: (_, __, unwanted) =>
      new Promise((resolve) => {
        seen.push('held');
        unwanted().addEventListener('abort', () => resolve(void seen.push('ended')));
      }),
  });
  await send(page);
  await expect.poll(() => seen, SOON).toEqual(['held']);
  await end(page);
  await expect.poll(() => seen, SOON).toEqual(['held', 'ended']);
}

/** The events of requests come only to a session that asks for them, as a tab's does. */
async function withRequestEvents(page: Page) {
  await (await page.context().newCDPSession(page)).send('Network.enable');
  return page;
}

/** A tab at the site, and the ids under which Playwright drives it. */
async function open(readOnly = false) {
  const tab = await host.open(readOnly);
  onTestFinished(tab.close);
  await tab.page.goto(site.origin);
  const { sessionId, params } = among(tap.fromPlaywright, 'Page.navigate').at(-1) as Message;
  return { ...tab, sessionId: sessionId as string, targetId: params.frameId as string };
}

/** A session such as a tab of ours has, beside Playwright's. */
async function ownSession(page: Page) {
  const cdp = await page.context().newCDPSession(page);
  await Promise.all([cdp.send('Page.enable'), cdp.send('Runtime.enable'), cdp.send('Network.enable')]);
  return { cdp, sessionId: among(tap.fromPlaywright, 'Network.enable').at(-1)?.sessionId as string };
}

const post = (from: Pick<Page, 'evaluate'>) =>
  from.evaluate(`fetch('/write', { method: 'POST' }).then(() => 'sent', () => 'refused')`);

/** Runs `script`, which makes the browser send `event` on both sessions. Only ours may hear of it. */
async function expectMuted(event: string, script: string) {
  const { page, sessionId } = await open();
  const own = await ownSession(page);
  await page.evaluate(script);
  await expect.poll(() => among(tap.fromBrowser, event, sessionId), SOON).not.toEqual([]);
  await expect.poll(() => among(tap.toPlaywright, event, own.sessionId), SOON).not.toEqual([]);
  // Messages keep their order, so by its answer the event has been passed on or withheld.
  await page.evaluate('0');
  expect(among(tap.toPlaywright, event, sessionId)).toEqual([]);
  return page;
}

/** Has Playwright restore and read an origin's localStorage, which it does in a page that it supplies itself. */
async function throughStoragePage(origin: string) {
  const origins = [{ origin, localStorage: [{ name: 'token', value: 'kept' }] }];
  const guarded = await host.openContext({ readOnly: false, storageState: { cookies: [], origins } });
  onTestFinished(guarded.close);
  const refusals: unknown[] = [];
  guarded.onRefusal((refused) => refusals.push(refused));
  expect((await guarded.context.storageState()).origins).toEqual(origins);
  expect(refusals).toEqual([]);
}

/** A tab that stands still in time, and counts how often its record of requests was dropped. */
async function requesting() {
  const { page } = await open();
  const { cdp, sessionId } = await ownSession(page);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
  onTestFinished(() => clock.mockRestore());
  site.routes['/cached'] = (_, reply) =>
    reply.writeHead(200, { 'cache-control': 'max-age=600' }).end('cached');
  const request = async (count: number) => {
    // Playwright calls into the page on its own session, so this is no use of ours.
    await page.evaluate((count) => {
      for (let sent = 0; sent < count; sent++) {
        const request = new XMLHttpRequest();
        request.open('GET', '/cached', false);
        request.send();
      }
    }, count);
    // Its answer comes after the events of those requests.
    await cdp.send('Runtime.evaluate', { expression: '0' });
  };
  return { cdp, clock, request, drops: () => among(tap.toBrowser, 'Network.disable', sessionId).length };
}

const TESTS: Record<HookName, [claim: string, check: () => Promise<unknown>]> = {
  'forget-detached-sessions': [
    "what is kept for a tab's session goes with the tab",
    async () => {
      const { page, sessionId } = await open();
      const states = connection.perSession().set(sessionId, 'closing').set('another', 'open');
      await page.close();
      expect([...states.values()]).toEqual(['open']);
    },
  ],
  'own-targets': [
    "a tab's write is judged by the rules of its own context",
    async () => {
      const [writing, reading] = [await open(), await open(true)];
      expect([await post(writing.page), await post(reading.page)]).toEqual(['sent', 'refused']);
      expect([writing.refusals, reading.refusals]).toMatchObject([[], [{ error: 'read_only' }]]);
    },
  ],
  'own-frames': [
    "a frame that shares its tab's process belongs to the tab's context",
    async () => {
      site.routes['/framing'] = '<iframe src="/framed"></iframe>';
      const [{ page }] = [await open(), await open(true)];
      await page.goto(`${site.origin}/framing`);
      expect(await post(page.frames()[1] as never)).toBe('sent');
    },
  ],
  'release-targets': [
    "a closed tab's session is forgotten, and its owner remembered for late beacons",
    async () => {
      const { page, sessionId, targetId } = await open();
      const owners = ownerLookups.mock.contexts.at(-1) as FrameOwners;
      const owner = owners.ofSession(sessionId);
      expect(owner).toMatchObject({ tab: true });
      await page.close();
      expect([owners.ofSession(sessionId), owners.of(targetId)]).toEqual([undefined, owner]);
    },
  ],
  'proxy-contexts': [
    'a context gets a proxy for each scheme, and none is made outside the guard',
    async () => {
      const { page, context, refusals } = await open(true);
      await page.evaluate(
        `new Promise((end) => new WebSocket('ws://' + location.host).onclose = () => end())`,
      );
      expect(refusals).toMatchObject([{ error: 'read_only', url: `${site.origin.replace('http', 'ws')}/` }]);
      await expect(context.browser()?.newContext()).rejects.toThrow('outside the guard');
    },
  ],
  'skip-foreign-targets': [
    "Playwright does not adopt another's tab, which is let go",
    async () => {
      const { context } = await open();
      const foreign = await connection.call('Target.createBrowserContext');
      onTestFinished(async () => void (await connection.call('Target.disposeBrowserContext', foreign)));
      const { targetId } = await connection.call<{ targetId: string }>('Target.createTarget', {
        url: 'about:blank',
        ...foreign,
      });
      const detached = () => among(tap.fromBrowser, 'Target.detachedFromTarget').map(({ params }) => params);
      await expect.poll(detached, SOON).toContainEqual(expect.objectContaining({ targetId }));
      const { sessionId } = detached().find((target) => target.targetId === targetId);
      expect(tap.fromPlaywright.filter((message) => message.sessionId === sessionId)).toEqual([]);
      expect(
        context
          .browser()
          ?.contexts()
          .flatMap((each) => each.pages()),
      ).toHaveLength(1);
    },
  ],
  'judge-requests': [
    "the guard answers the browser's paused requests, and leaves Playwright its own",
    async () => {
      const { page, refusals } = await open();
      await expect(page.goto(outside.origin)).rejects.toThrow('ERR_ABORTED');
      expect(refusals).toMatchObject([{ error: 'host_not_allowed', visit: true }]);
      expect(among(tap.toPlaywright, 'Fetch.requestPaused')).toEqual([]);
      await page.route('**/routed', (route) => route.fulfill({ body: 'by Playwright' }));
      expect(await page.evaluate(`fetch('/routed').then((reply) => reply.text())`)).toBe('by Playwright');
    },
  ],
  'note-request-documents': [
    'a held request ends with its document, however soon that is left',
    () => {
      // Its age would tell otherwise.
      const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
      onTestFinished(() => clock.mockRestore());
      return expectEnd(
        async (page) => (await withRequestEvents(page)).evaluate(`navigator.sendBeacon('/held')`),
        (page) => page.reload(),
      );
    },
  ],
  'end-cancelled-requests': [
    'a held request ends when its page calls it off',
    () =>
      expectEnd(
        async (page) => (await withRequestEvents(page)).evaluate(HELD),
        (page) => page.evaluate('stop_.abort()'),
      ),
  ],
  'end-requests-of-left-pages': [
    'a held request that would outlive its page ends with it',
    () =>
      expectEnd(
        (page) => page.evaluate(HELD),
        (page) => page.waitForTimeout(250).then(() => page.reload()),
      ),
  ],
  'end-requests-of-removed-frames': [
    'and with its frame',
    () =>
      expectEnd(
        (page) =>
          page.evaluate(
            (html) => (document.body.innerHTML = html),
            `<iframe srcdoc="<script>${HELD}</script>"></iframe>`,
          ),
        (page) => page.evaluate('frames[0].frameElement.remove()'),
      ),
  ],
  'end-requests-of-closed-tabs': [
    'and with its tab',
    () =>
      expectEnd(
        (page) => page.evaluate(HELD),
        (page) => page.close(),
      ),
  ],
  'note-supplied-pages': [
    "Playwright's storage page may be at an origin that cannot be visited",
    async () => {
      await throughStoragePage(outside.origin);
      expect(among(tap.fromPlaywright, 'Fetch.fulfillRequest')).not.toEqual([]);
      expect(outside.requests).toEqual([]);
    },
  ],
  'judge-arrivals': [
    'a tab that arrives at a resource host without a request is emptied',
    async () => {
      resources.routes['/worker.js'] = (_, reply) =>
        reply
          .writeHead(200, { 'content-type': 'text/javascript' })
          .end(`onfetch = (event) => event.respondWith(new Response('offline'))`);
      resources.routes['/installer'] = `<script>navigator.serviceWorker.register('/worker.js');
        navigator.serviceWorker.ready.then(() => parent.postMessage('ready', '*'))</script>`;
      site.routes['/installing'] =
        `<script>onmessage = () => location = '${resources.origin}/offline'</script>
        <iframe src="${resources.origin}/installer"></iframe>`;
      const { page, refusals } = await open();
      await page.goto(`${site.origin}/installing`, { waitUntil: 'commit' });
      await expect.poll(() => page.url(), SOON).toBe('about:blank');
      expect(refusals).toMatchObject([{ url: `${resources.origin}/offline`, visit: true }]);
    },
  ],
  'repeat-close': [
    'a tab closes although the browser forgets that it was asked to',
    async () => {
      const { page, targetId } = await open();
      tap.lose = ({ method, params }) => method === 'Target.closeTarget' && params.targetId === targetId;
      void page.close();
      await expect.poll(() => page.isClosed(), SOON).toBe(true);
      expect(tap.lose).toBeUndefined();
    },
  ],
  'note-playwright-sessions': [
    "Playwright asks for the log before the events that we withhold, on a tab's session and a frame's",
    async () => {
      site.routes['/crossing'] = `<iframe src="${crossSite}/framed"></iframe>`;
      await (await open()).page.goto(`${site.origin}/crossing`);
      const asked = new Map<string | undefined, string[]>();
      for (const { sessionId, method = '' } of tap.fromPlaywright) {
        if (/^(Log|Runtime|Network)\.enable$/.test(method))
          asked.set(sessionId, [...(asked.get(sessionId) ?? []), method]);
      }
      expect([...asked.values()].map(([first]) => first)).toEqual(['Log.enable', 'Log.enable']);
      expect(among(tap.toBrowser, 'Log.enable')).toEqual([]);
    },
  ],
  'withhold-network-events': [
    'Playwright hears of no request, and our session does, with small bodies only',
    async () => {
      const { page, sessionId } = await open();
      const own = await ownSession(page);
      await page.goto(`${site.origin}/next`);
      expect(among(tap.fromPlaywright, 'Network.enable', sessionId)).toHaveLength(1);
      expect(await page.requests()).toEqual([]);
      expect(among(tap.toPlaywright, 'Network.requestWillBeSent', own.sessionId)).not.toEqual([]);
      expect(among(tap.toBrowser, 'Network.enable')).toMatchObject([
        { params: { maxResourceBufferSize: 64_000 } },
      ]);
    },
  ],
  'mute-console': [
    'Playwright keeps no console line',
    async () => {
      const page = await expectMuted('Runtime.consoleAPICalled', 'console.log({ held: true })');
      expect(await page.consoleMessages()).toEqual([]);
    },
  ],
  'mute-exceptions': [
    'Playwright keeps no uncaught error',
    async () => {
      const page = await expectMuted('Runtime.exceptionThrown', `setTimeout(() => { throw new Error('x') })`);
      expect(await page.pageErrors()).toEqual([]);
    },
  ],
  'mute-requested-navigations': [
    'Playwright does not wait for a navigation that is called off',
    async () => {
      const page = await expectMuted('Page.frameRequestedNavigation', `location = '/nothing'`);
      expect(await page.locator('title').textContent()).toBe('Home');
    },
  ],
  'enable-network-for-interception': [
    "Playwright's interception gets the events of requests, although we withhold them otherwise",
    async () => {
      await throughStoragePage(site.origin);
      const [{ sessionId } = {}] = among(tap.fromPlaywright, 'Fetch.enable');
      expect(among(tap.toPlaywright, 'Network.requestWillBeSent', sessionId)).not.toEqual([]);
      expect(site.requests).toEqual([]);
    },
  ],
  'forget-requests': [
    "an idle page's record of requests is dropped after a thousand",
    async () => {
      const { request, drops } = await requesting();
      await request(900);
      expect(drops()).toBe(0);
      await request(100);
      expect(drops()).toBe(1);
    },
  ],
  'note-script-calls': [
    'the record is not dropped while an action may be waiting for a request',
    async () => {
      const { cdp, clock, request, drops } = await requesting();
      const { objectId } = (await cdp.send('Runtime.evaluate', { expression: 'window' })).result;
      await cdp.send('Runtime.callFunctionOn', { objectId, functionDeclaration: '() => {}' });
      await request(1000);
      expect(drops()).toBe(0);
      clock.mockReturnValue(Date.now() + 60_000);
      await request(1);
      expect(drops()).toBe(1);
    },
  ],
  'find-own-sessions': [
    'the commands of our own session do not pass Playwright, and fail once the tab has closed',
    async () => {
      const { page } = await open();
      const { cdp } = await attachTo(page);
      expect((await cdp.send('Runtime.evaluate', { expression: '6 * 7' })).result.value).toBe(42);
      expect(
        among(tap.fromPlaywright, 'Runtime.evaluate').map(({ params }) => params.expression),
      ).not.toContain('6 * 7');
      const never = cdp.send('Runtime.evaluate', { expression: 'new Promise(() => {})', awaitPromise: true });
      await Promise.all([expect(never).rejects.toThrow(), page.close()]);
    },
  ],
  'hide-storage-page': [
    'Playwright does not hear of our session on the hidden page',
    async () => {
      const { editStorage } = await open();
      expect(await editStorage(site.origin, [['token', 'new']])).toEqual([['token', 'new']]);
      const [{ sessionId } = {}] = among(tap.toBrowser, 'Fetch.fulfillRequest');
      const announced = (messages: Message[]) =>
        among(messages, 'Target.attachedToTarget').some(({ params }) => params.sessionId === sessionId);
      expect([announced(tap.fromBrowser), announced(tap.toPlaywright)]).toEqual([true, false]);
    },
  ],
  'supply-storage-page': [
    "an origin's localStorage is edited without a request to it",
    async () => {
      const { editStorage, page } = await open();
      await editStorage(site.origin, [['token', 'new']]);
      await expect.poll(() => page.evaluate('localStorage.token'), SOON).toBe('new');
      expect(site.requests.filter(({ url }) => url === '/')).toHaveLength(1);
    },
  ],
  'tap-responses': [
    'a listener hears of a response, which then goes on to the page',
    async () => {
      const guarded = await open();
      const heard: string[] = [];
      await guarded.tap({ onResponse: ({ url, status }) => heard.push(`${url} ${status}`) });
      await guarded.page.goto(`${site.origin}/tapped`, SOON);
      expect(heard).toContain(`${site.origin}/tapped 200`);
    },
  ],
  'answer-challenges': [
    'a challenge that nobody has a password for is declined, and opens no dialog',
    async () => {
      vi.stubEnv('STAGING_PASSWORD', 'unused');
      const httpAuth = [{ hosts: ['staging.example'], username: 'ann', env: 'STAGING_PASSWORD' }];
      const own = guardedHost({ allowHosts: [site.origin], httpAuth });
      onTestFinished(own.close);
      site.routes['/locked'] = (_, reply) =>
        reply.writeHead(401, { 'www-authenticate': 'Basic' }).end('Locked');
      const { page } = await own.open();
      await page.goto(`${site.origin}/locked`, SOON);
      expect(await page.textContent('body')).toBe('Locked');
    },
  ],
};

test('every hook has a name of its own, and a test', async () => {
  await open();
  expect(installed.toSorted()).toEqual(HOOK_NAMES.toSorted());
  expect(Object.keys(TESTS).sort()).toEqual(HOOK_NAMES.toSorted());
});

for (const [name, [claim, check]] of Object.entries(TESTS)) {
  test(`${name}: ${claim}`, { fails: WITHOUT_HOOKS }, async () => {
    if (WITHOUT_HOOKS) {
      omitted = name;
      await host.close();
    }
    await check();
  });
}
