import { defuse } from '@tabwarden/policy';
import type { Action } from '../../actions/action.ts';
import type { Session } from '../../session/state.ts';
import { clip } from '../../shared/marks.ts';
import { mapStrings } from '../../shared/objects.ts';
import { type Blocked, type Fields, type Result, type Success, TabwardenError } from '../../shared/result.ts';
import { abortable } from '../../shared/waiting.ts';
import { findingsOf, MAX_URL } from '../rank/findings.ts';
import type { Passage } from '../rank/passages.ts';

/** Something that a goal is about to do. The message may hold a page's words. */
export interface GoalStep {
  step: number;
  message: string;
}

const MAX_LISTED = 10;
const DEFAULT_FINDINGS = 4000;

/** One call of a goal tool: its session, its time, and what happened beside the pages. */
export class GoalContext {
  private steps = 0;
  private readonly blocked = new Map<string, Blocked>();
  private readonly dialogs: unknown[] = [];

  constructor(
    readonly session: Session,
    /** Aborts when the caller cancels. */
    readonly signal: AbortSignal,
    /** When the work must stop, in milliseconds since the epoch. */
    readonly endsAt: number,
    private readonly onStep: (step: GoalStep) => void,
  ) {}

  get outOfTime(): boolean {
    // A timer may fire a little before the clock says that it is due.
    return Date.now() >= this.endsAt - 20;
  }

  /** Waits for the caller's own code, but no longer than `ms`, the goal's time or its cancellation. */
  async limited<T>(work: (signal: AbortSignal) => Promise<T> | T, ms = Number.POSITIVE_INFINITY): Promise<T> {
    const late = new AbortController();
    const signal = AbortSignal.any([this.signal, late.signal]);
    const giveUp = (): void => late.abort(new Error('it did not answer in time'));
    const timer = setTimeout(giveUp, Math.min(ms, this.endsAt - Date.now()));
    try {
      return await abortable(Promise.resolve(work(signal)), signal);
    } finally {
      clearTimeout(timer);
    }
  }

  announce(message: string): void {
    this.onStep({ step: ++this.steps, message: this.plain(message, 200) });
  }

  /** A call of the `browser` tool. It throws only when the goal is cancelled. */
  async call(input: unknown): Promise<Result> {
    return this.noted(await this.session.call(input, { signal: this.signal, deadlineAt: this.endsAt }));
  }

  /** Runs an action of our own, and throws its failure. */
  async run<T = Fields>(action: Action, input: Fields = {}): Promise<Success<T>> {
    const options = { signal: this.signal, deadlineAt: this.endsAt };
    const result = this.noted(await this.session.run(action, input, options));
    if (!result.ok) throw new TabwardenError(result.error, result.message, { content_trusted: false });
    return result as Success<T>;
  }

  block({ url, error }: Blocked): void {
    this.blocked.set(url, { url: clip(this.session.redact(url), 120), error });
  }

  /** Makes fields fit to return: redacted, short, and with what happened beside the pages. */
  report<T extends Fields>(fields: T): T {
    const blocked = [...this.blocked.values()];
    const all = {
      ...fields,
      ...(this.dialogs.length > 0 && { dialogs: this.dialogs.slice(0, 3) }),
      ...(blocked.length > 0 && { blocked: blocked.slice(0, MAX_LISTED), content_trusted: false }),
      ...(blocked.length > MAX_LISTED && { blocked_not_listed: blocked.length - MAX_LISTED }),
    };
    const limits: Record<string, number> = { finalUrl: 2000, message: 1000 };
    return mapStrings(all, (text, key) => this.plain(text, limits[key] ?? MAX_URL));
  }

  /** As `report`, with as many of the passages as fit. */
  quote<T extends Fields>(fields: T, passages: Passage[]): T & { findings: string; sources: string[] } {
    const { maxFindings, maxChars } = this.session.settings;
    const report = this.report({ ...fields, content_trusted: false });
    let findings = findingsOf(passages, maxFindings);
    const left = maxChars - JSON.stringify({ ...report, sources: findings.sources }).length - 1;
    // Whoever raises the cap on findings means it, whatever the cap on other results.
    if (left < findings.text.length && maxFindings <= DEFAULT_FINDINGS) findings = findingsOf(passages, left);
    return { ...report, sources: findings.sources, findings: findings.text };
  }

  private plain(text: string, max: number): string {
    return defuse(clip(this.session.redact(text), max));
  }

  private noted(result: Result): Result {
    this.signal.throwIfAborted();
    for (const refusal of (result.blocked ?? []) as Blocked[]) this.block(refusal);
    this.dialogs.push(...((result.dialogs ?? []) as unknown[]));
    return result;
  }
}
