import type { Invocation, Result } from '@tabwarden/core';

export interface Command {
  summary: string;
  /** One that ends in `?` may be left out. A last one that ends in `...` takes the remaining words. */
  positionals: string[];
  /** One of its flags, whose value may also stand before the positionals. */
  leadingFlag?: string;
  flags?: Record<string, { summary: string; placeholder?: string; repeats?: boolean }>;
  /** `signal` aborts on Ctrl+C. */
  run(invocation: Invocation, signal: AbortSignal): Promise<Result>;
  /** The result for a person. For a failure, it is printed before the message. */
  show(result: Result): string;
}

/** A page's text must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}
