/** Runs in the page's own world, and keeps the timeouts and intervals that have yet to run. */
import { SIGNAL } from './signals.ts';

export interface Timer {
  dueAt: number;
  /** When the first timer of its chain was set. An interval is a chain too. */
  since: number;
  /** How many timers led to it, itself included. */
  depth: number;
  /** It was set while a step gave the page input or waited for the answer, or such a timer led to it. */
  byInput: boolean;
}

/** A longer chain of timers is a loop. */
export const MAX_CHAIN = 3;

export const queue = new Map<number, Timer>();

export function answerAboutQueue(now: () => number): void {
  const answer = (signal: string, counts: (timer: Timer, ms: number) => boolean): void =>
    addEventListener(signal, (event) => {
      const ms = (event as CustomEvent<number>).detail;
      if ([...queue.values()].some((timer) => timer.dueAt - now() <= ms && counts(timer, ms)))
        event.preventDefault();
    });
  answer(SIGNAL.askInputDue, ({ byInput, depth }) => byInput && depth <= MAX_CHAIN);
  // A loop that has only just begun may be a countdown. An older one is a clock or a poll.
  answer(SIGNAL.askAnyDue, ({ depth, since }, ms) => depth <= MAX_CHAIN || now() - since < ms);
}
