/** The two ways to speak the protocol with a browser on another machine. */
import { EventEmitter, once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { TabwardenError } from '../../shared/result.ts';
import { DETACH_MS } from '../../shared/time-limits.ts';
import { abortable, within } from '../../shared/waiting.ts';
import type { CdpTransport } from './connection.ts';
import { loadChromium } from './playwright.ts';

function lost(): TabwardenError {
  return new TabwardenError(
    'browser_crashed',
    'The connection to the remote browser was lost. The next call connects again.',
  );
}

/** Asks a browser's http address for `/json/version`, which names its socket. */
export async function askVersion(url: URL, signal: AbortSignal): Promise<IncomingMessage> {
  const version = new URL(url);
  version.pathname = `${url.pathname.replace(/\/$/, '')}/json/version`;
  // `fetch` refuses some ports, such as 6000, and cannot connect under Wine.
  const { get } = await (url.protocol === 'https:' ? import('node:https') : import('node:http'));
  const [response] = await once(get(version, { signal }), 'response');
  return response;
}

async function socketUrl(url: URL, signal: AbortSignal): Promise<string> {
  if (url.protocol.startsWith('ws')) return url.href;
  const version = await json(await askVersion(url, signal));
  return (version as { webSocketDebuggerUrl: string }).webSocketDebuggerUrl;
}

export async function overCdp(url: URL, signal: AbortSignal): Promise<CdpTransport> {
  const { WebSocket } = await import('ws');
  const socket = new WebSocket(await socketUrl(url, signal), { maxPayload: 256 * 2 ** 20 });
  const closed = new Promise<void>((resolve) => socket.on('error', () => {}).once('close', () => resolve()));
  const ended = new AbortController();
  void closed.then(() => ended.abort());
  let wire: Socket | undefined;
  socket.once('upgrade', (response) => (wire = response.socket));
  try {
    await once(socket, 'open', { signal });
    socket.send(JSON.stringify({ id: 0, method: 'Browser.getVersion' }));
    const reply = await abortable(once(socket, 'message', { signal }), ended.signal);
    if (!JSON.parse(reply[0]).result.product) throw new Error('Not CDP');
  } catch (error) {
    socket.terminate();
    throw error;
  }
  const events: CdpTransport['events'] = new EventEmitter();
  socket.on('message', (data) => events.emit('message', data.toString()));
  void closed.then(() => events.emit('close', lost()));
  let received = wire?.bytesRead;
  return {
    events,
    // A large message on a slow line holds all answers up.
    activity() {
      const before = received;
      received = wire?.bytesRead;
      return received === before ? 'unknown' : 'working';
    },
    send: (text) => socket.send(text),
    close() {
      socket.terminate();
      return closed;
    },
  };
}

/** The guard needs the DevTools protocol itself, so it is tunnelled through a session on the server's browser. */
export async function overPlaywright(
  endpoint: string,
  /** For a server that starts a browser for each client. It heeds them only with `--unsafe`. */
  args: string[],
  timeout: number,
  signal: AbortSignal,
): Promise<CdpTransport> {
  const headers = { 'x-playwright-launch-options': JSON.stringify({ args }) };
  const connecting = loadChromium().connect(endpoint, { timeout, headers });
  const browser = await abortable(connecting, signal).catch((error) => {
    connecting.then((late) => late.close()).catch(() => {});
    throw error;
  });
  const events: CdpTransport['events'] = new EventEmitter();
  const onLost = (): void => void events.emit('close', lost());
  // A frozen server never confirms it.
  const disconnect = (): Promise<void> => within(browser.close(), DETACH_MS, undefined).then(onLost, onLost);
  const open = async (): Promise<CdpTransport> => {
    const session = await browser.newBrowserCDPSession();
    // The server keeps a session after its client has left, and every new tab would wait for its answer.
    const close = (): Promise<void> =>
      within(session.detach(), DETACH_MS, undefined).then(disconnect, disconnect);
    const { targetInfo } = await session.send('Target.getTargetInfo');
    const { sessionId } = await session.send('Target.attachToTarget', {
      targetId: targetInfo.targetId,
      flatten: false,
    });
    session.on('Target.receivedMessageFromTarget', ({ message }) => events.emit('message', message));
    browser.once('disconnected', onLost);
    return {
      events,
      send: (message) => void session.send('Target.sendMessageToTarget', { sessionId, message }).catch(close),
      close,
    };
  };
  try {
    return await abortable(open(), signal);
  } catch (error) {
    await disconnect();
    throw error;
  }
}
