/** A connection carries one message to a session's process, and lines of JSON back. */
import type { Output } from '../output.ts';

export interface Message {
  /** A process of another version ends, and leaves the session to a new one. */
  version: string;
  /** `close` ends the process, and `ping` only asks whether it answers. */
  command: 'close' | 'ping' | { argv: string[]; folder: string; environment: NodeJS.ProcessEnv };
}

/** `waiting` is sent at every heartbeat. Until `started` has come, nothing was done. `not_mine` is for a command that is no action. */
export type Reply = 'waiting' | 'started' | 'not_mine' | Output;

export const HEARTBEAT_MS = 1000;
/** A process that says nothing for this long is stuck. */
export const SILENCE_MS = 15_000;
