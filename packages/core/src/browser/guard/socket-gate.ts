import { createServer, request } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { type Listening, listen } from './listen.ts';
import type { Outgoing } from './screening.ts';

const TLS_HANDSHAKE = 0x16;

/**
 * The proxy that a context uses for WebSockets alone, if it must judge them. Request interception never sees them, but
 * Chromium picks its proxy by scheme, whichever frame or worker asks, and shares no HTTP/2 connection
 * between two proxies. What `admits` passes goes on to the policy's proxy.
 */
export function startSocketGate(
  proxyPort: number,
  admits: (socket: Outgoing) => Promise<object | undefined>,
): Promise<Listening> {
  const server = createServer((_, response) => response.writeHead(405).end());
  server.on('connect', ({ url: authority = '' }, socket: Socket) => {
    // The scheme, and the path if it is in the clear, show only in the first bytes of the tunnel.
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('end', () => socket.end());
    socket.once('data', async (first: Buffer) => {
      // Reading goes on while it is held, or the browser's hanging up would not be noticed.
      const chunks = [first];
      const keep = (chunk: Buffer): number => chunks.push(chunk);
      socket.on('data', keep);
      const opening = openingOf(socket, authority, first);
      if (!opening || !(await admits(opening).catch(() => {})) || !socket.writable)
        return void socket.destroy();
      socket.pause().off('data', keep).unshift(Buffer.concat(chunks));
      forward(socket, authority, proxyPort);
    });
  });
  return listen(server);
}

function openingOf(socket: Socket, authority: string, first: Buffer): Outgoing | undefined {
  const url = socketUrl(authority, first);
  if (!url) return undefined;
  const originOnly = url.protocol === 'wss:';
  const origin = originOnly ? undefined : /^origin: (\S+)/im.exec(first.toString())?.[1];
  return {
    type: 'socket',
    request: { method: 'GET', url: url.href, originOnly, ...(origin && { headers: { Origin: origin } }) },
    onEnd(listener) {
      socket.once('close', listener);
      return () => void socket.off('close', listener);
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
