/**
 * How a command reaches a session's process: through files that only their owner can read, and a connection that
 * carries one message there and lines of JSON back.
 */
import { lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import type { Output } from '../output.ts';

export interface Message {
  /** A process of another version ends, and leaves the session to a new one. */
  version: string;
  /** `close` ends the process, and `ping` only asks whether it answers. */
  command: 'close' | 'ping' | { argv: string[]; folder: string; environment: NodeJS.ProcessEnv };
}

/** `waiting` is sent at every heartbeat. Until `started` has come, nothing was done. `not_mine` is for a command that is no action. */
export type Reply = 'waiting' | 'started' | 'not_mine' | Output;

/** How often a process says that it is still at work. */
export const HEARTBEAT_MS = 1000;
/** A process that says nothing for this long is stuck. */
export const SILENCE_MS = 15_000;

/** What a session's process says of itself. */
interface Address {
  pid: number;
  socket: string;
}

export const SESSION_NAME = /^\w[\w.-]{0,63}$/;

/** How the name of a socket's folder, or of a named pipe, starts. */
export const SOCKET_PREFIX = 'tabwarden-shell-';

export const sessionsFolder = (): string => join(envPaths('tabwarden', { suffix: '' }).data, 'sessions');
/** It lasts until `close`. */
export const settingsFile = (name: string): string => join(sessionsFolder(), `${name}.json`);
/** It lasts as long as the process, unless that is killed. */
export const addressFile = (name: string): string => join(sessionsFolder(), `${name}.address`);

export function addressOf(name: string): Address | undefined {
  if (!SESSION_NAME.test(name)) return undefined;
  try {
    const address: Address = JSON.parse(readFileSync(addressFile(name), 'utf8'));
    if (!address.socket.includes(SOCKET_PREFIX)) return undefined;
    // Another user could take a name that has become free. A pipe has no folder, so there the process must be ours.
    const isOurs = process.getuid
      ? lstatSync(dirname(address.socket)).uid === process.getuid()
      : process.kill(address.pid, 0);
    return isOurs ? address : undefined;
  } catch {
    return undefined;
  }
}
