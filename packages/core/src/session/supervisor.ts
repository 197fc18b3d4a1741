import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { RequestDecision } from '@tabwarden/policy';
import { type Answer, type Passage, READING_METHODS } from '../browser/cdp/hooks/requests.ts';
import type { Denial, Outgoing, RefusedRequest, Supervisor } from '../browser/guard/screening.ts';
import type { Settings } from '../config/settings.ts';
import { mapStrings } from '../shared/objects.ts';
import { type ActionTarget, type Approver, type AuditEntry, newRequestId } from '../shared/oversight.ts';
import { Approval } from './approval.ts';
import type { ApprovalDesk } from './approval-desk.ts';
import type { AuditTrail } from './audit-trail.ts';
import { Holds } from './holds.ts';
import { MAX_VALUE, shown, shownFields } from './shown-fields.ts';

/** What a supervisor needs from its session. */
export interface Supervised {
  readonly name: string;
  readonly settings: Settings;
  readonly redact: (text: string) => string;
  learnCookies(): Promise<void>;
  noteHold(outgoing: Outgoing, approval: Approval): void;
}

/** The step that is running. */
export interface Cause {
  call: string;
  action: string;
  target?: ActionTarget;
  /** It gives the page input, or sends the tab somewhere. */
  acts: boolean;
}

/** A request that was held, or that the rules denied. */
export interface Stop {
  outgoing: Outgoing;
  /** The step during which it began. */
  cause: Cause | undefined;
  outcome: Approval | Denial;
}

type RequestEntry = Extract<AuditEntry, { event: 'request' }>;

const MAX_REMEMBERED = 200;
const NOBODY =
  'There is nobody to ask, so it was denied. The operator can use --console-port, onApproval, or an MCP client that offers elicitation.';
const UNLOGGED: Denial = {
  error: 'storage_failed',
  message:
    'The audit log cannot be written, so the request was not sent. The operator must check --audit-log.',
};

/** Records one session's writes and refusals, and holds the requests that a rule asks about. */
export class RequestSupervisor implements Supervisor {
  readonly holds: Holds = new Holds();
  /** The latest ones, oldest first. */
  readonly stops: Stop[] = [];
  cause: Cause | undefined;
  /** How the latest caller can be asked. */
  caller: Approver | undefined;
  private readonly approvals = new Map<string, Approval>();
  private readonly working = new Set<Promise<unknown>>();

  constructor(
    private readonly session: Supervised,
    private readonly desk: ApprovalDesk,
    private readonly trail: AuditTrail,
  ) {}

  async admit(
    outgoing: Outgoing,
    decision: RequestDecision,
    closed: AbortSignal,
  ): Promise<Passage | Denial | undefined> {
    if (decision.verdict === 'ask') return this.hold(outgoing, decision.reason, closed);
    if (!this.trail.wanted) return {};
    const entry = await this.describe(outgoing, 'allow', decision.reason);
    return this.record(entry) ? { onAnswer: (answer) => this.noteAnswer(entry.id, answer) } : UNLOGGED;
  }

  noteRefusal({ url, error, message, visit }: RefusedRequest, outgoing: Outgoing | undefined): void {
    if (outgoing && (error === 'rule_denied' || error === UNLOGGED.error))
      this.noteStop(outgoing, { error, message });
    if (!this.trail.wanted) return;
    const request = outgoing?.request ?? (visit ? { url, method: 'GET' } : { url, method: null });
    void this.describe({ request, write: outgoing?.write }, 'deny', message).then((entry) =>
      this.record({ ...entry, error }),
    );
  }

  /** Resolves when the requests so far are recorded, and held if they are to be. */
  async caughtUp(): Promise<void> {
    await Promise.all(this.working);
  }

  /** A question of this session, also one that was decided a while ago. */
  approval(id: string): Approval | undefined {
    return this.approvals.get(id);
  }

