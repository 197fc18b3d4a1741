import { setMaxListeners } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import {
  type Dial,
  type EgressProxy,
  type Policy,
  type ProxyOptions,
  type RequestRules,
  startProxy,
} from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import { type ErrorCode, TabwardenError } from '../../shared/result.ts';
import type { Route } from '../process/remote.ts';
import { type Listening, listen } from './listen.ts';
import { closeToPages } from './own-ports.ts';
import { type Checkpoint, type RefusedRequest, screenSocket } from './screening.ts';
import { startSocketGate } from './socket-gate.ts';

export type { RefusedRequest };

/** One context's way out to the network, and the record of what did not get out. */
export interface Egress extends Checkpoint, Pick<EgressProxy, 'sendOnce'> {
  proxyUrl: string;
  /** In the syntax of Chromium's --proxy-server. */
  proxyRules: string;
  onRefusal(listener: Checkpoint['report']): void;
  failureOf(url: string): TabwardenError | undefined;
  /** A new attempt must not be blamed on an old failure. */
  forgetFailure(url: string): void;
  /** An allowed request for a document waits for this. */
  beforeDocument?(url: string): Promise<void> | undefined;
  close(): Promise<void>;
}

export interface EgressOptions {
  policy: Policy;
  onTunnel?: ProxyOptions['onTunnel'];
  dial?: Dial;
  upstream?: ProxyOptions['upstream'];
  rules?: RequestRules;
  /** Then WebSockets are looked at also without rules, for who opens them. */
  mayOpenLoopback?: boolean;
}

/** Offers a loopback port to the remote browser's machine, and to no other. */
export function startRelay(port: number, { here, there }: Route): Promise<Listening> {
  const server = createServer({ noDelay: true }, (socket) => {
    if (socket.remoteAddress !== there) socket.destroy();
    else pipeline(socket, connect({ host: '127.0.0.1', port, noDelay: true }), socket, () => {});
  });
  return listen(server, here);
}

export async function openEgress(options: EgressOptions, route: Route | undefined): Promise<Egress> {
  const { policy, dial, upstream, rules } = options;
  const listeners: Checkpoint['report'][] = [];
  const report: Checkpoint['report'] = (refused, outgoing) => {
    for (const listener of listeners) listener(refused, outgoing);
  };
  const life = new AbortController();
  setMaxListeners(0, life.signal);
  const failures = new LRUCache<string, TabwardenError>({ max: 200 });
  const fail = (url: string, code: ErrorCode, message: string): void =>
    void failures.set(endpointOf(url), new TabwardenError(code, message));

  const proxy = await startProxy({
    policy: {
      ...policy,
      checkUrl: (url, ...rest) =>
        egress.gates.map((gate) => gate.checkConnection?.(url)).find(Boolean) ??
        policy.checkUrl(url, ...rest),
    },
    dial,
    upstream,
    onTunnel: options.onTunnel,
    onRefusal({ url, code, reason }) {
      fail(url, code, reason);
      report({ url, error: code, message: reason, visit: false });
    },
    onFailure: ({ url, reason }) => fail(url, 'navigation_failed', reason),
  });
  const socketGate =
    (rules || options.mayOpenLoopback) &&
    (await startSocketGate(proxy.port, (socket) => screenSocket(egress, socket)));

  const servers = socketGate ? [proxy, socketGate] : [proxy];
  for (const { port } of servers) life.signal.addEventListener('abort', closeToPages(port));
  const relays = route ? await Promise.all(servers.map(({ port }) => startRelay(port, route))) : [];
  const [web, sockets] = (route ? relays : servers).map(({ url }) => url) as [string, string?];

  let closing: Promise<unknown> | undefined;
  const egress: Egress = {
    policy,
    rules,
    gates: [],
    closed: life.signal,
    proxyUrl: proxy.url,
    // "socks" is Chromium's name for the proxy of every other scheme, which leaves ws and wss.
    proxyRules: sockets ? `http=${web};https=${web};socks=${sockets}` : web,
    report,
    sendOnce: proxy.sendOnce,
    onRefusal: (listener) => void listeners.push(listener),
    failureOf: (url) => failures.get(endpointOf(url)),
    forgetFailure: (url) => void failures.delete(endpointOf(url)),
    async close() {
      closing ??= Promise.all([...relays, ...servers].map((server) => server.close()));
      life.abort();
      await closing;
    },
  };
  return egress;
}

/** Host and port: all that the proxy knows of a tunnel. */
function endpointOf(text: string): string {
  const url = URL.parse(text);
  if (!url) return text;
  return `${url.hostname.replace(/\.$/, '')}:${url.port || (/^(http|ws):$/.test(url.protocol) ? 80 : 443)}`;
}
