import { defineAction } from '../actions/action.ts';

export const finishWrites = defineAction({
  summary: 'Wait until every write has been sent and answered',
  input: {},
  output: {},
  effect: 'manages',
  async run({ writes, supervisor, signal }) {
    const failure = await writes.earlierFailure(() => true, true, signal);
    if (failure) throw failure;
    const held = writes.of(() => true).map(({ id }) => id);
    const hold = supervisor.holds.all.find(({ outgoing }) => held.includes(outgoing.networkId ?? ''));
    if (hold) throw hold.approval.pending();
    return {};
  },
});