  /** Makes a question that `wait_for` can find. */
  open(request: Omit<Approval['request'], 'session'>, isRecorded = true): Approval {
    const { id } = request;
    const approval = new Approval(
      { ...request, session: this.session.name },
      (decision, by) => !isRecorded || this.record({ event: 'approval', id, decision, by }),
    );
    this.approvals.set(id, approval);
    const oldest = [...this.approvals.values()].find(({ fate }) => fate);
    if (oldest && this.approvals.size > MAX_REMEMBERED) this.approvals.delete(oldest.id);
    return approval;
  }

  record(entry: AuditEntry): boolean {
    return this.trail.record(this.session.name, entry);
  }

  private async hold(
    outgoing: Outgoing,
    reason: string,
    closed: AbortSignal,
  ): Promise<Passage | Denial | undefined> {
    const { cause, holds, session } = this;
    const { request } = outgoing;
    const inAction = cause?.acts === true;
    let approval: Approval | undefined;
    let ended = false;
    function drop(): void {
      ended = true;
      approval?.decide('dropped');
    }
    const stopWatching = outgoing.onEnd(drop);
    closed.addEventListener('abort', drop);
    try {
      const entry = await this.describe(outgoing, 'ask', reason);
      const twin = holds.twinOf(request);
      if (twin) {
        this.record({ ...entry, decision: 'deny', reason: `It repeats ${twin.id}, which is waiting.` });
        return void this.noteStop(outgoing, twin, cause);
      }
      const objection = this.desk.canAsk(this.caller) ? holds.objection(request, inAction) : NOBODY;
      if (objection) return { error: 'rule_denied', message: `${reason} ${objection}` };
      if (!this.record(entry)) return UNLOGGED;
      const { id, url, action, target } = entry;
      const held = this.open({
        ...{ id, kind: 'request', method: entry.method as string, url, reason: entry.reason, action, target },
        fields: shownFields(request, session.redact),
        expiresAt: Date.now() + session.settings.approvalTimeout * 1000,
      });
      approval = held;
      holds.add({ outgoing, approval, inAction });
      session.noteHold(outgoing, approval);
      this.noteStop(outgoing, approval, cause);
      if (ended || closed.aborted) approval.decide('dropped');
      else this.desk.ask(approval, this.caller);
      if (!approval.fate) await once(approval.signal, 'abort');
      return approval.fate === 'approved'
        ? { onAnswer: (answer) => this.noteAnswer(id, answer, held) }
        : undefined;
    } finally {
      stopWatching();
      closed.removeEventListener('abort', drop);
    }
  }

  /** A request may carry a token that was set a moment ago, so this waits for a look at them. */
  private async describe(
    { request, write }: { request: Outgoing['request'] | { url: string; method: null }; write?: boolean },
    decision: RequestEntry['decision'],
    reason: string,
  ): Promise<RequestEntry> {
    const { cause, session } = this;
    const learning = session.learnCookies().catch(() => {});
    // Whoever has caught up must find what follows this wait done.
    const work = learning.then(() => setImmediate()).finally(() => this.working.delete(work));
    this.working.add(work);
    await learning;
    const safe = (text: string): string => shown(text, session.redact, MAX_VALUE);
    const { method, url } = request;
    const fields = method && URL.canParse(url) ? shownFields({ ...request, method }, session.redact) : {};
    return {
      ...{ event: 'request', id: newRequestId(), call: cause?.call ?? null, action: cause?.action },
      ...mapStrings({ target: cause?.target, method, url, reason }, safe),
      ...{ fields: Object.keys(fields), write: write ?? !READING_METHODS.has(method ?? 'GET'), decision },
    };
  }

  private noteStop(outgoing: Outgoing, outcome: Stop['outcome'], cause = this.cause): void {
    // The body is of no more use, and may be large.
    const { method, url } = outgoing.request;
    const stop = {
      outgoing: { ...outgoing, request: { method, url }, onEnd: () => () => {} },
      outcome,
      cause,
    };
    if (this.stops.push(stop) > MAX_REMEMBERED) this.stops.shift();
  }

  private noteAnswer(id: string, answer: Answer, approval?: Approval): void {
    if (approval) approval.answer = answer;
    this.record({
      event: 'response',
      id,
      status: answer.status,
      error: 'error' in answer ? answer.error : undefined,
    });
  }
}
