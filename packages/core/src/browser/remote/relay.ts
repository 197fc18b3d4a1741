import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { type Listening, listen } from '../guard/listen.ts';

/** The two ends of the network path between this process and a remote browser. */
export interface Route {
  here: string;
  there: string;
}

export async function routeTo(endpoint: URL, signal: AbortSignal): Promise<Route> {
  const port = Number(endpoint.port) || (/^(ws|http):$/.test(endpoint.protocol) ? 80 : 443);
  const socket = connect({ host: endpoint.hostname.replace(/^\[|\]$/g, ''), port });
  try {
    await once(socket, 'connect', { signal });
    return { here: socket.localAddress as string, there: socket.remoteAddress as string };
  } finally {
    socket.destroy();
  }
}

/** Offers a loopback port to the remote browser's machine, and to no other. */
export function startRelay(port: number, { here, there }: Route): Promise<Listening> {
  const server = createServer({ noDelay: true }, (socket) => {
    if (socket.remoteAddress !== there) socket.destroy();
    else pipeline(socket, connect({ host: '127.0.0.1', port, noDelay: true }), socket, () => {});
  });
  return listen(server, here);
}
