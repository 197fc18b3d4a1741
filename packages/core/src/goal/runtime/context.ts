import { defuse } from '@tabwarden/policy';
import type * as z from 'zod';
import type { Action, InputOf } from '../../actions/action.ts';
import type { findings, report, Some } from '../../actions/output.ts';
import { browser, internalTool } from '../../dispatch/call-execution.ts';
import { type ExecuteOptions, execute } from '../../dispatch/execute.ts';
import type { SessionState } from '../../session/state.ts';
import type { CallInfo } from '../../shared/events.ts';
import { clip } from '../../shared/marks.ts';
import { mapStrings } from '../../shared/objects.ts';
import { type Blocked, type Fields, type Result, TabwardenError } from '../../shared/result.ts';
import { abortable } from '../../shared/waiting.ts';
import { findingsOf } from '../rank/findings.ts';
import type { Passage } from '../rank/passages.ts';
import { afterApproval, untilHandedBack } from './approvals.ts';
import type { everyGoal } from './output.ts';
import { loginHosts } from './page-actions.ts';
import type { SessionLease } from './session-provider.ts';
import type { GoalStep } from './types.ts';

type Report = Some<typeof report>;

const MAX_LISTED = 10;
const DEFAULT_FINDINGS = 4000;

/** One call of a goal tool: its sessions, its time, and what happened beside the pages. */
export class GoalContext {
  /** Aborts when the call is cancelled. */
  readonly signal: AbortSignal;
  /** The one that its calls go to. */
  session: SessionState;
  private readonly sessions: Set<SessionState>;
  private steps = 0;
  private withheld: string | undefined;
  private readonly blocked = new Map<string, Blocked>();
  private readonly dialogs: NonNullable<Report['dialogs']> = [];
  /** For each of its calls. */
  private readonly options: ExecuteOptions;

  constructor(
    private readonly lease: SessionLease,
    { info, signal, options }: { info: CallInfo; signal: AbortSignal; options?: ExecuteOptions },
    /** When the work must stop, in milliseconds since the epoch. */
    readonly endsAt: number,
    private readonly onStep: (step: GoalStep) => void,
  ) {
    this.signal = signal;
    this.session = lease.session;
    this.sessions = new Set([lease.session]);
    this.options = { parent: info, signal, deadlineAt: endsAt, onApproval: options?.onApproval };
  }

  get outOfTime(): boolean {
    // A timer may fire a little before the clock says that it is due.
    return Date.now() >= this.endsAt - 20;
  }

  /** A page of one session may show a secret of the other, which came in a link. */
  readonly redact = (text: string): string =>
    [...this.sessions].reduce((hidden, { redact }) => redact(hidden), text);

  /** The hosts that the goal may have started with a login for. */
  async loginHosts(): Promise<string[]> {
    const { profile, storageState, reuseContext } = this.session.settings;
    if (!(profile || storageState || reuseContext)) return [];
    return [...(await this.run(loginHosts, {})).hosts, ...this.lease.inherited];
  }

  /** The goal's session without logins, started. */
  async signedOut(): Promise<SessionState> {
    this.signal.throwIfAborted();
    const session = this.lease.signedOut();
    this.sessions.add(session);
    if (!session.openTabs) await execute(internalTool(loginHosts), session, {}, this.options);
    return session;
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
    this.onStep({ step: ++this.steps, message: defuse(clip(this.redact(message), 200)) });
  }

  /** A call of the `browser` tool. It throws only when the goal is cancelled. */
  async call(input: unknown, options?: ExecuteOptions): Promise<Result & Report> {
    await untilHandedBack(this);
    const result = await this.decided(
      await execute(browser, this.session, input, { ...options, ...this.options }),
    );
    return this.session === this.lease.session ? result : mapStrings(result, this.lease.session.redact);
  }

  /** Runs an action of our own, and throws its failure. */
  async run<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
    action: Action<Input, Output>,
    input: InputOf<Input>,
  ): Promise<InputOf<Output>> {
    const tool = internalTool(action as Action<Input, z.ZodRawShape>);
    await untilHandedBack(this);
    const first = await execute(tool, this.session, input, this.options);
    const result = await this.decided(first);
    // An action that was cut short gave no fields. Only one that went to a page has done its work all the same.
    const isUnsent = this.session.supervisor.approval(String(first.approval))?.isUnsent;
    if (result.ok && !first.ok && (isUnsent || action.effect !== 'navigates')) return this.run(action, input);
    if (!result.ok)
      throw new TabwardenError(result.error, result.message, { http_status: result.http_status });
    return result as Fields as InputOf<Output>;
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
      return [...this.sessions].some(({ supervisor }) => supervisor.approval(approval)?.fate === 'approved')
        ? []
        : [{ url, error: 'approval_denied' }];
    });
    return {
      ...(this.withheld && { logins_withheld: this.withheld }),
      ...(this.dialogs.length > 0 && { dialogs: this.dialogs.slice(0, 3) }),
      ...(blocked.length > 0 && { blocked: blocked.slice(0, MAX_LISTED) }),
      ...(blocked.length > MAX_LISTED && { blocked_not_listed: blocked.length - MAX_LISTED }),
    };
  }

  /** As many of the passages as fit, for a result's `findings`. */
  quote(passages: Passage[]): z.output<typeof findings> {
    const { maxFindings } = this.session.settings;
    return (room) => {
      const all = findingsOf(passages, maxFindings);
      const left = room - JSON.stringify({ sources: all.sources }).length;
      // Whoever raises the cap on findings means it, whatever the cap on other results.
      const fits = all.text.length <= left || maxFindings > DEFAULT_FINDINGS;
      const { sources, text } = fits ? all : findingsOf(passages, left);
      return { sources, findings: text };
    };
  }

  private decided(result: Result): Promise<Result & Report> {
    const wait = async (input: Fields): Promise<Result> =>
      this.noted(await execute(browser, this.session, input, { ...this.options, denied: [] }));
    return afterApproval(this, this.noted(result), wait);
  }

  private noted(result: Result & Report): Result & Report {
    this.signal.throwIfAborted();
    for (const refusal of result.blocked ?? []) this.block(refusal as Blocked);
    this.withheld ??= result.logins_withheld;
    this.dialogs.push(...(result.dialogs ?? []));
    return result;
  }
}
