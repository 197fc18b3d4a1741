/** The socket of a session's process. */
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { writeWhole } from '@tabwarden/core/internal';
import { addressFile, addressOf, HEARTBEAT_MS, type Message, type Reply, SOCKET_FOLDER } from './protocol.ts';

/** A socket's whole path may have about 100 bytes. */
const LONGEST_FOLDER = 65;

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
  const windows = process.platform === 'win32';
  const parent = windows || Buffer.byteLength(tmpdir()) <= LONGEST_FOLDER ? tmpdir() : '/tmp';
  // Only its owner may enter such a folder.
  const folder = mkdtempSync(join(parent, SOCKET_FOLDER));
  const socket = windows ? `\\\\.\\pipe\\${basename(folder)}` : join(folder, 'socket');
  await once(
    createServer((client) =>
      accept(
        client.on('error', () => {}),
        handle,
      ),
    ).listen(socket),
    'listening',
  );
  if (!windows) chmodSync(socket, 0o600);
  writeWhole(addressFile(name), JSON.stringify({ pid: process.pid, socket }));
  const isOurs = (): boolean => addressOf(name)?.socket === socket;
  return {
    reachable: () => isOurs() && (windows || existsSync(socket)),
    remove() {
      if (isOurs()) rmSync(addressFile(name));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
