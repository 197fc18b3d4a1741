import PQueue from 'p-queue';
import { type CallOptions, TabwardenError } from './result.ts';
import { LET_GO_MS } from './time-limits.ts';
import { abortable, MAX_TIMER_MS, within } from './waiting.ts';

export interface Timing extends CallOptions {
  /** A call that is still waiting at this time, in milliseconds since the epoch, is turned away as busy. */
  startBy?: number;
}

/** Why a running call was ended at its caller's deadline. */
export class DeadlinePassed extends TabwardenError {
  constructor() {
    super('timeout', 'The deadline passed before the call ended.');
  }
}

function at(time: number | undefined, action: () => void): NodeJS.Timeout | undefined {
  return time === undefined ? undefined : setTimeout(action, Math.min(time - Date.now(), MAX_TIMER_MS));
}

/** Settles as `work` does, but no later than LET_GO_MS after the signal has aborted. */
function untilLetGo<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return abortable(work, signal).catch(async (error) => {
    await within(work, LET_GO_MS, null).catch(() => {});
    throw error;
  });
}

/** Runs calls in order, a fixed number at a time, each under its caller's signal and deadline. */
export class CallQueue {
  private readonly queue: PQueue;
  private readonly calls = new Set<AbortController>();
  private readonly running = new Set<AbortController>();
  private closedBy: TabwardenError | undefined;

  constructor(
    concurrency: number,
    private readonly maxWaiting: number = Number.POSITIVE_INFINITY,
  ) {
    this.queue = new PQueue({ concurrency });
  }

  /**
   * The caller hears of an abort at once, but the call keeps its place for a while, for `work` to let go of the
   * page. `work` can end its own call with `abort`.
   */
  async run<T>(
    { signal, deadlineAt, startBy }: Timing,
    work: (signal: AbortSignal, abort: (reason: TabwardenError) => void) => Promise<T>,
  ): Promise<T> {
    if (this.closedBy) throw this.closedBy;
    if (signal?.aborted) throw cancelled();
    if (this.queue.size >= this.maxWaiting) throw busy(`${this.maxWaiting} goals are already waiting`);
    const call = new AbortController();
    // p-queue gives a running task's place away when its signal aborts, so it gets one that only a waiting call uses.
    const waiting = new AbortController();
    call.signal.addEventListener('abort', () => this.running.has(call) || waiting.abort(call.signal.reason));
    const cancel = (): void => call.abort(cancelled());
    signal?.addEventListener('abort', cancel);
    const expiry = at(deadlineAt, () =>
      call.abort(this.running.has(call) ? new DeadlinePassed() : unbegun()),
    );
    const patience = at(startBy, () =>
      call.abort(busy('Other goals kept the browser busy until there was no time left')),
    );
    const start = async (): Promise<T> => {
      clearTimeout(patience);
      this.running.add(call);
      const working = work(call.signal, (reason) => call.abort(reason));
      return untilLetGo(working, call.signal).finally(() => this.running.delete(call));
    };
    this.calls.add(call);
    try {
      return await abortable(this.queue.add(start, { signal: waiting.signal }), call.signal);
    } finally {
      clearTimeout(expiry);
      clearTimeout(patience);
      signal?.removeEventListener('abort', cancel);
      this.calls.delete(call);
    }
  }

  /** Ends the running calls. `reason` is asked only if there is one to hear it. */
  interrupt(reason: () => TabwardenError | undefined): void {
    for (const call of this.running) if (!call.signal.aborted) call.abort(reason());
  }

  /** Ends every call, running, waiting or yet to come. */
  close(reason: TabwardenError): void {
    this.closedBy = reason;
    for (const call of this.calls) call.abort(reason);
  }
}

export const cancelled = (): TabwardenError => new TabwardenError('aborted', 'The call was cancelled.');

const unbegun = (): TabwardenError =>
  new TabwardenError(
    'timeout',
    'The deadline passed while an earlier call was running, so this one was not begun. Send it again when that one has answered.',
  );

const busy = (cause: string): TabwardenError =>
  new TabwardenError('busy', `${cause}. Try again, or raise concurrency.`);
