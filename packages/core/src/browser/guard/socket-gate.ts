import { createServer, request } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { type Listening, listen } from './listen.ts';

const TLS_HANDSHAKE = 0x16;

/**
 * The proxy that a read-only context uses for WebSockets alone. Request interception never sees them, but
 * Chromium picks its proxy by scheme, whichever frame or worker asks, and shares no HTTP/2 connection
 * between two proxies. What `admits` passes goes on to the policy's proxy.
 */
export function startSocketGate(proxyPort: number, admits: (url: URL) => boolean): Promise<Listening> {
  const server = createServer((_, response) => response.writeHead(405).end());
  server.on('connect', ({ url: authority = '' }, socket: Socket) => {
    // The scheme, and the path if it is in the clear, show only in the first bytes of the tunnel.
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('end', () => socket.end());
    socket.once('data', (first: Buffer) => {
      const url = socketUrl(authority, first);
      if (!url || !admits(url)) return void socket.destroy();
      socket.pause().unshift(first);
      forward(socket, authority, proxyPort);
    });
  });
  return listen(server);
}

function socketUrl(authority: string, first: Buffer): URL | null {
  if (first[0] === TLS_HANDSHAKE) return URL.parse(`wss://${authority}`);
  const path = /^GET (\/\S*) /.exec(first.toString())?.[1];
  return path ? URL.parse(`ws://${authority}${path}`) : null;
}

function forward(socket: Socket, authority: string, port: number): void {
  request({ host: '127.0.0.1', port, method: 'CONNECT', path: authority, agent: false })
    .on('error', () => socket.destroy())
    .on('connect', ({ statusCode }, tunnel) => {
      if (statusCode === 200) return void pipeline(socket, tunnel, socket, () => {});
      tunnel.destroy();
      socket.destroy();
    })
    .end();
}
