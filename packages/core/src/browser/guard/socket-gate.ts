import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { pipeline } from 'node:stream';

const TLS_HANDSHAKE = 0x16;

/**
 * The proxy that a read-only context uses for WebSockets alone. Request interception never sees them, but
 * Chromium picks its proxy by scheme, whichever frame or worker asks, and shares no HTTP/2 connection
 * between two proxies. What `admits` passes goes on to the policy's proxy.
 */
export async function startSocketGate(
  proxyPort: number,
  admits: (url: URL) => boolean,
): Promise<{ port: number; close(): Promise<void> }> {
  const sockets = new Set<Socket>();
  const server = createServer((_, response) => response.writeHead(405).end());
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  });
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
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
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
