/** A call of the `browser` tool under its caller's deadline: which step it may begin, and what it says if it is cut off. */
import type { Action } from '../actions/action.ts';
import type { Write } from '../browser/cdp/writes.ts';
import type { Approval } from '../session/approval.ts';
import { isUnaccepted } from '../session/own-writes.ts';
import type { SessionState } from '../session/state.ts';
import { subjectOf } from '../session/write-failure.ts';
import { type Failure, TabwardenError, toFailure } from '../shared/result.ts';
import { LEAST_STEP_MS } from '../shared/time-limits.ts';
import type { Call } from './execute.ts';
import type { Step } from './request.ts';

const PASSED = "The call's deadline (over MCP, --client-timeout) passed";
const MAX_TOLD = 3;

/** Whether doing the step twice, or a part of it, may differ from doing it once. */
function acts({ definition: { effect, passive, presses }, input }: Step<Action>): boolean {
  return effect === 'reads' ? presses?.(input) !== undefined : !passive;
}

function fateOf(write: Write): string {
  const subject = `The ${subjectOf(write)}`;
  const { status, mocked } = write.request;
  if (mocked) return `${subject} was mocked.`;
  if (write.refusal) return `${subject} was not sent.`;
  if (status === null)
    return `${subject} was sent and has no answer, so its outcome is unknown: it may have taken effect.`;
  return `${subject} was sent (status ${status}) and may have taken effect.`;
}

export class Deadline {
  /** The step that has been let go ahead, and has not ended. */
  private running: { step: Step<Action>; since: number } | undefined;

  constructor(
    private readonly session: SessionState,
    private readonly call: Call<Action>,
  ) {}

  /** Throws if the step would act with too little time left to see what came of it. */
  checkTime(step: Step<Action>): void {
    const { calledAt, options } = this.call;
    const { deadlineAt = Number.POSITIVE_INFINITY, awaitsWrites } = options;
    // Whoever gives a call little time still wants it tried. A form's steps share their goal's time.
    const least = awaitsWrites ? LEAST_STEP_MS : Math.min(LEAST_STEP_MS, (deadlineAt - calledAt) / 2);
    const heldMs = Number(step.input.hold ?? 0) * 1000;
    if (!acts(step) || Date.now() + least + heldMs < deadlineAt) return;
    const advice =
      calledAt + least + heldMs < deadlineAt
        ? `Send it${this.call.isBatch ? ' and any later steps' : ''} in another call.`
        : 'It needs a later deadline (over MCP, --client-timeout).';
    throw new TabwardenError(
      'insufficient_time',
      `The call has too little time left, so ${step.name} was not begun. ${advice}`,
    );
  }

  /** Comes right before the step's action, so that none starts for a call that has ended. */
  begin(step: Step<Action>): void {
    this.call.signal.throwIfAborted();
    this.running = { step, since: Date.now() };
  }

  endStep(): void {
    this.running = undefined;
  }

  /** What the operator is being asked about this call's writes. */
  get approvals(): Approval[] {
    const ids = this.writes.map(({ id }) => id);
    const { all } = this.session.supervisor.holds;
    return all
      .filter(({ outgoing }) => ids.includes(outgoing.networkId ?? ''))
      .map(({ approval }) => approval);
  }

  /** Says how far the call came, when `done` of its steps have succeeded. */
  failure(done: number): Failure {
    const { steps, isBatch, rows } = this.call;
    const step = steps[done];
    const awaited = this.session.supervisor.approval(String(step?.input.approval));
    const undecided = awaited && !awaited.fate ? awaited : this.approvals[0];
    const cause = undecided
      ? toFailure(undecided.pending(`${PASSED}, and there is no decision yet. `))
      : toFailure(new TabwardenError('timeout', this.stateOf(step)));
    if (!isBatch || !step) return cause;
    const sentences = [
      `Step ${done + 1} of ${steps.length} was cut off: ${cause.message}`,
      !rows && done > 0 && (done === 1 ? 'Step 1 was done.' : `Steps 1 to ${done} were done.`),
      !rows && done + 1 < steps.length && 'No later step was begun.',
    ];
    return { ...cause, message: sentences.filter(Boolean).join(' ') };
  }

  private get writes(): Write[] {
    return this.session.writes.all(({ call }) => call === this.call.info.id);
  }

  /** Without `step`, all have been done. */
  private stateOf(step: Step<Action> | undefined): string {
    const { running, session } = this;
    const isNews = (write: Write): boolean =>
      write.fate === 'open' ||
      isUnaccepted(write) ||
      (running !== undefined && write.startedAt >= running.since);
    const writes = this.writes.filter(isNews);
    const fates = writes.slice(-MAX_TOLD).map(fateOf);
    if (writes.length > MAX_TOLD) fates.push(`So may ${writes.length - MAX_TOLD} more writes.`);
    const told = (what: string, advice: string): string => [`${PASSED} ${what}.`, ...fates, advice].join(' ');
    if (!step) return told('after all was done, before the report', 'Repeat nothing. Take a snapshot.');
    if (running && acts(running.step)) {
      const { name, definition } = running.step;
      if (definition.effect === 'navigates' && writes.length === 0)
        return told(`during ${name}, so loading was stopped`, 'Take a snapshot to see where the tab is.');
      const look = writes.length > 0 ? 'Check on the site' : 'Take a snapshot';
      return told(`during ${name}, so how much of it was done is unknown`, `${look} before you repeat it.`);
    }
    if (step.input.approval)
      return told(
        'after the decision, before its outcome was known',
        'Call wait_for with that approval again.',
      );
    if (running) {
      const seconds = Math.round((Date.now() - running.since) / 1000);
      return told(`${seconds} s into ${step.name}, which changes nothing`, 'It is safe to call it again.');
    }
    const why = session.browser.tabs ? '' : 'while the browser was starting, ';
    const advice = writes.length > 0 ? 'Check on the site before you go on.' : 'Send it in another call.';
    return told(`${why}before ${step.name} was begun`, advice);
  }
}
