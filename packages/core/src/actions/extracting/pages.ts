/** Finds a table or a list, and follows it from page to page. */
import { type Frame, unlessGone } from '../../browser/cdp/frame.ts';
import { checkArrival } from '../../browser/tab/arrival.ts';
import { clickOn, type Element } from '../../browser/tab/pointer.ts';
import { settle } from '../../browser/tab/settle.ts';
import type { Tab } from '../../browser/tab/tab.ts';
import type { Identity } from '../../injected/data/successor.ts';
import { TabwardenError } from '../../shared/result.ts';
import { EXTRACT_CLOSING_MS, OTHER_ROWS_MS, POLL_MS } from '../../shared/time-limits.ts';
import { sleep, within } from '../../shared/waiting.ts';
import { enter } from '../../snapshot/text.ts';
import type { ActionContext } from '../action.ts';

export interface Found {
  frame: Frame;
  size: number;
  identity: Identity;
}

async function largestIn(tab: Tab, frame: Frame): Promise<Found> {
  const { frames, ...own } = await frame.call('chooseData', null);
  const inner = await Promise.all(
    frames.map((nodeId) => enter(tab, frame, nodeId, (child) => largestIn(tab, child))),
  );
  return inner
    .filter((found) => typeof found !== 'string')
    .reduce((best, found) => (found.size > best.size ? found : best), { ...own, frame });
}

export async function findData({ tab, element }: ActionContext, ref: string | undefined): Promise<Found> {
  await tab.main.noteListeners();
  if (ref) {
    const { frame, target } = element(ref);
    return { ...(await frame.call('chooseData', target)), frame };
  }
  const found = await largestIn(tab, tab.main);
  if (found.size > 0) return found;
  throw new TabwardenError(
    'not_actionable',
    'The page shows no table, grid or repeated cards. Use read, or wait_for if it is still loading.',
  );
}

/** The document that now stands where `frame` stood. */
export async function successorOf(tab: Tab, frame: Frame): Promise<Frame | undefined> {
  if (!frame.gone) return frame;
  if (!frame.parent || frame.parent.frame.gone) return tab.main;
  return frame.parent.frame.child(frame.parent.nodeId);
}

/** How the list stood before its page was turned. */
interface Before extends Found {
  state: string;
  count: number;
}

/** Clicks the control, and waits for other rows. Throws if none come. `check` throws once waiting is of no use. */
export async function turnPage(
  context: ActionContext,
  before: Before,
  next: Element & { line: string },
  endsAt: number,
  check: () => void,
): Promise<Found> {
  const { tab, signal, deadlineAt } = context;
  if (Date.now() >= endsAt) throw new TabwardenError('timeout', 'Time ran out.');
  const turning = clickAndWait(context, before, next, endsAt, check);
  if (deadlineAt === undefined) return turning;
  // A page that is slow to come must not cost the rows that were read.
  const left = Math.max(endsAt, deadlineAt - EXTRACT_CLOSING_MS) - Date.now();
  const found = await within(turning, left, undefined);
  if (found) return found;
  if (!signal.aborted) await tab.stopLoading();
  return turning;
}

async function clickAndWait(
  context: ActionContext,
  { frame, identity, state, count }: Before,
  next: Element & { line: string },
  endsAt: number,
  check: () => void,
): Promise<Found> {
  const { tab, tabs, settings, signal } = context;
  const before = await frame.call('glanceAtData');
  const since = tab.navigation.documents;
  tabs.refusedVisit = undefined;
  tab.traffic.begin(true);
  await next.frame.call('begin');
  await context.retryUntilActionable(() => clickOn(tab, next));
  await settle(tabs, tab, since, true);
  const giveUpAt = Math.min(endsAt, Date.now() + settings.elementTimeout * 1000);
  let idleSince = Date.now();
  async function look(isLast: boolean): Promise<Found | undefined> {
    const now = await successorOf(tab, frame);
    const found = await now?.call('chooseData', identity);
    const rows = found?.size ? await now?.call('glanceAtData') : undefined;
    if (
      rows === undefined ||
      tab.traffic.busy ||
      (await now?.call('hasTimerDue', 'input', giveUpAt - Date.now()))
    )
      idleSince = Date.now();
    if (!now || !found || rows === undefined) return undefined;
    await now.noteListeners();
    // Two pages may have equal rows, but so has a page that has not been turned yet.
    const turned =
      rows !== before || ((now !== frame || isLast) && (await now.call('stateOfPager', count)) !== state);
    return turned ? { ...found, frame: now } : undefined;
  }
  for (let late = false; !late; await sleep(POLL_MS, signal)) {
    late = Date.now() > Math.min(giveUpAt, idleSince + OTHER_ROWS_MS);
    await tab.committed();
    check();
    checkArrival(tabs, tab, since);
    const found = await unlessGone(look(late));
    if (found) return found;
  }
  const when = Date.now() >= endsAt ? ' before time ran out' : '';
  throw new TabwardenError('not_actionable', `${next.line} was clicked, and no other rows came${when}.`);
}
