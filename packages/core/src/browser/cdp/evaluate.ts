import { causeOf } from '../../shared/result.ts';
import type { Frame } from './frame.ts';

/** What a script gave, as text, or the first line of what it threw. */
export type Evaluation = { result: string } | { thrown: string };

interface Answer {
  result: { value?: unknown; objectId?: string; description?: string };
  exceptionDetails?: { text: string; exception?: { description?: string; value?: unknown } };
}

/** Runs in the page. A function is called, since that is what whoever wrote one wants. */
const SERIALIZE = `async (given, maxLength) => {
  const value = await (typeof given === 'function' ? given() : given);
  const plain = (_, item) =>
    item instanceof Element ? Reflect.get(Element.prototype, 'outerHTML', item)
    : item instanceof Node ? Reflect.get(Node.prototype, 'textContent', item)
    : item instanceof Map ? Object.fromEntries(item)
    : item instanceof Set || item instanceof NodeList || item instanceof HTMLCollection ? [...item]
    : typeof item === 'bigint' || item instanceof Error ? String(item) : item;
  const top = plain('', value);
  return (typeof top === 'string' ? top : (JSON.stringify(top, plain) ?? 'undefined')).slice(0, maxLength);
}`;

/** The source is a function or the body of one. The browser tells its syntax errors apart by their words alone. */
const NEEDS_WRAPPING = /Illegal return|Function statements require/;

function thrownBy({ exceptionDetails: details }: Answer): string | undefined {
  return details && causeOf(details.exception?.description ?? details.exception?.value ?? details.text);
}

/**
 * Runs a caller's script in the page's own world. The text of an object stops at `maxLength`.
 * With `origin`, it does not run in a document of another, at which the tab may arrive while the script is on its way.
 */
export async function evaluate(
  main: Frame,
  expression: string,
  maxLength: number,
  origin?: string,
): Promise<Evaluation> {
  const check = origin
    ? `if (location.origin !== 'null' && location.origin !== ${JSON.stringify(origin)}) throw 'nothing, since the page changed before it ran';`
    : '';
  const { cdp } = main;
  const objectGroup = 'evaluate';
  const run = (source: string): Promise<Answer> =>
    main.talk(
      cdp.send('Runtime.evaluate', {
        expression: check + source,
        replMode: true,
        userGesture: true,
        objectGroup,
      }),
    );
  let answer = await run(expression);
  if (NEEDS_WRAPPING.test(thrownBy(answer) ?? '')) {
    answer = await run(
      /^\s*(async\s+)?function\b/.test(expression) ? `(${expression})` : `async () => {\n${expression}\n}`,
    );
  }
  const { objectId } = answer.result;
  if (objectId && !thrownBy(answer)) {
    const call = {
      objectId,
      functionDeclaration: SERIALIZE,
      arguments: [{ objectId }, { value: maxLength }],
    };
    answer = await main.talk(cdp.send('Runtime.callFunctionOn', { ...call, awaitPromise: true }));
  }
  cdp.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {});
  const thrown = thrownBy(answer);
  if (thrown !== undefined) return { thrown };
  const { result } = answer;
  return { result: String('value' in result ? result.value : (result.description ?? 'undefined')) };
}
