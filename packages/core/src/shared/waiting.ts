/** Resolves as `work` does, or with `fallback` after `ms`. The work itself goes on. */
export function within<T, F>(work: Promise<T>, ms: number, fallback: F): Promise<T | F> {
  let timer: NodeJS.Timeout;
  const late = new Promise<F>((resolve) => {
    timer = setTimeout(resolve, ms, fallback);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Rejects with the signal's reason as soon as it aborts. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Lets a waiter look again at state that events change. */
export class StateWatcher {
  private waiters: (() => void)[] = [];

  notify(): void {
    for (const wake of this.waiters.splice(0)) wake();
  }

  /** False if `ms` passed first. Conditions that depend on the clock are looked at every 50 ms. */
  async until(condition: () => boolean, ms: number, signal: AbortSignal): Promise<boolean> {
    const end = Date.now() + ms;
    while (!condition()) {
      signal.throwIfAborted();
      if (Date.now() >= end) return false;
      await within(
        new Promise<void>((wake) => this.waiters.push(wake)),
        Math.min(50, end - Date.now()),
        null,
      );
    }
    return true;
  }
}
