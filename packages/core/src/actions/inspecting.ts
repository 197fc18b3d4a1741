import * as z from 'zod';
import { clip, printable } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
import { type ActionContext, defineAction } from './action.ts';
import { text, words } from './fields.ts';
import { content, ownId, siteText } from './output.ts';

const MAX_RESULT = 1_000_000;
const RESULT_START = 200;

export const evaluate = defineAction({
  summary: 'Run JavaScript in the page',
  hint: 'JavaScript',
  input: { expression: text.min(1) },
  output: {
    result: siteText.describe('a string; JSON for anything else'),
    content: content.optional().describe('a long result'),
  },
  effect: 'interacts',
  writes: true,
  async run({ tabs, tab, settings, receivers }, { expression }) {
    const origin = await receivers.beforeScript(tabs, tab.main, expression);
    const answer = await tab.evaluate(expression, MAX_RESULT + 1, origin);
    if ('thrown' in answer)
      throw new TabwardenError('script_error', `The script threw ${clip(answer.thrown, 500)}`);
    const { result } = answer;
    if (JSON.stringify(result).length <= settings.maxChars / 2) return { result };
    const limit = result.length > MAX_RESULT ? `\n(partial: a result stops at ${MAX_RESULT} characters)` : '';
    return {
      result: clip(result, RESULT_START),
      content: `${printable(clip(result, MAX_RESULT))}${limit}\n`,
    };
  },
});

/** The items that hold `text`, in any letter case. They are redacted first, or a search would tell a secret. */
export async function holding<T>(
  items: T[],
  text: string,
  textOf: (item: T) => string,
  secrets: ActionContext['secrets'],
): Promise<T[]> {
  await secrets.learn();
  return items.filter((item) => secrets.redact(textOf(item)).toLowerCase().includes(text.toLowerCase()));
}

export const consoleMessages = defineAction({
  summary:
    'The console lines and uncaught errors since the page loaded, or with all before too; text filters them',
  input: { text: words.optional(), all: z.boolean().optional() },
  output: {
    messages: z.array(z.object({ type: ownId, text: siteText })).describe('the last 500'),
    total: z.number().describe('whatever the filter'),
  },
  effect: 'reads',
  async run({ tab, secrets }, { text, all = false }) {
    const { messages, total } = await tab.console.read(all);
    const lineOf = (line: (typeof messages)[number]): string => `${line.type} ${line.text}`;
    return { messages: text ? await holding(messages, text, lineOf, secrets) : messages, total };
  },
});
