import { createInterface } from 'node:readline';
import type { LoginOptions } from '@tabwarden/core';
import { printable } from './command.ts';

/** Runs work in which a person uses a window. Enter ends it, as Ctrl+C does. */
export async function untilEnter<T>(
  interrupt: AbortSignal,
  work: (options: LoginOptions) => Promise<T>,
): Promise<T> {
  const enter = new AbortController();
  // Not a terminal interface, so that Ctrl+C stays a signal.
  const keyboard = createInterface({ input: process.stdin }).on('line', () => enter.abort());
  try {
    return await work({
      signal: AbortSignal.any([interrupt, enter.signal]),
      onMessage: (message) => console.error(printable(message)),
    });
  } finally {
    keyboard.close();
    process.stdin.destroy();
  }
}
