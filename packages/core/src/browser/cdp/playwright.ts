/** Playwright, on our connection to the browser. */

import type { Browser, BrowserType, CDPSession, ConnectOverCDPTransport, Frame, Page } from 'playwright-core';
import { loadUnbundled } from '../../shared/packages.ts';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { CLOSE_AGAIN_MS, CONNECT_PLAYWRIGHT_MS } from '../../shared/time-limits.ts';
import type { Attached, CdpConnection, Message } from './connection.ts';
import type { Device } from './device.ts';
import { RequestRecords } from './request-records.ts';
import { WorkerStarts } from './worker-starts.ts';

/** The browser contexts that Playwright may use. */
export interface OwnContexts {
  /** Makes the context that Playwright has asked for with this proxy, by `create`. Throws if none is expected. */
  open(proxyUrl: string | undefined, create: (proxyRules: string) => Promise<string>): Promise<string>;
  has(contextId: string): boolean;
}

export interface AttachedTarget {
  cdp: CDPSession;
  /** Also the id of its top frame. */
  targetId: string;
}

function load<Module>(id: string): Module {
  try {
    return loadUnbundled(id);
  } catch (error) {
    throw new TabwardenError(
      'browser_not_found',
      `The package playwright-core did not load (${causeOf(error)}). It cannot be bundled, so install it beside the program.`,
    );
  }
}

/** It is large, so it is loaded only once the browser has been told to start. */
export function loadChromium(): BrowserType {
  return load<{ chromium: BrowserType }>('playwright-core').chromium;
}

/** Playwright's list, by name. */
export function knownDevices(): Record<string, Omit<Device, 'name'>> {
  return load<{ devices: Record<string, Device> }>('playwright-core').devices;
}

/** Playwright and the browser hear each other unchanged, but for the four cases below, `RequestRecords` and `WorkerStarts`. */
function transportOver(connection: CdpConnection, contexts: OwnContexts): ConnectOverCDPTransport {
  /** Playwright takes one proxy for all schemes, where the guard needs another for WebSockets. */
  async function createContext({ method = '', params = {} }: Message): Promise<object> {
    const create = async (proxyServer: string): Promise<string> => {
      const guarded = { ...params, proxyServer, proxyBypassList: '<-loopback>' };
      return (await connection.call<{ browserContextId: string }>(method, guarded)).browserContextId;
    };
    return { browserContextId: await contexts.open(Reflect.get(params, 'proxyServer'), create) };
  }

  /** In a shared browser, Playwright would adopt other people's tabs and dismiss their dialogs. */
  function letsGoAsForeign({ method, params, sessionId: parent }: Message): boolean {
    if (method !== 'Target.attachedToTarget' || parent) return false;
    const { sessionId, targetInfo } = params as Attached;
    if (!targetInfo.browserContextId || contexts.has(targetInfo.browserContextId)) return false;
    connection.tell('Runtime.runIfWaitingForDebugger', {}, sessionId);
    connection.tell('Target.detachFromTarget', { sessionId });
    return true;
  }

  /** Chromium forgets that a tab is to close if a navigation commits at that moment. Once it has gone, the call fails. */
  function closeAgain(tab: object): void {
    const close = (): Promise<void> =>
      connection.call('Target.closeTarget', tab).then(
        () => closeAgain(tab),
        () => {},
      );
    setTimeout(close, CLOSE_AGAIN_MS).unref();
  }

  const records = new RequestRecords(connection);
  const workerStarts = new WorkerStarts(connection);
  const transport: ConnectOverCDPTransport = {
    send(message: Message) {
      const { id, sessionId, method, params = {} } = message;
      const answer = (reply: Promise<object>): void =>
        void reply.then(
          (result) => transport.onmessage?.({ id, sessionId, result }),
          (error) => transport.onmessage?.({ id, sessionId, error: { message: causeOf(error) } }),
        );
      if (method === 'Target.createBrowserContext') return answer(createContext(message));
      if (method === 'Browser.getVersion') return answer(connection.version());
      if (method === 'Target.closeTarget') closeAgain(params);
      if (workerStarts.holds(message)) return;
      const command = records.limit(message);
      if (command) connection.relay(command);
      else answer(Promise.resolve({}));
    },
    close: () => void connection.close(),
  };
  connection.onRelayed(
    (message) => letsGoAsForeign(message) || records.withholds(message) || transport.onmessage?.(message),
  );
  connection.ended.addEventListener('abort', () => transport.onclose?.(connection.reason?.message));
  return transport;
}

/** Its downloads wait in `artifactsDir`. */
export function connectPlaywright(
  connection: CdpConnection,
  contexts: OwnContexts,
  artifactsDir: string,
): Promise<Browser> {
  const options = { artifactsDir, noDefaults: true, timeout: CONNECT_PLAYWRIGHT_MS };
  return loadChromium().connectOverCDP(transportOver(connection, contexts), options);
}

/** A session of our own on a page, or on one of its frames that lives in another process. */
export async function attachTo(page: Page, frame?: Frame): Promise<AttachedTarget> {
  const cdp = await page.context().newCDPSession(frame ?? page);
  return { cdp, targetId: (await cdp.send('Target.getTargetInfo')).targetInfo.targetId };
}

/** The browser's code for a failed `page.goto`, which Playwright gives only inside its message. */
export function netErrorOf(error: unknown): string | undefined {
  return /net::(ERR_\w+)/.exec(causeOf(error))?.[1];
}

export function playwrightVersion(): string {
  return load<{ version: string }>('playwright-core/package.json').version;
}

/** Why a Playwright server turned a connection down, which Playwright gives only inside its message. */
export function serverRefusalOf(error: unknown): { version?: string; noBrowser?: true; hostName?: true } {
  const text = String(error);
  if (/\b428 Precondition|version mismatch/i.test(text))
    return { version: /server version: v([\d.]+)/.exec(text)?.[1] ?? 'unknown' };
  if (/Executable doesn't exist/.test(text)) return { noBrowser: true };
  return /\b403 Forbidden/.test(text) ? { hostName: true } : {};
}
