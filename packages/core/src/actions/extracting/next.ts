/** The two ways to the next page: the list's own pager, which cannot write, and the control that the caller chose. */
import { type Frame, unlessGone } from '../../browser/cdp/frame.ts';
import type { Input } from '../../browser/cdp/owners.ts';
import type { Element } from '../../browser/tab/pointer.ts';
import type { Extent } from '../../injected/data/extraction.ts';
import { TabwardenError } from '../../shared/result.ts';
import { SEARCH_TIMER_MS } from '../../shared/time-limits.ts';
import type { ActionContext } from '../action.ts';
import { ref } from '../fields.ts';
import { searching } from '../searching.ts';
import { refOfNamed } from '../targeting.ts';
import { successorOf } from './pages.ts';

interface Next extends Element {
  /** With a ref. */
  line: string;
}

export interface Way {
  /** Nothing if there is no control that leads on. */
  find(frame: Frame, extent: Extent): Promise<Next | undefined>;
  /** Runs the input that turns the page. */
  run<T>(next: Next, turn: (check: () => void) => Promise<T>): Promise<T>;
}

/** It fails the action, where anything else that stops the paging leaves the rows so far to be given. */
export class FailedWrite extends TabwardenError {}

export function ownPager(context: ActionContext): Way {
  const advice = 'If it only turns the page, give it as next.';
  return {
    find: async (frame, { next }) => next && { ...next, frame },
    run: ({ frame, line }, turn) => searching(context, frame, { control: line, advice, leaves: true }, turn),
  };
}

/** The caller chose the control, so its writes are judged as those of a click are. */
async function withWrites<T>(context: ActionContext, next: Next, turn: () => Promise<T>): Promise<T> {
  const { tab, writes, signal } = context;
  const input: Input = { call: 0, pageUrl: tab.page.url(), frames: new Set([next.frame.id]), searches: [] };
  const isOwn = (owner: Input): boolean => owner === input;
  tab.traffic.owners.begin(input);
  return turn().finally(async () => {
    await writes
      .settled(isOwn, { timersMs: SEARCH_TIMER_MS }, signal)
      .finally(() => tab.traffic.owners.end());
    const failure = await writes.failureOf(isOwn, true, input);
    if (failure) throw new FailedWrite(failure.code, `${next.line} was pressed. ${failure.message}`);
    // A write that waits for the operator is still open, and another press would send it again.
    if (writes.of(isOwn).some(({ fate }) => fate === 'open'))
      throw new TabwardenError(
        'not_actionable',
        `${next.line} was pressed, and what it sent has no answer yet.`,
      );
  });
}

/** The ref that `next` is, if it is no name. A bare number is a page's. */
export const refIn = (given: string): string | undefined =>
  /e\d/i.test(given) ? ref.safeParse(given).data : undefined;

/** `given` is a ref or a name. It stands for the control that is like it on each later page. */
export async function chosenPager(context: ActionContext, given: string): Promise<Way> {
  const { tab } = context;
  const element = context.element(refIn(given) ?? (await refOfNamed(context, { target: given })));
  let { frame } = element;
  const likeness = await frame.call('likenessOf', element.target);
  if (!likeness)
    throw new TabwardenError(
      'not_actionable',
      `next: ${element.target.ref} is no control that can be pressed.`,
    );
  return {
    async find() {
      frame = (await successorOf(tab, frame)) ?? tab.main;
      const found = await unlessGone(frame.call('findAgain', likeness));
      if (found === 'ended') return undefined;
      if (typeof found === 'object') return { ...found, frame };
      throw new TabwardenError(
        'unknown_ref',
        'The control that was given as next cannot be told from others on this page.',
      );
    },
    run: (next, turn) => withWrites(context, next, () => turn(() => {})),
  };
}
