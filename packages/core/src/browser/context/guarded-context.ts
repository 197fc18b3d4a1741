import { setTimeout as delay } from 'node:timers/promises';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import type { TabwardenError } from '../../shared/result.ts';
import type { CdpConnection } from '../cdp/connection.ts';
import type { StorageEditor, StorageEdits } from '../cdp/hooks/local-storage.ts';
import { type EgressOptions, openEgress, type RefusedRequest } from '../guard/egress.ts';
import type { Guard } from '../guard/guard.ts';
import type { Route } from '../process/remote.ts';

/** A running browser with its guard in place. */
export interface GuardedBrowser {
  browser: Browser;
  connection: CdpConnection;
  guard: Guard;
  editStorage: StorageEditor;
  /** Present when the browser is remote. */
  route: Route | undefined;
}

export interface GuardedContext {
  context: BrowserContext;
  /** The listener hears of a refusal before the browser does. */
  onRefusal(listener: (refused: RefusedRequest) => void): void;
  /** Why the proxy last refused, or could not reach, this URL's host. */
  failureOf(url: string): TabwardenError | undefined;
  /** The browser waits for the listener before it asks for a page or frame. */
  beforeDocument(listener: (url: string) => Promise<void> | undefined): void;
  /** Edits an origin's localStorage without a tab, and gives all that it then holds. */
  editStorage(origin: string, edits: StorageEdits): Promise<string[][]>;
  /** Never hangs or throws. */
  close(): Promise<void>;
}

const ANSWER_MS = 20_000;
const CLOSE_MS = 3000;

export async function openGuardedContext(
  { browser, guard, connection, route, editStorage }: GuardedBrowser,
  options: EgressOptions,
  overrides: Pick<BrowserContextOptions, 'storageState' | 'viewport'> = {},
): Promise<GuardedContext> {
  const egress = await openEgress(options, route);
  let context: BrowserContext | undefined;
  let closing: Promise<void> | undefined;
  async function tearDown(): Promise<void> {
    // Sockets first: the context would wait for its requests.
    await egress.close();
    await Promise.race([context?.close().catch(() => {}), delay(CLOSE_MS, undefined, { ref: false })]);
    guard.remove(egress);
  }
  const close = (): Promise<void> => (closing ??= tearDown());

  try {
    // A frozen browser is ended, so that the host can start another.
    const frozen = setTimeout(() => connection.close(), ANSWER_MS);
    await guard.add(egress).finally(() => clearTimeout(frozen));
    context = await browser.newContext({
      proxy: { server: egress.proxyUrl },
      viewport: { width: 1280, height: 720 },
      acceptDownloads: true,
      ...overrides,
    });
  } catch (error) {
    await close();
    throw connection.open ? error : await connection.closed;
  }
  context.once('close', close);
  return {
    context,
    onRefusal: egress.onRefusal,
    failureOf: egress.failureOf,
    beforeDocument(listener) {
      egress.beforeDocument = listener;
    },
    editStorage: (origin, edits) => editStorage(guard.contextOf(egress), origin, edits),
    close,
  };
}
