import { type Dial, type Policy, type ProxyOptions, startProxy } from '@tabwarden/policy';
import { type ErrorCode, TabwardenError } from '../../shared/result.ts';
import type { Route } from '../process/remote.ts';
import { type ReadOnlyRules, readOnlyMessage } from './read-only.ts';
import { startRelay } from './relay.ts';
import { startSocketGate } from './socket-gate.ts';

export interface RefusedRequest {
  url: string;
  error: ErrorCode;
  message: string;
  /** Whether it was a tab's own navigation; `url` is then the exact hop. */
  visit: boolean;
}

/** One context's way out to the network, and the record of what did not get out. */
export interface Egress {
  policy: Policy;
  /** Present when the context is read-only. */
  readOnly: ReadOnlyRules | undefined;
  proxyUrl: string;
  /** In the syntax of Chromium's --proxy-server. */
  proxyRules: string;
  report(refused: RefusedRequest): void;
  onRefusal(listener: (refused: RefusedRequest) => void): void;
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
  readOnly?: ReadOnlyRules;
}

const MAX_FAILURES = 200;

export async function openEgress(options: EgressOptions, route: Route | undefined): Promise<Egress> {
  const { policy, dial, upstream, readOnly } = options;
  const listeners: ((refused: RefusedRequest) => void)[] = [];
  const report = (refused: RefusedRequest): void => {
    for (const listener of listeners) listener(refused);
  };
  const failures = new Map<string, TabwardenError>();
  const fail = (url: string, code: ErrorCode, message: string): void => {
    failures.delete(endpointOf(url));
    failures.set(endpointOf(url), new TabwardenError(code, message));
    if (failures.size > MAX_FAILURES) failures.delete(failures.keys().next().value as string);
  };

  const proxy = await startProxy({
    policy,
    dial,
    upstream,
    onTunnel: options.onTunnel,
    onRefusal({ url, code, reason }) {
      fail(url, code, reason);
      report({ url, error: code, message: reason, visit: false });
    },
    onFailure: ({ url, reason }) => fail(url, 'navigation_failed', reason),
  });
  const gate =
    readOnly &&
    (await startSocketGate(proxy.port, (url) => {
      if (readOnly.allowsSocket(url)) return true;
      const message = readOnlyMessage('a WebSocket to', url.href);
      report({ url: url.href, error: 'read_only', message, visit: false });
      return false;
    }));

  const servers = gate ? [proxy, gate] : [proxy];
  const relays = route ? await Promise.all(servers.map(({ port }) => startRelay(port, route))) : [];
  const [web, sockets] = (route ? relays : servers).map(({ url }) => url) as [string, string?];

  return {
    policy,
    readOnly,
    proxyUrl: proxy.url,
    // "socks" is Chromium's name for the proxy of every other scheme, which leaves ws and wss.
    proxyRules: sockets ? `http=${web};https=${web};socks=${sockets}` : web,
    report,
    onRefusal: (listener) => void listeners.push(listener),
    failureOf: (url) => failures.get(endpointOf(url)),
    forgetFailure: (url) => void failures.delete(endpointOf(url)),
    async close() {
      await Promise.all([...relays, ...servers].map((server) => server.close()));
    },
  };
}

/** Host and port: all that the proxy knows of a tunnel. */
function endpointOf(text: string): string {
  const url = URL.parse(text);
  if (!url) return text;
  return `${url.hostname.replace(/\.$/, '')}:${url.port || (/^(http|ws):$/.test(url.protocol) ? 80 : 443)}`;
}
