import { once } from 'node:events';
import type { RequestDecision } from '@tabwarden/policy';
import type { Answer, Passage } from '../browser/cdp/hooks/requests.ts';
import type { Denial, Outgoing, RefusedRequest, Supervisor } from '../browser/guard/screening.ts';
import type { Settings } from '../config/settings.ts';
import type { Approver } from '../shared/oversight.ts';
import { Approval } from './approval.ts';
import type { ApprovalDesk } from './approval-desk.ts';
import { type Hold, Holds } from './holds.ts';
import type { Cause, Logged, RequestLog } from './request-log.ts';
import { shownFields } from './shown-fields.ts';

/** What a supervisor needs from its session. */
export interface Supervised extends Logged {
  readonly settings: Settings;
  noteHold(hold: Hold): void;
}

/** A request that was held, or that the rules denied. */
export interface Stop {
  /** Without its body, which may be large. */
  outgoing: Omit<Outgoing, 'onEnd'>;
  /** The step during which it began. */
  cause: Cause | undefined;
  outcome: Approval | Denial;
}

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
  fence: Supervisor['fence'];
  private readonly approvals = new Map<string, Approval>();

  constructor(
    private readonly session: Supervised,
    private readonly desk: ApprovalDesk,
    readonly log: RequestLog,
  ) {}

  async admit(
    outgoing: Outgoing,
    { verdict, reason }: RequestDecision,
    unwanted: AbortSignal,
  ): Promise<Passage | Denial | undefined> {
    if (verdict === 'ask') return this.hold(outgoing, reason, unwanted);
    if (!this.log.wanted) return {};
    const entry = await this.log.entryFor(outgoing, this.cause, { decision: 'allow', reason });
    return this.log.record(entry) ? { onAnswer: (answer) => this.noteAnswer(entry.id, answer) } : UNLOGGED;
  }

  noteRefusal({ url, error, message, visit }: RefusedRequest, outgoing: Outgoing | undefined): void {
    const { log, cause } = this;
    if (outgoing && (error === 'rule_denied' || error === UNLOGGED.error))
      this.noteStop(outgoing, cause, { error, message });
    if (!log.wanted) return;
    const subject = outgoing ?? { request: visit ? { url, method: 'GET' } : { url, method: null } };
    void log
      .entryFor(subject, cause, { decision: 'deny', reason: message })
      .then((entry) => log.record({ ...entry, error }));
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
      (decision, by) => !isRecorded || this.log.record({ event: 'approval', id, decision, by }),
    );
    this.approvals.set(id, approval);
    const oldest = [...this.approvals.values()].find(({ fate }) => fate);
    if (oldest && this.approvals.size > MAX_REMEMBERED) this.approvals.delete(oldest.id);
    return approval;
  }

  private async hold(
    outgoing: Outgoing,
    reason: string,
    unwanted: AbortSignal,
  ): Promise<Passage | Denial | undefined> {
    const { cause, holds, session, log } = this;
    const { request } = outgoing;
    const entry = await log.entryFor(outgoing, cause, { decision: 'ask', reason });
    const twin = holds.twinOf(request);
    if (twin) {
      log.record({ ...entry, decision: 'deny', reason: `It repeats ${twin.id}, which is waiting.` });
      this.noteStop(outgoing, cause, twin);
      return undefined;
    }
    const inAction = cause?.acts === true;
    const objection = this.desk.canAsk(this.caller) ? holds.objection(request, inAction) : NOBODY;
    if (objection) return { error: 'rule_denied', message: `${reason} ${objection}` };
    if (!log.record(entry)) return UNLOGGED;

    const { id, url, action, target } = entry;
    const approval = this.open({
      ...{ id, kind: 'request', method: entry.method as string, url, reason: entry.reason, action, target },
      fields: shownFields(request, session.redact),
      expiresAt: Date.now() + session.settings.approvalTimeout * 1000,
    });
    const hold = { outgoing, approval, inAction };
    const decided = once(approval.signal, 'abort');
    holds.add(hold);
    session.noteHold(hold);
    this.noteStop(outgoing, cause, approval);
    unwanted.addEventListener('abort', () => approval.decide('dropped'));
    if (unwanted.aborted) approval.decide('dropped');
    else this.desk.ask(approval, this.caller);
    await decided;
    return approval.fate === 'approved'
      ? { onAnswer: (answer) => this.noteAnswer(id, answer, approval) }
      : undefined;
  }

  private noteStop(
    { request: { method, url }, type, networkId, write }: Outgoing,
    cause: Cause | undefined,
    outcome: Stop['outcome'],
  ): void {
    const outgoing = { request: { method, url }, type, networkId, write };
    if (this.stops.push({ outgoing, cause, outcome }) > MAX_REMEMBERED) this.stops.shift();
  }

  private noteAnswer(id: string, answer: Answer, approval?: Approval): void {
    if (approval) approval.answer = answer;
    const error = 'error' in answer ? answer.error : undefined;
    this.log.record({ event: 'response', id, status: answer.status, error });
  }
}
