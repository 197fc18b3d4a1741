/** Where a process listens for others of the same user: a socket in a private folder, or on Windows a named pipe. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import type { Server } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PLATFORM } from './platform.ts';

/** A socket's whole path may have about 100 bytes. */
const LONGEST_FOLDER = 65;

/** Only their owner may write to such a pipe, or enter such a folder. */
function newSocketPath(prefix: string): string {
  if (PLATFORM === 'win32') return `\\\\.\\pipe\\${prefix}${randomUUID()}`;
  const parent = Buffer.byteLength(tmpdir()) <= LONGEST_FOLDER ? tmpdir() : '/tmp';
  return join(mkdtempSync(join(parent, prefix)), 'socket');
}

/** Gives the path to connect to. */
export async function listenPrivately(server: Server, prefix: string): Promise<string> {
  const path = newSocketPath(prefix);
  await once(server.listen(path), 'listening').catch((error) => {
    removeSocket(path);
    throw error;
  });
  if (PLATFORM !== 'win32') chmodSync(path, 0o600);
  return path;
}

/** A pipe lasts as long as its process. A socket is a file, which a cleaner of the temporary folder may remove. */
export const socketExists = (path: string): boolean => PLATFORM === 'win32' || existsSync(path);

export function removeSocket(path: string): void {
  if (PLATFORM !== 'win32') rmSync(dirname(path), { recursive: true, force: true });
}
