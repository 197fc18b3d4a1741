import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { connect as connectTls } from 'node:tls';
import { bracketed, targetOf } from '../rules/target.ts';
import { connectToAny, type Dial, destroyOnAbort } from './dial.ts';
import type { Route } from './route.ts';

/** Another proxy that all traffic must pass. It is the operator's choice, so the policy does not judge it. */
export interface Upstream {
  headers: Record<string, string>;
  connect(signal: AbortSignal): Promise<Socket>;
  tunnel(route: Route, signal: AbortSignal): Promise<Socket>;
}

export function parseUpstream(text: string, dial: Dial): Upstream {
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

  async function connect(signal: AbortSignal): Promise<Socket> {
    try {
      const socket = await connectToAny([host], port, dial, signal);
      if (!secure) return socket;
      const tls = connectTls({ socket, host, servername: isIP(host) ? undefined : host });
      destroyOnAbort(tls, signal).on('error', () => socket.destroy());
      await once(tls, 'secureConnect', { signal });
      return tls;
    } catch (error) {
      throw new Error(`the upstream proxy failed (${(error as Error).message})`);
    }
  }

  async function tunnel({ addresses, target }: Route, signal: AbortSignal): Promise<Socket> {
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
    throw upstreamRefusal(status);
  }

  return { headers, connect, tunnel };
}

export function upstreamRefusal(status: number | undefined): Error {
  const hint = status === 407 ? '; check the user name and password in its URL' : '';
  return new Error(`the upstream proxy answered ${status}${hint}`);
}
