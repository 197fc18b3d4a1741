import type { Answer } from '../browser/cdp/interception.ts';
import { clip } from '../shared/marks.ts';
import type { ApprovalOutcome, ApprovalRequest, Approver } from '../shared/oversight.ts';
import { TabwardenError } from '../shared/result.ts';

/** `unlogged`: it was approved, but that could not be recorded. `unasked`: whoever was to be asked failed. */
export type Fate = ApprovalOutcome | 'unlogged' | 'unasked';

const WHY_NOT: Record<Exclude<Fate, 'approved'>, string> = {
  refused: 'the operator refused it',
  expired: 'nobody decided in time (--approval-timeout)',
  dropped: 'its page or its session ended, or called it off, before a decision came',
  unlogged: 'the audit log cannot be written',
  unasked: 'asking the operator failed',
};

/** One question to the operator. The first decision is the only one. */
export class Approval {
  fate: Fate | undefined;
  decidedAt = 0;
  /** How the request ended, once it has been sent. */
  answer: Answer | undefined;
  /** It is for a step that has not been done, and not for a request that the browser holds. */
  isUnsent = false;
  private readonly over = new AbortController();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    readonly request: ApprovalRequest,
    /** Records the decision, and says whether it could. */
    private readonly record: (decision: ApprovalOutcome, by?: string) => boolean,
  ) {
    if (request.expiresAt !== undefined)
      this.timer = setTimeout(() => this.decide('expired'), request.expiresAt - Date.now()).unref();
  }

  get id(): string {
    return this.request.id;
  }

  /** Aborts with the decision. */
  get signal(): AbortSignal {
    return this.over.signal;
  }

  /** False if it had been decided. */
  decide(fate: Exclude<Fate, 'unlogged'>, by?: string): boolean {
    if (this.fate) return false;
    clearTimeout(this.timer);
    this.fate = fate;
    this.decidedAt = Date.now();
    if (!this.record(fate === 'unasked' ? 'dropped' : fate, by) && fate === 'approved')
      this.fate = 'unlogged';
    this.over.abort();
    return true;
  }

  stopClock(): void {
    clearTimeout(this.timer);
    this.request.expiresAt = undefined;
  }

  /** What a call answers in the meantime. `lead` says how it came to that. */
  pending(lead = ''): TabwardenError {
    const what =
      this.request.kind !== 'takeover'
        ? `${this.subject} was held for the operator's approval. Do not repeat the action`
        : 'Wait for the operator to hand the browser back. Do not repeat the call';
    const message = `${lead}${what}: use wait_for with approval "${this.id}".`;
    return new TabwardenError('approval_pending', message, { approval: this.id });
  }

  /** Why nothing came of it, if that is so. */
  denial(): TabwardenError | undefined {
    const fate = this.answer && 'gone' in this.answer ? 'dropped' : this.fate;
    if (!fate || fate === 'approved') return undefined;
    const what =
      this.request.kind !== 'takeover' ? `${this.subject} was not sent` : 'The operator did not help';
    const message = `${what}: ${WHY_NOT[fate]}. Tell the user, and do not try another way.`;
    return new TabwardenError('approval_denied', message, { approval: this.id });
  }

  /** What to tell the caller if it was sent, and its connection ended without an answer. */
  unanswered(): TabwardenError | undefined {
    if (this.answer?.status !== null || this.answer.gone) return undefined;
    const message = `${this.subject} was approved and sent once, but got no answer, so its outcome is unknown: it may have taken effect. Check on the site before you repeat it.`;
    return new TabwardenError('write_failed', message, { approval: this.id });
  }

  private get subject(): string {
    return `The ${this.request.method} to ${clip(this.request.url, 200)}`;
  }
}

/** Where an engine's questions wait, and who can be asked. */
export class ApprovalDesk {
  /** The ports of the consoles that are attached. */
  readonly consoles = new Set<number>();
  /** The origins that the operator has granted. */
  readonly granted = new Set<string>();
  private readonly waiting = new Map<string, Approval>();

  constructor(private readonly onApproval: Approver | undefined) {}

  get pending(): Approval[] {
    return [...this.waiting.values()];
  }

  /** `caller` is how the session's caller can be asked, such as by its MCP client. */
  canAsk(caller: Approver | undefined): boolean {
    return this.consoles.size > 0 || this.onApproval !== undefined || caller !== undefined;
  }

  /** Shows it to the consoles until it is decided. */
  post(approval: Approval): void {
    this.waiting.set(approval.id, approval);
    approval.signal.addEventListener('abort', () => this.waiting.delete(approval.id));
  }

  /** Asks everyone at once. The first answer counts, and one who fails leaves it to the others. */
  ask(approval: Approval, caller: Approver | undefined): void {
    this.post(approval);
    const { request, signal } = approval;
    const answers = Object.entries({ onApproval: this.onApproval, client: caller }).map(
      async ([by, approver]) => {
        if (!approver) return;
        const approved = await approver(structuredClone(request), { signal });
        approval.decide(approved === true ? 'approved' : 'refused', by);
      },
    );
    void Promise.allSettled(answers).then(() => this.consoles.size === 0 && approval.decide('unasked'));
  }

  /** False if nothing with this id waits. */
  decide(id: string, approve: boolean): boolean {
    return this.waiting.get(id)?.decide(approve ? 'approved' : 'refused', 'console') ?? false;
  }
}
