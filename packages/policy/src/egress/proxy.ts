import { once, setMaxListeners } from 'node:events';
import { Agent, createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { type Policy, type Refusal, RefusalError } from '../rules/policy.ts';
import type { Client } from './client.ts';
import { type Dial, dialTcp } from './dial.ts';
import { forward, MAX_HEADER_BYTES } from './forward.ts';
import { SingleSends } from './once.ts';
import { tunnel } from './tunnel.ts';
import { chooseUpstream, type UpstreamOptions } from './upstream.ts';

export interface ProxyOptions {
  policy: Policy;
  dial?: Dial;
  /** Another proxy to go through: `http://user:password@host:3128`, or https. */
  upstream?: string | UpstreamOptions;
  /** Called before the client learns of it. For a tunnel, `url` is only the origin. Must not throw. */
  onRefusal?(refusal: Refusal): void;
  /** The same for an allowed host that could not be reached. */
  onFailure?(failure: { url: string; reason: string }): void;
  /** Called with the origin of each tunnel that is put to use. Must not throw. */
  onTunnel?(origin: string): void;
}

export interface EgressProxy {
  url: string;
  port: number;
  /**
   * Call it just before the browser sends a request that must arrive at most once. Call what it returns when the
   * browser has the answer's headers (true), or has given the request up (false).
   */
  sendOnce(url: string): (answered: boolean) => void;
  /** Stops listening and destroys every connection. */
  close(): Promise<void>;
}

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'it closed the connection without an answer',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
  ETIMEDOUT: 'the connection timed out',
};

/**
 * Starts a forward proxy on loopback that lets through what the policy allows as a resource. It resolves
 * a name once, checks every address, and dials only those.
 *
 * @example
 * const proxy = await startProxy({ policy: createPolicy({ allowHosts: ['example.com'] }) });
 * await chromium.launch({ proxy: { server: proxy.url, bypass: '<-loopback>' } });
 */
export async function startProxy(options: ProxyOptions): Promise<EgressProxy> {
  const { policy, dial = dialTcp, onRefusal, onFailure, onTunnel } = options;
  const upstreamFor = chooseUpstream(options.upstream, dial);
  const singleSends = new SingleSends();
  const clients = new Map<Socket, Client & { leave(): void }>();

  function admit(socket: Socket): void {
    const gone = new AbortController();
    const { signal } = gone;
    setMaxListeners(0, signal);
    function report(url: string, error: unknown): void {
      if (error instanceof RefusalError) {
        onRefusal?.({ allowed: false, code: error.code, reason: error.message, url: error.url });
      } else if (!signal.aborted) {
        const { code = '', message } = error as NodeJS.ErrnoException;
        const { href, host } = new URL(url);
        onFailure?.({ url: href, reason: `${host} could not be reached: ${CAUSES[code] ?? message}.` });
      }
    }
    function leave(): void {
      clients.delete(socket);
      socket.destroy();
      gone.abort();
    }
    clients.set(socket, {
      policy,
      dial,
      upstreamFor,
      onTunnel,
      singleSends,
      signal,
      agent: new Agent({ keepAlive: true }),
      report,
      leave,
    });
    socket.on('error', leave).on('close', leave);
  }

  // Uploads and idle connections last as long as the client wants them.
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, requestTimeout: 0, keepAliveTimeout: 0 });
  server.on('connection', admit);
  server.on('request', (request, response) => {
    const client = clients.get(request.socket);
    if (client) void forward(request, response, client);
  });
  server.on('connect', ({ url = '', socket }, _socket, head) => {
    const client = clients.get(socket);
    if (client) void tunnel(url, socket, head, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // Failing to accept one connection, say for lack of descriptors, must not end the process.
  server.on('error', () => {});

  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    sendOnce: (url) => singleSends.begin(url),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const client of clients.values()) client.leave();
      await closed;
    },
  };
}
