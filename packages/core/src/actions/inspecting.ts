import * as z from 'zod';
import { clip, printable } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
import { defineAction } from './action.ts';
import { text } from './fields.ts';
import { content, ownId, request, siteText } from './output.ts';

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

export const consoleMessages = defineAction({
  summary: "The tab's console lines and uncaught errors",
  input: {},
  output: {
    messages: z.array(z.object({ type: ownId, text: siteText })).describe('the last 500'),
    total: z.number(),
  },
  effect: 'reads',
  run: async ({ tab }) => ({ messages: [...tab.console.messages], total: tab.console.total }),
});

export const network = defineAction({
  summary: "The tab's requests, without static assets",
  input: {},
  output: {
    requests: z.array(request.extend({ resource_type: ownId })).describe('the last 500'),
    total: z.number(),
  },
  effect: 'reads',
  run: async ({ tab }) => ({ requests: structuredClone(tab.traffic.log), total: tab.traffic.total }),
});
