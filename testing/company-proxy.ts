import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect, isIP, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import type { KeyPair } from './authority.ts';

interface CompanyProxy {
  port: number;
  /** With its user name and password. */
  url: string;
  /** Such as `CONNECT example.com:443`. */
  asked: string[];
  close(): void;
}

/**
 * A proxy with a password, at which every host is this machine. Like a real one it takes the Host from the URL.
 * With `namesOnly` it refuses requests by address.
 */
export async function startCompanyProxy({
  namesOnly = false,
  tls,
}: {
  namesOnly?: boolean;
  tls?: KeyPair;
} = {}): Promise<CompanyProxy> {
  const asked: string[] = [];
  const sockets = new Set<Socket>();
  function refusalOf(
    { method, headers }: IncomingMessage,
    { host, hostname, port }: URL,
  ): number | undefined {
    asked.push(`${method} ${host}`);
    if (headers['proxy-authorization'] !== `Basic ${btoa('ann:pr@xy-word')}`) return 407;
    // No test listens on a well-known port, so whatever does is not ours.
    return (namesOnly && isIP(hostname)) || Number(port) < 1024 ? 403 : undefined;
  }
  const server = tls ? createSecureServer(tls) : createServer();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  server.on('request', (incoming, response) => {
    const url = new URL(incoming.url ?? '');
    const status = refusalOf(incoming, url);
    if (status) return void response.writeHead(status).end('The proxy says no');
    const headers = { ...incoming.headers, host: url.host };
    const path = url.pathname + url.search;
    const onward = request(
      { host: '127.0.0.1', port: url.port, path, method: incoming.method, headers },
      (reply) => reply.pipe(response.writeHead(reply.statusCode as number, reply.headers)),
    );
    incoming.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', (incoming, socket) => {
    const url = new URL(`http://${incoming.url}`);
    const status = refusalOf(incoming, url);
    socket.on('error', () => {}).write(`HTTP/1.1 ${status ?? 200} -\r\n\r\n`);
    if (status) socket.end();
    else pipeline(socket, connect(Number(url.port), '127.0.0.1'), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `${tls ? 'https://ann:pr%40xy-word@localhost' : 'http://ann:pr%40xy-word@127.0.0.1'}:${port}`,
    asked,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
