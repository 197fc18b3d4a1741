import { LRUCache } from 'lru-cache';
import type { TimerKind } from '../../injected/activity/timer-frames.ts';
import { FOLLOW_UP_MS } from '../../shared/time-limits.ts';

/** One step that gave a page input, as the owner of the requests that follow from it. */
export interface Input {
  /** The number of its call. */
  readonly call: number;
  /** The tab's address before it. */
  readonly pageUrl: string;
  /** The ids of the frames whose elements it acted on. */
  readonly frames: Set<string>;
  /** The forms that it submitted by GET. */
  readonly searches: { frameId: string; url: string }[];
}

/** Gives a request's owner. What a page does later may show that the request was its own after all. */
export type Claim = () => Input | undefined;

interface Span {
  input: Input;
  from: number;
  until: number;
}

export const NOBODY: Claim = () => undefined;

/** Tells which input a request of one tab follows from: at once, by a timer, or by an earlier request's answer. */
export class Owners {
  /** The latest input that the tab's present page got. */
  last: Input | undefined;
  private giving = false;
  /** The frames that have loaded a document since. What those send is part of their loading. */
  private readonly arrived = new Set<string>();
  private timers: Span[] = [];
  private answer: Span | undefined;
  /** Who first sent each kind of request, as far as that is sure. */
  private readonly senders = new LRUCache<string, 'input' | 'page'>({ max: 500 });

  /** The input that is being given. */
  get current(): Input | undefined {
    return this.giving ? this.last : undefined;
  }

  begin(input: Input): void {
    this.arrived.clear();
    this.last = input;
    this.giving = true;
  }

  /** Goes on with an input whose request was held, unless its page has been left. */
  resume(input: Input): void {
    if (!this.last) return;
    this.last = input;
    this.giving = true;
  }

  end(): void {
    this.giving = false;
  }

  noteArrival(frameId: string, isMain: boolean): void {
    if (this.last) this.arrived.add(frameId);
    if (!isMain) return;
    this.last = this.answer = undefined;
    this.timers = [];
  }

  noteAnswer(input: Input): void {
    const now = Date.now();
    if (this.last) this.answer = { input, from: now, until: now + FOLLOW_UP_MS };
  }

  /** Takes the page's word on when the timers that input started will run. Nothing: it has none. */
  noteTimers(due: Omit<Span, 'input'> | undefined): void {
    const now = Date.now();
    this.timers = this.timers
      .filter(({ from, until }) => from <= now && until > now)
      .map((span) => ({ ...span, until: Math.min(span.until, now + FOLLOW_UP_MS) }));
    if (due && this.last) this.timers.push({ ...due, input: this.last, until: due.until + FOLLOW_UP_MS });
  }

  /** Whether the page's last word was that such a timer may still run. */
  get expectsTimer(): boolean {
    return this.timers.some(({ until }) => until > Date.now());
  }

  /**
   * `likes` are from `likesOf`, if the request's repeats can be told. `otherTimer`: a timer sent it that the
   * running step has not started. The page hears late of a step, so an idle timer may send while one runs.
   */
  claim(likes: string[], frameId: string | undefined, otherTimer: TimerKind | undefined): Claim {
    const { senders } = this;
    const isHabit = (): boolean => senders.get(likes[0] ?? '') === 'page';
    const note = (sender: 'input' | 'page'): void => {
      for (const like of likes) if (!senders.has(like)) senders.set(like, sender);
    };
    if (this.arrived.has(frameId ?? '')) note('page');
    if (isHabit() || this.arrived.has(frameId ?? '')) return NOBODY;
    const { current } = this;
    if (current && !otherTimer) {
      note('input');
      return () => current;
    }
    const now = Date.now();
    const spans = otherTimer === 'page' || !this.answer ? this.timers : [this.answer, ...this.timers];
    const input = spans.find(({ from, until }) => from <= now && now <= until)?.input;
    if (input) return () => (isHabit() ? undefined : input);
    note('page');
    return NOBODY;
  }
}
