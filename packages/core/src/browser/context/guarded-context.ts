import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import type { Settings } from '../../config/settings.ts';
import { TabwardenError } from '../../shared/result.ts';
import { CLOSE_CONTEXT_MS, OPEN_CONTEXT_MS } from '../../shared/time-limits.ts';
import { abortable, within } from '../../shared/waiting.ts';
import type { Platform } from '../../system/platform.ts';
import type { CdpConnection } from '../cdp/connection.ts';
import { type Databases, databasesIn } from '../cdp/databases.ts';
import { type Fetcher, fetcherIn } from '../cdp/fetcher.ts';
import type { FrameOwner } from '../cdp/frame-owners.ts';
import type { HiddenPages, StorageEdits } from '../cdp/hidden-page.ts';
import type { Initiators } from '../cdp/initiators.ts';
import type { Interception, Interceptor } from '../cdp/interception.ts';
import { type Egress, type EgressOptions, openEgress } from '../guard/egress.ts';
import type { Guard } from '../guard/guard.ts';
import type { Gate, Supervisor } from '../guard/screening.ts';
import type { Route } from '../process/remote.ts';
import { HttpAuth } from './http-auth.ts';
import type { PostedDocuments } from './posted.ts';
import type { Watchdog } from './watchdog.ts';

/** A running browser with its guard in place. */
export interface GuardedBrowser {
  browser: Browser;
  connection: CdpConnection;
  guard: Guard;
  watchdog: Watchdog;
  settings: Settings;
  interception: Interception;
  hiddenPages: HiddenPages;
  initiators: Initiators;
  posted: PostedDocuments;
  /** Present when the browser is remote. */
  route: Route | undefined;
}

export interface GuardedContext {
  context: BrowserContext;
  /** The system that the browser runs on, which may be another than ours. */
  platform: Platform;
  /** Unlike the context's own, it fails if the context or the browser goes meanwhile. */
  newPage(): Promise<Page>;
  /** Resolves once the browser has proved to be well, or has been ended as frozen. */
  verdict(): Promise<void>;
  /** The listener hears once that the context is gone, and why if the whole browser is. */
  onClose(listener: (reason: Error | undefined) => void): void;
  /** The listener hears of a refusal before the browser does. */
  onRefusal: Egress['onRefusal'];
  /** Without one, nothing is recorded, and a request that a rule asks about is denied. */
  supervise(supervisor: Supervisor): void;
  /** Resolves when the gate is in force, which it stays until `until` aborts. Add it again once it watches more. */
  addGate(gate: Gate, until?: AbortSignal): Promise<void>;
  /** The same for an interceptor, which sees this context's requests once the guard has passed them. */
  intercept(interceptor: Interceptor, until?: AbortSignal): Promise<void>;
  ownerOf(frameId: string): FrameOwner | undefined;
  /** The web page that a tab shows, or else the last that it or its opener showed. */
  pageAt(frameId: string): string;
  /** From now on, a password of `httpAuth` is given only to the origins that pass the test. */
  limitHttpAuth(mayGet: (origin: string) => boolean): void;
  /** Why the proxy last refused, or could not reach, this URL's host; or that the page refused our password. */
  failureOf(url: string): TabwardenError | undefined;
  /** The browser waits for the listener before it asks for a page or frame. */
  beforeDocument(listener: (url: string) => Promise<void> | undefined): void;
  /** Edits an origin's localStorage without a tab, and gives all that it then holds. */
  editStorage(origin: string, edits: StorageEdits): Promise<string[][]>;
  openFetcher(origin: string): Promise<Fetcher>;
  databases: Databases;
  initiators: Initiators;
  posted: PostedDocuments;
  /** Never hangs or throws. */
  close(): Promise<void>;
}

