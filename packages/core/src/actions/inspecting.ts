import { clip, printable } from '../shared/marks.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { defineAction } from './action.ts';
import { text } from './fields.ts';

const MAX_RESULT = 1_000_000;
const RESULT_START = 200;

/** Runs in the page. A function is called, since that is what whoever wrote one wants. */
const SERIALIZE = `async (given) => {
  const value = await (typeof given === 'function' ? given() : given);
  const plain = (_, item) =>
    item instanceof Node ? (item.outerHTML ?? item.textContent)
    : item instanceof Map ? Object.fromEntries(item)
    : item instanceof Set || item instanceof NodeList || item instanceof HTMLCollection ? [...item]
    : typeof item === 'bigint' || item instanceof Error ? String(item) : item;
  const top = plain('', value);
  return (typeof top === 'string' ? top : (JSON.stringify(top, plain) ?? 'undefined')).slice(0, ${MAX_RESULT + 1});
}`;

interface Evaluated {
  result: { value?: unknown; objectId?: string; description?: string };
  exceptionDetails?: { text: string; exception?: { description?: string; value?: unknown } };
}

function thrown({ exceptionDetails: details }: Evaluated): string | undefined {
  return details && causeOf(details.exception?.description ?? details.exception?.value ?? details.text);
}

export const evaluate = defineAction({
  summary: 'Run JavaScript in the page',
  input: { expression: text.min(1) },
  returns: 'result (a string; JSON for anything else). A long one is the text of the result',
  effect: 'interacts',
  writes: true,
  async run({ tab, settings }, { expression }) {
    const { cdp, main } = tab;
    const objectGroup = 'evaluate';
    const run = (source: string): Promise<Evaluated> =>
      main.talk(
        cdp.send('Runtime.evaluate', { expression: source, replMode: true, userGesture: true, objectGroup }),
      );
    let answer = await run(expression);
    if (/Illegal return|Function statements require/.test(thrown(answer) ?? '')) {
      answer = await run(
        /^\s*(async\s+)?function\b/.test(expression) ? `(${expression})` : `async () => {\n${expression}\n}`,
      );
    }
    const { objectId } = answer.result;
    if (objectId && !thrown(answer)) {
      const call = {
        objectId,
        functionDeclaration: SERIALIZE,
        arguments: [{ objectId }],
        awaitPromise: true,
      };
      answer = await main.talk(cdp.send('Runtime.callFunctionOn', call));
    }
    cdp.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {});
    const problem = thrown(answer);
    if (problem !== undefined)
      throw new TabwardenError('script_error', `The script threw ${clip(problem, 500)}`, {
        content_trusted: false,
      });
    const result = String(
      'value' in answer.result ? answer.result.value : (answer.result.description ?? 'undefined'),
    );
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
  returns: 'messages [{type, text}] (the last 500), total',
  effect: 'reads',
  run: async ({ tab }) => ({ messages: [...tab.console.messages], total: tab.console.total }),
});

export const network = defineAction({
  summary: "The tab's requests, without static assets",
  input: {},
  returns: 'requests [{method, url, status, resource_type, error?}] (the last 500), total',
  effect: 'reads',
  run: async ({ tab }) => ({ requests: structuredClone(tab.traffic.log), total: tab.traffic.total }),
});
