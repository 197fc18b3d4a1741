/** The one-off timers that input has started, and from which a write may follow. */

import { FRAME_ANSWER_MS, TIMER_HORIZON_MS, TIMER_RUNGS_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { inEveryFrame } from './settle.ts';
import type { Tab } from './tab.ts';

async function isDue(tab: Tab, ms: number): Promise<boolean> {
  const asked = inEveryFrame(tab, (frame) => frame.call('hasTimerDue', 'input', ms));
  return (await asked).includes(true);
}

/** Whether one is due within `ms`. The tab's traffic learns when, so that it can tell what the timer sends. */
export async function lookAtTimers(tab: Tab, ms: number = TIMER_HORIZON_MS): Promise<boolean> {
  const { owners } = tab.traffic;
  if (!owners.last || tab.page.isClosed() || tab.stalled || tab.navigation.pending) return false;
  const askedAt = Date.now();
  if (!(await isDue(tab, ms))) {
    owners.noteTimers(undefined);
    return false;
  }
  const narrowedAt = Date.now();
  const due = await Promise.all(TIMER_RUNGS_MS.map((rung) => isDue(tab, rung)));
  // One that is no longer due has run in the meantime.
  const notBefore =
    due.includes(true) || (await isDue(tab, ms)) ? (TIMER_RUNGS_MS[due.lastIndexOf(false)] ?? 0) : 0;
  owners.noteTimers({ from: narrowedAt + notBefore, until: askedAt + ms });
  return true;
}

/** As `lookAtTimers`, in all of them. For a page that cannot be asked, its last word holds. */
export async function anyTimerDue(tabs: Tab[], ms: number): Promise<boolean> {
  const look = async (tab: Tab): Promise<boolean> =>
    (await within(
      lookAtTimers(tab, ms).catch(() => undefined),
      FRAME_ANSWER_MS,
      undefined,
    )) ?? tab.traffic.owners.expectsTimer;
  return ms > 0 && (await Promise.all(tabs.map(look))).includes(true);
}
