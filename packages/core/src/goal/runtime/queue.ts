import { TabwardenError } from '../../shared/result.ts';
import { abortable } from '../../shared/waiting.ts';

const MAX_WAITING = 100;

/** Lets a fixed number of goals run, and the rest wait in order. */
export class Queue {
  private running = 0;
  private readonly waiting = new Set<() => void>();

  constructor(private readonly limit: number) {}

  /** Waits for a place until `signal` aborts. Returns the function that gives the place back. */
  async enter(signal: AbortSignal): Promise<() => void> {
    if (this.running < this.limit) this.running++;
    else await this.wait(signal);
    return () => this.leave();
  }

  private async wait(signal: AbortSignal): Promise<void> {
    if (this.waiting.size >= MAX_WAITING) {
      throw new TabwardenError(
        'busy',
        `${MAX_WAITING} goals are already waiting. Try again later, or raise concurrency.`,
      );
    }
    let admit = (): void => {};
    const admitted = new Promise<void>((resolve) => {
      admit = resolve;
    });
    this.waiting.add(admit);
    try {
      await abortable(admitted, signal);
    } catch (error) {
      // The place may have been handed over in the same moment.
      if (!this.waiting.delete(admit)) this.leave();
      throw error;
    }
  }

  private leave(): void {
    const [next] = this.waiting;
    if (next && this.waiting.delete(next)) next();
    else this.running--;
  }
}
