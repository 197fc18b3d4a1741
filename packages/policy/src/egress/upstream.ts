import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { connect as connectTls, createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { bracketed, type Target, targetOf } from '../rules/target.ts';
import { connectToAny, type Dial, destroyOnAbort } from './dial.ts';

export interface UpstreamOptions {
  /** The proxy for an origin, or nothing for a direct connection. */
  proxyFor(origin: string): string | undefined;
  /** It is handed names, not checked addresses. Keeping private addresses out is then its job. */
  resolves?: boolean;
  /** More roots, as PEM, for the certificate of an https proxy. */
  ca?: readonly string[];
}

/** A host, and what to ask the proxy for in its place, best first. */
type Destination = { target: Target; addresses: string[] };

/** Another proxy that all traffic must pass. It is the operator's choice, so the policy does not judge it. */
export interface Upstream {
  resolves: boolean;
  headers: Record<string, string>;
  connect(signal: AbortSignal): Promise<Socket>;
  tunnel(destination: Destination, signal: AbortSignal): Promise<Socket>;
}

export type UpstreamChoice = (origin: string) => Upstream | undefined;

/** A single URL is checked at once, and throws a TypeError if it is no proxy's. */
export function chooseUpstream(given: string | UpstreamOptions | undefined, dial: Dial): UpstreamChoice {
  if (typeof given !== 'object') {
    const only = given ? parseUpstream(given, dial, {}) : undefined;
    return () => only;
  }
  const parsed = new Map<string, Upstream>();
  return (origin) => {
    const url = given.proxyFor(origin);
    if (!url) return undefined;
    if (!parsed.has(url)) parsed.set(url, parseUpstream(url, dial, given));
    return parsed.get(url);
  };
}

function parseUpstream(
  text: string,
  dial: Dial,
  { resolves = false, ca }: Omit<UpstreamOptions, 'proxyFor'>,
): Upstream {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  const target = url?.protocol.startsWith('http') ? targetOf(url) : undefined;
  if (!url || !target) {
    throw new TypeError(
      'The upstream proxy must be an http or https URL, such as http://user:password@proxy:3128.',
    );
  }
  const { host, port, secure } = target;
  const credentials = Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString('base64');
  const headers: Upstream['headers'] =
    url.username || url.password ? { 'Proxy-Authorization': `Basic ${credentials}` } : {};
  let secureContext: SecureContext | undefined;

  async function connect(signal: AbortSignal): Promise<Socket> {
    try {
      const socket = await connectToAny([host], port, dial, signal);
      if (!secure) return socket;
      if (ca) secureContext ??= createSecureContext({ ca: [...rootCertificates, ...ca] });
      const tls = connectTls({ socket, secureContext, host, servername: isIP(host) ? undefined : host });
      destroyOnAbort(tls, signal).on('error', () => socket.destroy());
      await once(tls, 'secureConnect', { signal });
      return tls;
    } catch (error) {
      throw new Error(`the upstream proxy failed (${(error as Error).message})`);
    }
  }

  async function tunnel({ addresses, target }: Destination, signal: AbortSignal): Promise<Socket> {
    let status: number | undefined;
    for (const address of addresses) {
      const socket = await connect(signal);
      const path = `${bracketed(address)}:${target.port}`;
      const asking = request({
        method: 'CONNECT',
        path,
        headers: { Host: path, Connection: 'keep-alive', ...headers },
        createConnection: () => socket,
      });
      const [answer, , head] = (await once(asking.end(), 'connect')) as [IncomingMessage, Socket, Buffer];
      status = answer.statusCode;
      if (status === 200) {
        socket.unshift(head);
        return socket;
      }
      socket.destroy();
      if (status === 407) break;
    }
    throw upstreamRefusal(status, addresses[0] !== target.host);
  }

  return { resolves, headers, connect, tunnel };
}

export function upstreamRefusal(status: number | undefined, byAddress = false): Error {
  const answered = `the upstream proxy answered ${status}`;
  if (status === 407)
    return new Error(`${answered}; check the user name and password in its URL (only Basic is supported)`);
  if (!byAddress)
    return new Error(`${answered}; its own rules refuse this host or port, or it cannot reach it`);
  return new Error(
    `${answered} when asked for the host's address; if it wants names, add --proxy-resolves (proxyResolves)`,
  );
}
