import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expectText } from './checks.ts';
import type { Connection } from './connection.ts';
import { median, timed } from './timing.ts';

/** A page may well mention `<|endoftext|>`; it counts as the text that it is. */
export const tokensOf = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });

export interface Cost {
  ms: number;
  tokens: number;
  calls: number;
}

/** The median cost of a step whose reply must hold `wanted(n)` the nth time. `after(n)` follows it, and is not counted. */
export async function costOf(
  server: Connection,
  times: number,
  step: () => Promise<string>,
  wanted: (count: number) => string,
  after?: (count: number) => Promise<void>,
): Promise<Cost> {
  const costs: Cost[] = [];
  for (let count = 1; count <= times; count++) {
    server.replies.length = 0;
    const [ms, reply] = await timed(step);
    expectText(reply, wanted(count));
    costs.push({ ms, tokens: tokensOf(server.replies.join('\n')), calls: server.replies.length });
    await after?.(count);
  }
  const middle = (key: keyof Cost): number => median(costs.map((cost) => cost[key]));
  return { ms: middle('ms'), tokens: middle('tokens'), calls: middle('calls') };
}
