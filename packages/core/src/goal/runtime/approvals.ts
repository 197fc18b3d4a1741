/** A goal has no caller to come back later, so it waits for the operator itself. */
import type { SessionState } from '../../session/state.ts';
import { type Fields, type Result, toFailure } from '../../shared/result.ts';
import { StateWatcher } from '../../shared/waiting.ts';

interface Waiter {
  session: SessionState;
  signal: AbortSignal;
  /** When the goal's work must stop, in milliseconds since the epoch. */
  endsAt: number;
  announce(message: string): void;
}

/** Waits while a person has the session. */
export async function untilHandedBack({ session, signal, endsAt }: Waiter): Promise<void> {
  await new StateWatcher().until(() => !session.control.turn, endsAt - Date.now(), signal);
}

/** What a step came to once its held requests were decided. `call` runs an action of the `browser` tool. */
export async function afterApproval(
  goal: Waiter,
  first: Result,
  call: (input: Fields) => Promise<Result>,
): Promise<Result> {
  const { session, signal, endsAt } = goal;
  let result = first;
  while (result.error === 'approval_pending') {
    const approval = session.supervisor.approval(String(result.approval));
    // A step that a take-over has stopped was not done, so waiting would not finish it.
    if (!approval || approval === session.control.turn) break;
    const { holds } = session.supervisor;
    // One click may send several.
    const all = [approval, ...holds.all.filter(({ inAction }) => inAction).map((hold) => hold.approval)];
    goal.announce('Waiting for the operator');
    await new StateWatcher().until(() => all.every(({ fate }) => fate), endsAt - Date.now(), signal);
    for (const undecided of all) undecided.decide('dropped');
    const denial = all.map((one) => one.denial()).find(Boolean);
    if (denial) return toFailure(denial);
    await untilHandedBack(goal);
    result = await call({ action: 'wait_for', approval: approval.id });
  }
  return result;
}
