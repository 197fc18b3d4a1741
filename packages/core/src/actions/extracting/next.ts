/** The two ways to the next page: the list's own pager, which cannot write, and the control that the caller chose. */
import { type Frame, unlessGone } from '../../browser/cdp/frame.ts';
import type { Write } from '../../browser/cdp/writes.ts';
import type { RefusedRequest } from '../../browser/guard/screening.ts';
import type { Element } from '../../browser/tab/pointer.ts';
import type { Extent } from '../../injected/data/extraction.ts';
import { clip } from '../../shared/marks.ts';
import { TabwardenError } from '../../shared/result.ts';
import { markOfNamed } from '../../snapshot/naming.ts';
import type { ActionContext } from '../action.ts';
import { ref } from '../fields.ts';
import { isPagesOwn, outlastTimers, searching } from '../searching.ts';
import { successorOf } from './pages.ts';

export interface Next extends Element {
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

async function withWrites<T>(
  context: ActionContext,
  next: Next,
  turn: (check: () => void) => Promise<T>,
): Promise<T> {
  const { tab, tabs, signal } = context;
  const pages = tab.page.frames().map((frame) => frame.url());
  const refusals: RefusedRequest[] = [];
  const stopHearing = tabs.guarded.onRefusal((refused) => void refusals.push(refused));
  function unaccepted(): Write | undefined {
    const own = tab.traffic.written.filter(
      ({ request, caused }) => caused && isPagesOwn(request.url, request.resource_type === 'ping', pages),
    );
    // One that was sent again has the fate of its last try.
    const last = new Map(own.map((write) => [write.request.url, write]));
    return [...last.values()].find(({ fate }) => fate !== 'accepted' && fate !== 'none');
  }
  function check(mayBeOpen = true): void {
    const { request, fate } = unaccepted() ?? {};
    if (!request || (fate === 'open' && (mayBeOpen || tabs.writes.isHeld(request)))) return;
    const refused = refusals.find(({ url }) => url === request.url);
    if (refused) throw new FailedWrite(refused.error, `${next.line} was pressed. ${refused.message}`);
    const outcome = request.status === null ? 'got no answer' : `was answered ${request.status}`;
    const effect = (request.status ?? 500) >= 500 ? ' It may have taken effect.' : '';
    const sent = `a ${request.method} to ${clip(request.url, 200)}, which ${outcome}.`;
    throw new FailedWrite(
      'write_failed',
      `${next.line} sent ${sent}${request.error ? ` ${request.error}` : ''}${effect}`,
    );
  }
  try {
    return await turn(check).finally(async () => {
      await outlastTimers(context, next.frame);
      await tabs.writes.answered(signal);
      check(false);
    });
  } finally {
    stopHearing();
  }
}

/** `given` is a ref or a name. It stands for the control that is like it on each later page. */
export async function chosenPager(context: ActionContext, given: string): Promise<Way> {
  const { tab, session, settings, signal } = context;
  const asRef = /e\d/i.test(given) ? ref.safeParse(given).data : undefined;
  const options = { anyPart: false, timeoutMs: settings.elementTimeout * 1000, signal };
  const element = context.element(
    asRef ?? session.refs.show(await markOfNamed(tab, { target: given }, options)),
  );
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
    run: (next, turn) => withWrites(context, next, turn),
  };
}
