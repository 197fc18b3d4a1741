import { LRUCache } from 'lru-cache';
import { TIMER_FRAME, type TimerKind } from '../../injected/activity/timer-frames.ts';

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

const MAX_LOOP_DEPTH = 4;

/**
 * What a request is known by, and after that what its repeats may be. A loop that awaits its requests sends the later
 * ones without the callers that started it.
 */
export function likesOf(request: string, caller: string): string[] {
  const frames = caller.split(',');
  const inner = frames.slice(0, MAX_LOOP_DEPTH).map((_, at) => frames.slice(0, at + 1).join());
  return [caller, ...inner].map((one) => `${request} ${one}`);
}

/** The kind of timer that led to it, if the running action has not started that timer. */
export const otherTimerOf = (frames: CallFrame[]): TimerKind | undefined =>
  (['page', 'idle'] as const).find((kind) =>
    frames.some(({ functionName }) => functionName === TIMER_FRAME[kind]),
  );

/** Remembers which of a tab's recent requests the caller's input sent, and which the page sent by itself. */
export class Senders {
  private readonly byInput = new LRUCache<string, boolean>({ max: 500 });
  /** What pages have sent before they got any input. */
  private readonly habits = new LRUCache<string, true>({ max: 500 });

  /** `likes` are from `likesOf`. `untouched`: its page has had no input. */
  note(
    id: string,
    likes: string[],
    frames: CallFrame[],
    when: { prompted: boolean; untouched: boolean },
  ): void {
    for (const like of when.untouched ? likes : []) this.habits.set(like, true);
    const byTimer = otherTimerOf(frames) === 'page';
    // The hops of a redirect have the sender of the first.
    if (!this.byInput.has(id))
      this.byInput.set(id, when.prompted && !byTimer && !this.habits.has(likes[0] ?? ''));
  }

  /** Nothing for a request that the tab was not told of, such as a shared worker's. */
  isByInput(id: string | undefined): boolean | undefined {
    return this.byInput.get(id ?? '');
  }
}
