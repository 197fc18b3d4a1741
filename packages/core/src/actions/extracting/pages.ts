/** Finds a table or a list, and follows it from page to page. */
import { setTimeout as delay } from 'node:timers/promises';
import { type Frame, unlessGone } from '../../browser/cdp/frame.ts';
import { checkArrival } from '../../browser/tab/arrival.ts';
import { clickOn } from '../../browser/tab/pointer.ts';
import { settle } from '../../browser/tab/settle.ts';
import type { Tab } from '../../browser/tab/tab.ts';
import type { Extent } from '../../injected/data/extraction.ts';
import type { Target } from '../../injected/input/targets.ts';
import { TabwardenError } from '../../shared/result.ts';
import { enter } from '../../snapshot/text.ts';
import type { ActionContext } from '../action.ts';

export interface Found {
  frame: Frame;
  size: number;
  signature: string;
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
async function successorOf(tab: Tab, frame: Frame): Promise<Frame | undefined> {
  if (!frame.gone) return frame;
  if (!frame.parent || frame.parent.frame.gone) return tab.main;
  return frame.parent.frame.child(frame.parent.nodeId);
}

/** Clicks "next", and waits for other rows. Throws if none come. */
export async function turnPage(
  context: ActionContext,
  { frame, signature }: Found,
  { next, state }: Extent,
  endsAt: number,
): Promise<Found> {
  const { tab, tabs, settings, signal } = context;
  const before = await frame.call('glanceAtData');
  const since = tab.navigation.documents;
  await frame.call('begin');
  await context.retryUntilActionable(() => clickOn(tab, { frame, target: next as Target }));
  await settle(tabs, tab, since, true);
  const giveUpAt = Math.min(endsAt, Date.now() + settings.elementTimeout * 1000);
  async function look(): Promise<Found | undefined> {
    const now = await successorOf(tab, frame);
    const { size = 0 } = (await now?.call('chooseData', signature)) ?? {};
    const rows = now && size > 0 ? await now.call('glanceAtData') : undefined;
    if (!now || rows === undefined) return undefined;
    await now.noteListeners();
    // Two pages may have equal rows, but so has a page that has not been turned yet.
    const mayBeEqual = now !== frame || Date.now() > giveUpAt;
    const turned = rows !== before || (mayBeEqual && (await now.call('pagerOfData')).state !== state);
    return turned ? { frame: now, size, signature } : undefined;
  }
  for (let late = false; !late; await delay(50, undefined, { signal })) {
    late = Date.now() > giveUpAt;
    await tab.committed();
    checkArrival(tabs, tab, since);
    const found = await unlessGone(look());
    if (found) return found;
  }
  throw new TabwardenError('not_actionable', 'Its control was clicked, and no other rows came.');
}
