import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import type { Route } from '../process/remote.ts';
import { type Listening, listen } from './listen.ts';

/** Offers a loopback port to the remote browser's machine, and to no other. */
export function startRelay(port: number, { here, there }: Route): Promise<Listening> {
  const server = createServer({ noDelay: true }, (socket) => {
    if (socket.remoteAddress !== there) socket.destroy();
    else pipeline(socket, connect({ host: '127.0.0.1', port, noDelay: true }), socket, () => {});
  });
  return listen(server, here);
}
