import { toFailure } from '../../shared/result.ts';

/** A browser that cannot start is tried again no more often than this, however often readiness is asked for. */
const RETRY_MS = 5000;

/** Knows whether a browser can start, from how the last start went. */
export class Readiness {
  /** The last start, unless its browser has crashed since. */
  private last: Promise<unknown> | undefined;
  private failure: { at: number; message: string } | undefined;

  constructor(private readonly log: (event: string, fields: object) => void) {}

  /** `signal` aborts if the start is called off, which is no failure of the browser's. */
  follow(start: Promise<{ crashed: Promise<boolean> }>, signal: AbortSignal): void {
    const forget = (): void => {
      if (this.last === start) this.last = undefined;
    };
    this.last = start;
    start.then(
      async ({ crashed }) => {
        this.failure = undefined;
        if (await crashed) forget();
      },
      (thrown) => {
        if (signal.aborted) return forget();
        const { error, message } = toFailure(thrown);
        if (message !== this.failure?.message) this.log('browser_failed', { error, message });
        this.failure = { at: Date.now(), message };
      },
    );
  }

  /** Rejects with the reason why no browser can start. It calls `start` when the last start proves nothing. */
  async check(start: () => Promise<unknown>): Promise<void> {
    const due = this.failure !== undefined && Date.now() - this.failure.at >= RETRY_MS;
    await (due || !this.last ? start() : this.last);
  }
}
