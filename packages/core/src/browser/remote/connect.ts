import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import type { CdpTransport } from '../cdp/connection.ts';
import { loadChromium } from '../cdp/playwright.ts';
import { type Route, routeTo } from './relay.ts';

const CONNECT_MS = 20_000;
const DETACH_MS = 3000;

/** Connects to a CDP browser or a Playwright server; their URLs look alike, so it asks. */
export async function connectBrowser(endpoint: string): Promise<{ wire: CdpTransport; route: Route }> {
  const url = new URL(endpoint);
  const signal = AbortSignal.timeout(CONNECT_MS);
  // Only the host is named: the rest of such a URL is often its password.
  const failure = (why: string): TabwardenError =>
    new TabwardenError('browser_not_found', `The browser at ${url.host} ${why}. Check --browser-endpoint.`);
  const route = await routeTo(url, signal).catch((error) => {
    throw failure(`could not be reached (${error.code})`);
  });
  const wire = await overCdp(url, signal)
    .catch(() => overPlaywright(endpoint))
    .catch((error) => {
      const cause = causeOf(error).replace(/\w+:\/\/\S+/g, url.host);
      throw failure(`answered neither as a CDP browser nor as a Playwright server with Chromium (${cause})`);
    });
  return { wire, route };
}

function lost(): TabwardenError {
  return new TabwardenError(
    'browser_crashed',
    'The connection to the remote browser was lost. The next call connects again.',
  );
}

async function socketUrl(url: URL, signal: AbortSignal): Promise<string> {
  if (url.protocol.startsWith('ws')) return url.href;
  const version = new URL(url);
  version.pathname = `${url.pathname.replace(/\/$/, '')}/json/version`;
  return (await (await fetch(version, { signal })).json()).webSocketDebuggerUrl;
}

async function overCdp(url: URL, signal: AbortSignal): Promise<CdpTransport> {
  const { WebSocket } = await import('ws');
  const socket = new WebSocket(await socketUrl(url, signal), { maxPayload: 256 * 2 ** 20 });
  const closed = new Promise<void>((resolve) => socket.on('error', () => {}).once('close', () => resolve()));
  try {
    await once(socket, 'open', { signal });
    socket.send(JSON.stringify({ id: 0, method: 'Browser.getVersion' }));
    const reply = await Promise.race([once(socket, 'message', { signal }), closed]);
    if (!JSON.parse(reply?.[0]).result.product) throw new Error('Not CDP');
  } catch (error) {
    socket.terminate();
    throw error;
  }
  const events: CdpTransport['events'] = new EventEmitter();
  socket.on('message', (data) => events.emit('message', data.toString()));
  void closed.then(() => events.emit('close', lost()));
  return {
    events,
    send: (text) => socket.send(text),
    close() {
      socket.terminate();
      return closed;
    },
  };
}

/** The guard needs the DevTools protocol itself, so it is tunnelled through a session on the server's browser. */
async function overPlaywright(endpoint: string): Promise<CdpTransport> {
  const browser = await loadChromium().connect(endpoint, { timeout: CONNECT_MS });
  const disconnect = (): Promise<void> => browser.close().catch(() => {});
  try {
    const session = await browser.newBrowserCDPSession();
    // The server keeps a session after its client has left, and every new tab would wait for its answer.
    const close = (): Promise<void> =>
      Promise.race([session.detach(), delay(DETACH_MS, undefined, { ref: false })]).then(
        disconnect,
        disconnect,
      );
    const { targetInfo } = await session.send('Target.getTargetInfo');
    const { sessionId } = await session.send('Target.attachToTarget', {
      targetId: targetInfo.targetId,
      flatten: false,
    });
    const events: CdpTransport['events'] = new EventEmitter();
    session.on('Target.receivedMessageFromTarget', ({ message }) => events.emit('message', message));
    browser.once('disconnected', () => events.emit('close', lost()));
    return {
      events,
      send: (message) => void session.send('Target.sendMessageToTarget', { sessionId, message }).catch(close),
      close,
    };
  } catch (error) {
    await disconnect();
    throw error;
  }
}
