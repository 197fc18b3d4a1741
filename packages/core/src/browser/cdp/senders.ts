import { LRUCache } from 'lru-cache';
import { TIMER_FRAME } from '../../injected/activity/timer-frames.ts';

interface CallFrame {
  functionName: string;
  lineNumber: number;
  columnNumber: number;
}

/** The places in a page's code that led to a request. */
export const callerOf = (frames: CallFrame[]): string =>
  frames
    .filter(({ functionName }) => !Object.values<string>(TIMER_FRAME).includes(functionName))
    .map((at) => `${at.lineNumber}:${at.columnNumber}`)
    .join();

/** Whether a timer led to it that would have run without the running action. */
export const isByOtherTimer = (frames: CallFrame[]): boolean =>
  frames.some(({ functionName }) => functionName === TIMER_FRAME.page);

/** Remembers which of a tab's recent requests the caller's input sent, and which the page sent by itself. */
export class Senders {
  private readonly byInput = new LRUCache<string, boolean>({ max: 500 });
  /** What pages have sent before they got any input. */
  private readonly habits = new LRUCache<string, true>({ max: 500 });

  /** `like` is the same for repeats of a request. `untouched`: its page has had no input. */
  note(id: string, like: string, frames: CallFrame[], when: { prompted: boolean; untouched: boolean }): void {
    if (when.untouched) this.habits.set(like, true);
    const byTimer = isByOtherTimer(frames);
    // The hops of a redirect have the sender of the first.
    if (!this.byInput.has(id)) this.byInput.set(id, when.prompted && !byTimer && !this.habits.has(like));
  }

  /** Nothing for a request that the tab was not told of, such as a shared worker's. */
  isByInput(id: string | undefined): boolean | undefined {
    return this.byInput.get(id ?? '');
  }
}
