/** The ways to wait. No other file sleeps, polls or races. */
import { setTimeout as delay } from 'node:timers/promises';
import { POLL_MS } from './time-limits.ts';

/** Node fires a longer timer at once. */
export const MAX_TIMER_MS: number = 2 ** 31 - 1;

/** Resolves as `work` does, or with `fallback` after `ms`. The work itself goes on. */
export function within<T, F>(work: Promise<T>, ms: number, fallback: F): Promise<T | F> {
  let timer: NodeJS.Timeout;
  const late = new Promise<F>((resolve) => {
    timer = setTimeout(resolve, Math.min(ms, MAX_TIMER_MS), fallback);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Rejects with the signal's reason as soon as it aborts. The work itself goes on. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Rejects with the signal's reason as soon as it aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return delay(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/** Looks again and again until the condition holds. False if `ms` passed first. `changed` ends a pause early. */
export async function until(
  condition: () => boolean | Promise<boolean>,
  ms: number,
  signal?: AbortSignal,
  changed = (): Promise<void> => new Promise(() => {}),
): Promise<boolean> {
  const end = Date.now() + ms;
  for (;;) {
    const change = changed();
    if (await condition()) return true;
    signal?.throwIfAborted();
    if (Date.now() >= end) return false;
    await within(change, Math.min(POLL_MS, end - Date.now()), null);
  }
}

/** Lets a waiter look again at once at state that events change. */
export class StateWatcher {
  private waiters: (() => void)[] = [];

  notify(): void {
    for (const wake of this.waiters.splice(0)) wake();
  }

  until(condition: () => boolean, ms: number, signal: AbortSignal): Promise<boolean> {
    return until(condition, ms, signal, () => new Promise((wake) => this.waiters.push(wake)));
  }
}
