import { once } from 'node:events';
import type { Policy, RequestDecision } from '@tabwarden/policy';
import type { Answer, Passage } from '../browser/cdp/interception.ts';
import { READING_METHODS } from '../browser/cdp/writes.ts';
import type { Denial, Outgoing, RefusedRequest, Supervisor } from '../browser/guard/screening.ts';
import { mayAsk } from '../config/rules.ts';
import type { Settings } from '../config/settings.ts';
import { clip } from '../shared/marks.ts';
import type { Approver } from '../shared/oversight.ts';
import type { Blocked } from '../shared/result.ts';
import { Approval, type ApprovalDesk } from './approval.ts';
import type { SessionBrowser } from './browser.ts';
import { type Hold, Holds } from './holds.ts';
import type { Cause, Described, RequestLog } from './request-log.ts';
import type { Secrets } from './secrets.ts';
import { MAX_VALUE, shown, shownContent, shownFields } from './shown-fields.ts';

interface Parts {
  /** The session's. */
  name: string;
  settings: Settings;
  policy: Policy;
  secrets: Secrets;
  browser: SessionBrowser;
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
/** A longer URL could not be shown whole. */
const LONGEST_ASKED = 8000;
const NOBODY =
  'There is nobody to ask, so it was denied. To be asked, the operator can use --console-port, onApproval, or an MCP client that offers elicitation.';
const UNLOGGED: Denial = {
  error: 'storage_failed',
  message:
    'The audit log cannot be written, so the request was not sent. The operator must check --audit-log.',
};

/** A redirect's query may hold a token that nothing else has shown. */
const placeOf = (location: string): string => location.replace(/[?#;].*/s, '');

async function isApproved(approval: Approval): Promise<boolean> {
  if (!approval.fate) await once(approval.signal, 'abort');
  return approval.fate === 'approved';
}

/** Records one session's writes and refusals, and holds the requests and visits that the operator is asked about. */
export class RequestSupervisor implements Supervisor {
  readonly holds: Holds = new Holds();
  /** The latest ones, oldest first. */
  readonly stops: Stop[] = [];
  cause: Cause | undefined;
  /** How the latest caller can be asked. */
  caller: Approver | undefined;
  /** Held requests that no result has told of. */
  private unlisted: Approval[] = [];
  private readonly described = new WeakMap<Approval, Described>();
  private readonly approvals = new Map<string, Approval>();

  constructor(
    private readonly parts: Parts,
    private readonly desk: ApprovalDesk,
    readonly log: RequestLog,
  ) {}

  async admit(
    outgoing: Outgoing,
    { verdict, reason }: RequestDecision,
    unwanted: () => AbortSignal,
  ): Promise<Passage | Denial | undefined> {
    if (verdict === 'ask') {
      const approval = await this.hold(
        outgoing,
        'request',
        reason,
        { error: 'rule_denied', message: reason },
        unwanted(),
      );
      if (!(approval instanceof Approval)) return approval;
      if (!(await isApproved(approval))) return undefined;
      outgoing.once = true;
      return this.passageFor(this.described.get(approval) as Described, approval);
    }
    if (!this.log.wanted) return {};
    const described = await this.log.describe(outgoing, this.cause, { decision: 'allow', reason });
    return this.log.record(described.entry) ? this.passageFor(described) : UNLOGGED;
  }

  private get asksForHosts(): boolean {
    return this.parts.settings.otherHosts === 'ask' && this.desk.canAsk(this.caller);
  }

  /** Whether one of the session's requests may be held for the operator. */
  get mayHold(): boolean {
    return mayAsk(this.parts.settings) || this.asksForHosts || this.holds.all.length > 0;
  }

  /** For a result: the requests that have been held since the last one, and still wait. */
  takeUnlisted(): Blocked[] {
    return this.unlisted
      .splice(0)
      .filter(({ fate }) => !fate)
      .map(({ id, request }) => ({ url: clip(request.url, 300), error: 'approval_pending', approval: id }));
  }

  /** Asks the operator to grant the origin of a request that would otherwise be refused. Nothing for a repeat. */
  async askForHost(
    outgoing: Outgoing,
    refusal: Denial,
    unwanted: () => AbortSignal,
    reason: string,
  ): Promise<Approval | Denial | undefined> {
    const { settings, policy } = this.parts;
    const { url } = outgoing.request;
    if (settings.otherHosts === 'deny' || !policy.mayBeGranted(url) || url.length > LONGEST_ASKED)
      return refusal;
    return this.hold(outgoing, 'host', reason, refusal, unwanted());
  }

  /** The same, until it is decided. */
  async holdForHost(...asked: Parameters<RequestSupervisor['askForHost']>): Promise<Denial | boolean> {
    const approval = await this.askForHost(...asked);
    if (!(approval instanceof Approval)) return approval ?? false;
    const [outgoing] = asked;
    outgoing.once ||= !READING_METHODS.has(outgoing.request.method);
    return isApproved(approval);
  }

  noteRefusal({ url, error, message, visit }: RefusedRequest, outgoing: Outgoing | undefined): void {
    const { log, cause } = this;
    if (outgoing && (error === 'rule_denied' || error === UNLOGGED.error))
      this.noteStop(outgoing, cause, { error, message });
    if (!log.wanted) return;
    const subject = outgoing ?? { request: visit ? { url, method: 'GET' } : { url, method: null } };
    void log
      .describe(subject, cause, { decision: 'deny', reason: message })
      .then(({ entry }) => log.record({ ...entry, error }));
  }

  /** A question of this session, also one that was decided a while ago. */
  approval(id: string): Approval | undefined {
    return this.approvals.get(id);
  }

  /** Makes a question that `wait_for` can find. Its approval grants `origin`. */
  open(request: Omit<Approval['request'], 'session'>, isRecorded = true, origin?: string): Approval {
    const { id } = request;
    const approval = new Approval({ ...request, session: this.parts.name }, (decision, by) => {
      const granted = decision === 'approved' ? origin : undefined;
      const isOnRecord = !isRecorded || this.log.record({ event: 'approval', id, decision, by, granted });
      if (granted && isOnRecord) this.desk.granted.add(granted);
      return isOnRecord;
    });
    this.approvals.set(id, approval);
    const oldest = [...this.approvals.values()].find(({ fate }) => fate);
    if (oldest && this.approvals.size > MAX_REMEMBERED) this.approvals.delete(oldest.id);
    return approval;
  }

  /** `refusal` is what becomes of it if nobody is asked. Nothing if it repeats one that waits. */
  private async hold(
    outgoing: Outgoing,
    kind: 'request' | 'host',
    reason: string,
    refusal: Denial,
    unwanted: AbortSignal,
  ): Promise<Approval | Denial | undefined> {
    const { cause, holds, log } = this;
    const { settings, policy, secrets } = this.parts;
    const { request } = outgoing;
    if (!this.desk.canAsk(this.caller)) return { ...refusal, message: `${refusal.message} ${NOBODY}` };
    const described = await log.describe(outgoing, cause, { decision: 'ask', reason });
    const { entry, changed } = described;
    const twin = holds.twinOf(request);
    if (twin) {
      log.record({ ...entry, decision: 'deny', reason: `It repeats ${twin.id}, which is waiting.` });
      this.noteStop(outgoing, cause, twin);
      return undefined;
    }
    const inAction = cause?.acts === true;
    const objection = holds.objection(request, inAction);
    if (objection) return { ...refusal, message: `${refusal.message} ${objection}` };
    if (!log.record(entry)) return UNLOGGED;

    const { id, action, target, title, by } = entry;
    const isHost = kind === 'host';
    const question = {
      ...{ id, kind, method: entry.method as string, action, target, title, by, changed },
      url: shown(request.url, secrets.redact, Number.POSITIVE_INFINITY),
      reason: entry.reason,
      warning: holds.warning(request),
      fields: shownFields(request, secrets),
      ...shownContent(request, secrets),
      expiresAt: Date.now() + settings.approvalTimeout * 1000,
    };
    const origin = isHost ? new URL(policy.checkUrl(request.url).url).origin : undefined;
    const approval = this.open(question, true, origin);
    const hold = { outgoing, approval, inAction };
    holds.add(hold);
    this.described.set(approval, described);
    this.tellTabs(hold);
    this.noteStop(outgoing, cause, approval);
    unwanted.addEventListener('abort', () => approval.decide('dropped'));
    if (unwanted.aborted) approval.decide('dropped');
    else this.desk.ask(approval, this.caller);
    return approval;
  }

  private tellTabs({ outgoing: { type, networkId, request }, approval }: Hold): void {
    const { tabs } = this.parts.browser;
    approval.signal.addEventListener('abort', () => {
      const denial = approval.denial();
      if (denial)
        tabs?.writes.noteRefusal(networkId, request, { error: denial.code, message: denial.message });
    });
    this.unlisted = [...this.unlisted.filter(({ fate }) => !fate), approval];
    if (type === 'visit') tabs?.noteHeldVisit();
  }

  private noteStop(
    { request: { method, url }, type, networkId, write }: Outgoing,
    cause: Cause | undefined,
    outcome: Stop['outcome'],
  ): void {
    const outgoing = { request: { method, url }, type, networkId, write };
    if (this.stops.push({ outgoing, cause, outcome }) > MAX_REMEMBERED) this.stops.shift();
  }

  private passageFor({ entry: { id }, forgetChanges }: Described, approval?: Approval): Passage {
    const onAnswer = (answer: Answer): void => {
      if (approval) approval.answer = answer;
      if (answer.status === null) {
        this.log.record({ event: 'response', id, status: null, error: answer.error, unsent: answer.gone });
        return;
      }
      if (answer.status < 400) forgetChanges();
      const location =
        answer.location && shown(placeOf(answer.location), this.parts.secrets.redact, MAX_VALUE);
      this.log.record({ event: 'response', id, status: answer.status, location });
    };
    return { onAnswer };
  }
}
