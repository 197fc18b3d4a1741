import { defuse } from '@tabwarden/policy';
import type * as z from 'zod';
import type { Settings } from '../../config/settings.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Session, SessionCallOptions } from '../../engine/session.ts';
import type {
  findings,
  OperationInput,
  OperationOutput,
  Operations,
  report,
  Some,
} from '../../engine/toolkit.ts';
import { clip } from '../../shared/marks.ts';
import { mapStrings } from '../../shared/objects.ts';
import { type Blocked, type Result, TabwardenError } from '../../shared/result.ts';
import { abortable, within } from '../../shared/waiting.ts';
import { findingsOf } from '../rank/findings.ts';
import type { Passage } from '../rank/sentences.ts';
import type { everyGoal } from './output.ts';
import type { GoalOptions, GoalStep } from './types.ts';

type Report = Some<typeof report>;

/** A goal whose turn has come. */
export interface GoalCall extends Pick<GoalOptions, 'onApproval' | 'binding'> {
  id: number;
  signal: AbortSignal;
  /** When the work must stop, in milliseconds since the epoch. */
  endsAt: number;
  onStep(step: GoalStep): void;
}

const MAX_LISTED = 10;
/** Of dialogs, and of pages that were cut off. */
const MAX_TOLD = 3;
const DEFAULT_FINDINGS = 4000;
const LATE = Symbol('late');

/** One call of a goal tool: its sessions, its time, and what happened beside the pages. */
export class GoalContext {
  readonly settings: Settings;
  /** Aborts when the call is cancelled. */
  readonly signal: AbortSignal;
  readonly endsAt: number;
  /** For each of its calls. */
  readonly options: SessionCallOptions;
  /** The one that its calls go to. */
  session: Session;
  private withoutLogins: Session | undefined;
  private steps = 0;
  private withheld: string | undefined;
  private readonly blocked = new Map<string, Blocked>();
  private readonly dialogs: NonNullable<Report['dialogs']> = [];
  /** What a goal found, or did not find, in a page that was cut off is no verdict on the whole page. */
  private readonly cuts = new Set<string>();
  private readonly stopObserving: () => void;

  constructor(
    private readonly engine: Engine,
    /** The session that has the logins. */
    readonly own: Session,
    private readonly goal: GoalCall,
  ) {
    const { id, signal, endsAt, onApproval } = goal;
    this.settings = own.settings;
    this.signal = signal;
    this.endsAt = endsAt;
    this.session = own;
    // A goal has no caller to come back later, so it waits for the operator itself.
    const onHeld = (): void => this.announce('Waiting for the operator');
    this.options = { parent: id, signal, deadlineAt: endsAt, onApproval, onHeld };
    this.stopObserving = engine.observe((event) => {
      if (event.type === 'result' && event.call.parent === id) this.note(event.result as Report);
    });
  }

  get outOfTime(): boolean {
    // A timer may fire a little before the clock says that it is due.
    return Date.now() >= this.endsAt - 20;
  }

  /** A page of one session may show a secret of the other, which came in a link. */
  readonly redact = (text: string): string => {
    const hidden = this.own.redact(text);
    return this.withoutLogins?.redact(hidden) ?? hidden;
  };

  /** A read-only session that has no login. It ends with the goal. */
  signedOut(): Session {
    this.signal.throwIfAborted();
    const { binding } = this.goal;
    this.withoutLogins ??= this.engine.openSession({ readOnly: true, withoutLogins: true, binding });
    return this.withoutLogins;
  }

  /** Waits for the caller's own code, but no longer than `ms`, the goal's time or its cancellation. */
  async limited<T>(work: (signal: AbortSignal) => Promise<T> | T, ms = Number.POSITIVE_INFINITY): Promise<T> {
    const late = new AbortController();
    const signal = AbortSignal.any([this.signal, late.signal]);
    const working = abortable(Promise.resolve(work(signal)), signal);
    const answer = await within(working, Math.min(ms, this.endsAt - Date.now()), LATE);
    if (answer !== LATE) return answer as T;
    late.abort(new Error('it did not answer in time'));
    throw late.signal.reason;
  }

  announce(message: string): void {
    this.goal.onStep({ step: ++this.steps, message: defuse(clip(this.redact(message), 200)) });
  }

  /** A call of the `browser` tool. It throws only when the goal is cancelled. */
  async call(input: unknown, options?: SessionCallOptions): Promise<Result & Report> {
    const result = await this.session.call(input, { ...options, ...this.options });
    this.signal.throwIfAborted();
    return this.session === this.own ? result : mapStrings(result, this.own.redact);
  }

  /** Throws the operation's failure. */
  async perform<Name extends keyof Operations>(
    name: Name,
    input: OperationInput<Name>,
  ): Promise<OperationOutput<Name>> {
    const result = await this.session.perform(name, input, this.options);
    this.signal.throwIfAborted();
    if (result.ok) return result;
    throw new TabwardenError(result.error, result.message, { http_status: result.http_status });
  }

  block(refusal: Blocked): void {
    // Such a link is opened in the other session, or listed as skipped.
    if (refusal.error !== 'not_followed') this.blocked.set(refusal.url, refusal);
  }

  /** What happened beside the pages. */
  notices(): Some<typeof everyGoal> {
    // What was held has been sent by now, or never will be.
    const blocked = [...this.blocked.values()].flatMap(({ url, error, approval }): Blocked[] => {
      if (!approval) return [{ url, error }];
      const wasSent = this.own.wasApproved(approval) || this.withoutLogins?.wasApproved(approval);
      return wasSent ? [] : [{ url, error: 'approval_denied' }];
    });
    return {
      ...(this.withheld && { logins_withheld: this.withheld }),
      ...(this.dialogs.length > 0 && { dialogs: this.dialogs.slice(0, MAX_TOLD) }),
      ...(blocked.length > 0 && { blocked: blocked.slice(0, MAX_LISTED) }),
      ...(blocked.length > MAX_LISTED && { blocked_not_listed: blocked.length - MAX_LISTED }),
      ...(this.cuts.size > 0 && { incomplete: [...this.cuts].slice(0, MAX_TOLD).join(' ') }),
    };
  }

  /** As many of the passages as fit, for a result's `findings`. */
  quote(passages: Passage[]): z.output<typeof findings> {
    const { maxFindings } = this.settings;
    return (room) => {
      const all = findingsOf(passages, maxFindings);
      const left = room - JSON.stringify({ sources: all.sources }).length;
      // Whoever raises the cap on findings means it, whatever the cap on other results.
      const fits = all.text.length <= left || maxFindings > DEFAULT_FINDINGS;
      const { sources, text } = fits ? all : findingsOf(passages, left);
      return { sources, findings: text };
    };
  }

  end(): void {
    this.stopObserving();
    void this.withoutLogins?.close({ atOnce: true });
  }

  private note({ blocked = [], dialogs = [], logins_withheld, incomplete }: Report): void {
    for (const refusal of blocked) this.block(refusal as Blocked);
    this.withheld ??= logins_withheld;
    this.dialogs.push(...dialogs);
    if (incomplete) this.cuts.add(incomplete);
  }
}
