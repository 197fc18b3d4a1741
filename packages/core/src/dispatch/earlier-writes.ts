/** What a step owes to the writes of the steps before it. */
import { defineAction } from '../actions/action.ts';
import { TIMER_HORIZON_MS } from '../browser/tab/input-timers.ts';
import type { Whose } from '../session/own-writes.ts';
import type { SessionState } from '../session/state.ts';
import type { TabwardenError } from '../shared/result.ts';

/**
 * Waits for those writes, and gives the failure of one that was not accepted. `leaves`: the page is about to go,
 * and its timers with it.
 */
export async function earlierFailure(
  { writes }: SessionState,
  whose: Whose,
  leaves: boolean,
  signal: AbortSignal,
): Promise<TabwardenError | undefined> {
  if (leaves || writes.of(whose).some(({ fate }) => fate !== 'accepted'))
    await writes.settled(whose, { timersMs: leaves ? TIMER_HORIZON_MS : 0 }, signal);
  return writes.failureOf(whose, true);
}

export const finishWrites = defineAction({
  summary: 'Wait until every write has been sent and answered',
  input: {},
  output: {},
  effect: 'manages',
  async run({ session, signal }) {
    const failure = await earlierFailure(session, () => true, true, signal);
    if (failure) throw failure;
    const held = session.writes.of(() => true).map(({ id }) => id);
    const hold = session.supervisor.holds.all.find(({ outgoing }) => held.includes(outgoing.networkId ?? ''));
    if (hold) throw hold.approval.pending();
    return {};
  },
});
