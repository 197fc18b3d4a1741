/** The socket of a session's process. */
import { rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { listenPrivately, removeSocket, socketExists, writeWhole } from '@tabwarden/core/internal';
import { addressFile, addressOf, HEARTBEAT_MS, type Message, type Reply, SOCKET_PREFIX } from './protocol.ts';

export interface Connection {
  /** Aborts when the command is interrupted. */
  signal: AbortSignal;
  say(reply: Reply): void;
  end(reply: Reply): void;
}

export interface Listener {
  /** False once its socket or address is gone or another's, so that no command can come. */
  reachable(): boolean;
  remove(): void;
}

function accept(socket: Socket, handle: (message: Message, connection: Connection) => void): void {
  const gone = new AbortController();
  const say = (reply: Reply): void => void (socket.writable && socket.write(`${JSON.stringify(reply)}\n`));
  const heartbeat = setInterval(say, HEARTBEAT_MS, 'waiting');
  socket.on('close', () => {
    clearInterval(heartbeat);
    gone.abort();
  });
  createInterface(socket)
    .on('error', () => {})
    .once('line', (line) => {
      try {
        handle(JSON.parse(line), {
          signal: gone.signal,
          say,
          end: (reply) => socket.end(`${JSON.stringify(reply)}\n`),
        });
      } catch {
        socket.destroy();
      }
    });
}

export async function listen(
  name: string,
  handle: (message: Message, connection: Connection) => void,
): Promise<Listener> {
  const server = createServer((client) =>
    accept(
      client.on('error', () => {}),
      handle,
    ),
  );
  const socket = await listenPrivately(server, SOCKET_PREFIX);
  writeWhole(addressFile(name), JSON.stringify({ pid: process.pid, socket }));
  const isOurs = (): boolean => addressOf(name)?.socket === socket;
  return {
    reachable: () => isOurs() && socketExists(socket),
    remove() {
      if (isOurs()) rmSync(addressFile(name));
      removeSocket(socket);
    },
  };
}
