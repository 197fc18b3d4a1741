import type { Approver } from '../shared/oversight.ts';
import type { Approval } from './approval.ts';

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
