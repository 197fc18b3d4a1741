/** A planner's history as messages. Providers sign what they send, and refuse a history in which it is changed or made up. */
import type { Planner } from '@tabwarden/core';
import type { AssistantModelMessage, ModelMessage } from 'ai';

/** One reply of the model, as it came. */
export interface Turn {
  message: AssistantModelMessage | undefined;
  calls: { toolCallId: string; toolName: string }[];
}

/** Where a call stands in the conversation. A reply without a call has no `index`. */
export interface Memo {
  turn: Turn;
  index?: number;
}

type History = Parameters<Planner>[0]['history'];

function turnOf({ message, calls }: Turn, entries: History): ModelMessage[] {
  const resultOf = (index: number | undefined): string =>
    entries.find(({ memo }) => (memo as Memo).index === index)?.result ?? 'This result is left out.';
  const results = calls.map((call, index) => ({
    type: 'tool-result' as const,
    ...call,
    output: { type: 'text' as const, value: resultOf(index) },
  }));
  return [
    ...(message ? [message] : []),
    calls.length > 0 ? { role: 'tool', content: results } : { role: 'user', content: resultOf(undefined) },
  ];
}

export function messagesOf(task: string, history: History): ModelMessage[] {
  const opening = history
    .filter(({ memo }) => !memo)
    .map(({ name, input, result }) => `The call ${name} ${JSON.stringify(input)} gave:\n${result}`);
  const turns = new Map<Turn, History>();
  for (const entry of history) {
    const { turn } = (entry.memo ?? {}) as Partial<Memo>;
    if (turn) turns.set(turn, [...(turns.get(turn) ?? []), entry]);
  }
  return [
    { role: 'user', content: [task, ...opening].join('\n\n') },
    ...[...turns].flatMap(([turn, entries]) => turnOf(turn, entries)),
  ];
}
