/** Where a session's files are. Only their owner can reach them. */
import { lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';

/** What a session's process says of itself. */
export interface Address {
  pid: number;
  socket: string;
}

export const SESSION_NAME = /^\w[\w.-]{0,63}$/;

/** How the name of a socket's folder starts. */
export const SOCKET_FOLDER = 'tabwarden-shell-';

export const sessionsFolder = (): string => join(envPaths('tabwarden', { suffix: '' }).data, 'sessions');
/** It lasts until `close`. */
export const settingsFile = (name: string): string => join(sessionsFolder(), `${name}.json`);
/** It lasts as long as the process, unless that is killed. */
export const addressFile = (name: string): string => join(sessionsFolder(), `${name}.address`);

export function addressOf(name: string): Address | undefined {
  if (!SESSION_NAME.test(name)) return undefined;
  try {
    const address: Address = JSON.parse(readFileSync(addressFile(name), 'utf8'));
    if (!address.socket.includes(SOCKET_FOLDER)) return undefined;
    // After the temporary folder has been emptied, another user could make one of the same name.
    return process.getuid && lstatSync(dirname(address.socket)).uid !== process.getuid()
      ? undefined
      : address;
  } catch {
    return undefined;
  }
}