export async function openGuardedContext(
  {
    browser,
    guard,
    watchdog,
    connection,
    route,
    interception,
    hiddenPages,
    initiators,
    posted,
    settings,
  }: GuardedBrowser,
  options: EgressOptions,
  overrides: Pick<BrowserContextOptions, 'viewport'> = {},
): Promise<GuardedContext> {
  const egress = await openEgress(options, route);
  const httpAuth = settings.httpAuth.length > 0 ? new HttpAuth(settings) : undefined;
  let context: BrowserContext | undefined;
  let closing: Promise<void> | undefined;
  const life = new AbortController();
  async function tearDown(): Promise<void> {
    life.abort(
      connection.reason ?? new TabwardenError('browser_crashed', 'The tabs were closed. Try again.'),
    );
    // Sockets first: the context would wait for its requests.
    await egress.close();
    if (context) await within(connection.whileOpen(context.close()), CLOSE_CONTEXT_MS, null).catch(() => {});
    guard.remove(egress);
    interception.update().catch(() => {});
  }
  const close = (): Promise<void> => (closing ??= tearDown());

  function intercept(inner: Interceptor, until = life.signal): Promise<void> {
    const isOwn = ({ frameId }: { frameId: string }): boolean =>
      guard.frames.of(frameId)?.contextId === guard.contextOf(egress);
    const own: Interceptor = {
      pauses: inner.pauses,
      onRequest: (paused) => (isOwn(paused) ? inner.onRequest?.(paused) : undefined),
      onResponse: (paused) => (isOwn(paused) ? inner.onResponse?.(paused) : undefined),
      onChallenge: inner.onChallenge && ((asked) => (isOwn(asked) ? inner.onChallenge?.(asked) : undefined)),
    };
    return interception.add(own, until);
  }

  // A browser that answers the watchdog may still be unable to make a context. The host then starts another.
  const stuck = setTimeout(
    () =>
      connection.abandon(
        new TabwardenError('browser_crashed', 'The browser was stuck, and was ended. Try again.'),
      ),
    OPEN_CONTEXT_MS,
  );
  try {
    guard.expect(egress);
    await interception.update();
    const opening = browser.newContext({
      proxy: { server: egress.proxyUrl },
      viewport: { width: 1280, height: 720 },
      acceptDownloads: true,
      locale: settings.locale,
      timezoneId: settings.timezone,
      userAgent: settings.userAgent,
      ...overrides,
    });
    context = await connection.whileOpen(opening);
    if (httpAuth) await intercept(httpAuth);
  } catch (error) {
    await close();
    throw connection.open ? error : await connection.closed;
  } finally {
    clearTimeout(stuck);
  }
  const opened = context.once('close', close);
  // Playwright tells of a dead browser only after our own commands have failed, for what looks like another cause.
  connection.ended.addEventListener('abort', close, { signal: life.signal });
  return {
    context,
    platform: connection.platform,
    posted,
    initiators,
    intercept,
    databases: databasesIn((origin) => hiddenPages.open(guard.contextOf(egress), origin)),
    newPage: () => abortable(connection.whileOpen(opened.newPage()), life.signal),
    verdict: () => watchdog.verdict(),
    onClose: (listener) => life.signal.addEventListener('abort', () => listener(connection.reason)),
    onRefusal: egress.onRefusal,
    supervise(supervisor) {
      egress.supervisor = supervisor;
    },
    addGate(gate, until) {
      if (!egress.gates.includes(gate)) egress.gates = [gate, ...egress.gates];
      until?.addEventListener('abort', () => {
        egress.gates = egress.gates.filter((other) => other !== gate);
        interception.update().catch(() => {});
      });
      return interception.update();
    },
    ownerOf: (frameId) => guard.frames.of(frameId),
    pageAt: (frameId) => guard.frames.of(frameId)?.page.url ?? '',
    limitHttpAuth(mayGet) {
      if (httpAuth) httpAuth.mayGet = mayGet;
    },
    failureOf: (url) => egress.failureOf(url) ?? httpAuth?.failureOf(url),
    beforeDocument(listener) {
      egress.beforeDocument = listener;
    },
    editStorage: (origin, edits) => hiddenPages.editStorage(guard.contextOf(egress), origin, edits),
    async openFetcher(origin) {
      const fetcher = await fetcherIn(await hiddenPages.open(guard.contextOf(egress), origin), interception);
      // The operator is not asked about a page that is fetched on a guess.
      const asks = async (url: string): Promise<boolean> =>
        (await egress.rules?.decide({ method: 'GET', url }))?.verdict === 'ask';
      return {
        ...fetcher,
        fetch: async (url, limits) => ((await asks(url)) ? undefined : fetcher.fetch(url, limits)),
      };
    },
    close,
  };
}
