import { once } from 'node:events';
import type { Socket } from 'node:net';
import { type Duplex, Transform } from 'node:stream';
import { RefusalError } from '../rules/policy.ts';
import { type Client, connectAlong, onReset } from './client.ts';
import type { Line } from './once.ts';
import { findRoute } from './route.ts';

const TLS_HANDSHAKE = 0x16;

/**
 * Serves a CONNECT. It names no scheme, and browsers send ws:// through one too, so it opens if either
 * scheme is allowed, and no byte passes until the client's first one has shown which it is.
 */
export async function tunnel(authority: string, socket: Socket, head: Buffer, client: Client): Promise<void> {
  const { policy, upstreamFor, signal } = client;
  if (!/^[^/\\?#@]+:\d+$/.test(authority)) return reject(socket, '400 Bad Request');
  const secure = `https://${authority}/`;
  const plain = `http://${authority}/`;
  const urls: [string, string] = authority.endsWith(':80') ? [plain, secure] : [secure, plain];

  // A browser opens tunnels ahead of need, and either end may drop one that was never used.
  const drop = (): void => void socket.destroy();
  if (head.length === 0) socket.once('end', drop);

  let url = urls[0];
  let open = false;
  try {
    const route = await findRoute(policy, urls, 'resource', upstreamFor);
    url = route.target.origin;
    const server = await connectAlong(route, client);
    server.on('error', drop);
    socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    open = true;

    server.once('close', drop);
    const first = head.length > 0 ? head : await firstChunk(socket, signal);
    server.off('close', drop);
    socket.off('end', drop);

    const decision = policy.checkUrl(first[0] === TLS_HANDSHAKE ? secure : plain, 'resource', route.judged);
    if (!decision.allowed) throw new RefusalError(decision);
    client.onTunnel?.(new URL(decision.url).origin);
    splice(socket, server.off('error', drop), first, client.singleSends.lineTo(decision.url));
  } catch (error) {
    const refused = error instanceof RefusalError;
    if (refused || !open) client.report(url, error);
    if (open) socket.destroy();
    else reject(socket, refused ? '403 Forbidden' : '502 Bad Gateway');
  }
}

/** Joins the two. A reset reaches the client as a reset, or it would take a cut response for a whole one. */
function splice(client: Socket, server: Duplex, first: Buffer, line: Line): void {
  let broken = false;
  onReset(server, () => {
    broken = true;
  });
  const valve = new Transform({
    transform: async (chunk, _, done) => ((await line.mayPass()) ? done(null, chunk) : void client.destroy()),
  });
  for (const side of [client, server]) side.once('end', line.ended).once('close', line.ended);
  valve.write(first);
  client.pipe(valve).pipe(server).pipe(client, { end: false });
  server.once('end', () => (broken ? server.destroy() : client.end()));
  server.once('close', () => {
    if (!broken || !client.writable) client.destroySoon();
    else client.write('', () => client.destroyed || client.resetAndDestroy());
  });
}

async function firstChunk(socket: Socket, signal: AbortSignal): Promise<Buffer> {
  // Paused at once, or chunks that are already waiting would flow past with no listener.
  socket.once('data', () => socket.pause());
  return (await once(socket, 'data', { signal }))[0];
}

function reject(socket: Socket, status: string): void {
  socket.write(`HTTP/1.1 ${status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n`);
  socket.destroySoon();
}
