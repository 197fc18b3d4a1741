/** Input that only searches: the guard refuses what it would write, and the failure names the control. */
import { createRequestRules, siteOf } from '@tabwarden/policy';
import { type Frame, unlessGone } from '../browser/cdp/frame.ts';
import type { Gate, Outgoing } from '../browser/guard/screening.ts';
import { inEveryFrame, settle } from '../browser/tab/settle.ts';
import { clip } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
import { NEWS_MS, SEARCH_TIMER_MS } from '../shared/time-limits.ts';
import { until, within } from '../shared/waiting.ts';
import type { ActionContext } from './action.ts';

export interface Search {
  /** The line of the control that gets the input, with its mark. */
  control: string;
  /** What the caller can do if the input is meant to write. */
  advice: string;
  /** It may lead to another page. */
  leaves?: boolean;
  /** Whether the input has proved to be what the caller asked for, so that it may write after all. */
  hasProved?(): Promise<boolean>;
}

/** Beacons and other sites' counters only report on a page, which works without them. */
const isPagesOwn = (url: string, isBeacon: boolean, pages: string[]): boolean =>
  !isBeacon && pages.some((page) => siteOf(page) === siteOf(url));

/** Waits for the timers that the last input started, and for what they set off. */
async function outlastTimers({ tab, tabs, signal }: ActionContext, frame: Frame): Promise<void> {
  const [end, since] = [Date.now() + SEARCH_TIMER_MS, tab.navigation.documents];
  const isDue = async (): Promise<boolean | undefined> =>
    Date.now() < end && unlessGone(frame.call('hasTimerDue', 'input', end - Date.now()));
  if (!(await isDue())) return;
  await until(async () => !(await isDue()), end - Date.now(), signal);
  await settle(tabs, tab, since, true);
}

/** Runs `work`, whose input cannot write. It calls `check` between steps, which throws once a write was refused. */
export async function searching<T>(
  context: ActionContext,
  frame: Frame,
  search: Search,
  work: (check: () => void) => Promise<T>,
): Promise<T> {
  const { tab, tabs, refs, settings, signal } = context;
  const [allTabs, pages] = [tabs.all(), tab.page.frames().map((one) => one.url())];
  const heard = new Map<string, Promise<unknown>>();
  const refused = new Map<string, { error: TabwardenError; stops: boolean }>();

  async function isCaused({ type, networkId }: Outgoing): Promise<boolean> {
    const sender = () => allTabs.find(({ traffic }) => traffic.senders.isByInput(networkId) !== undefined);
    if (networkId) await tabs.watcher.until(() => sender() !== undefined, NEWS_MS, signal);
    const from = sender() ?? tab;
    return from === tab && (type === 'visit' || tab.traffic.senders.isByInput(networkId) !== false);
  }

  async function objection(outgoing: Outgoing): Promise<string | undefined> {
    const { request, type, write } = outgoing;
    const what = `${write ? `a ${request.method}` : 'a visit'} to ${clip(request.url.split('?')[0] as string, 200)}`;
    // The tab would take a quick run of equal writes for a poll.
    if (!refused.has(what) && !(await isCaused(outgoing))) return undefined;
    if (
      type !== 'visit' &&
      (await within(unlessGone(search.hasProved?.() ?? Promise.resolve(false)), NEWS_MS, false))
    )
      return undefined;
    const message = `${refs.show(search.control)} was only being tried, and it set off ${what}, which was not sent. ${search.advice}`;
    const stops = type === 'visit' || isPagesOwn(request.url, type === 'beacon', pages);
    refused.set(what, { error: new TabwardenError('read_only', message), stops });
    return message;
  }

  function check(anyRefusal = false): void {
    const first = [...refused.values()].find(({ stops }) => stops || anyRefusal);
    if (first) throw first.error;
  }

  async function hearOut(): Promise<void> {
    await outlastTimers(context, frame);
    const areHeard = (): boolean =>
      tab.traffic.written.every(({ fate, request }) => fate !== 'open' || heard.has(request.url));
    await tabs.watcher.until(areHeard, NEWS_MS, signal);
    await Promise.allSettled(heard.values());
  }

  const rules = createRequestRules({ allowPost: settings.allowPost });
  const ban: Gate = {
    watches: 'possibleWrites',
    async admit(outgoing) {
      const { write } = await rules.decide(outgoing.request);
      if (!write && (outgoing.type !== 'visit' || search.leaves)) return true;
      outgoing.write = write;
      const answer = objection(outgoing);
      heard.set(outgoing.request.url, answer);
      const message = await answer;
      return message === undefined || { error: 'read_only', message };
    },
  };
  const banned = new AbortController();
  await inEveryFrame(tab, (one) => one.call('disownTimers'));
  try {
    await tabs.guarded.addGate(ban, banned.signal);
    const result = await work(check).finally(hearOut);
    check();
    return result;
  } catch (error) {
    // A step that came to nothing may have needed any of the writes.
    if (error instanceof TabwardenError && !signal.aborted) check(true);
    throw error;
  } finally {
    banned.abort();
    if (refused.size > 0) tabs.refusedVisit = undefined;
  }
}
