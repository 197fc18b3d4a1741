import type { Patience } from '../../injected/activity/activity.ts';
import {
  AFTER_INPUT_MS,
  AFTER_LOAD_MS,
  FRAME_ANSWER_MS,
  LOAD_MS,
  UNFINISHED_MS,
} from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { type Frame, unlessGone } from '../cdp/frame.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

const MAX_DOCUMENTS = 10;

/** Runs `ask` in every document of the tab. One that has gone, or is too slow, gives nothing. */
export function inEveryFrame<T>(
  tab: Tab,
  ask: (frame: Frame) => Promise<T>,
  extraMs = 0,
): Promise<(T | undefined)[]> {
  return Promise.all(
    tab.frames().map((frame) => {
      if (!frame.parent) return unlessGone(ask(frame));
      return within(
        ask(frame).catch(() => undefined),
        FRAME_ANSWER_MS + extraMs,
        undefined,
      );
    }),
  );
}

async function isQuiet(tab: Tab, patience: Patience): Promise<boolean> {
  const answers = await inEveryFrame(
    tab,
    // Frames out of sight are drawn rarely or never.
    (frame) => frame.call('quiet', frame.parent ? { ...patience, frame: false } : patience),
    patience.boundMs,
  );
  return !answers.includes(false);
}

/**
 * Waits for the navigation, requests, timers and DOM changes that an action started.
 * `since`: the tab's count of documents before the action. False if a bound came first.
 */
export async function settle(tabs: Tabs, tab: Tab, since: number, frame = false): Promise<boolean> {
  const { navigation, traffic, page } = tab;
  const until = (condition: () => boolean, ms: number): Promise<boolean> =>
    tabs.watcher.until(() => condition() || navigation.pending || page.isClosed(), ms, tabs.signal);
  let document = since;
  let started = Date.now();
  let calm = true;
  for (let round = 0; !page.isClosed(); round++) {
    await tab.committed();
    if (navigation.documents !== document) {
      document = navigation.documents;
      if (document - since > MAX_DOCUMENTS) return false;
      calm = await until(() => navigation.parsed, tabs.settings.elementTimeout * 1000);
      if (!calm) return false;
      started = Date.now();
    }
    const unfinished = document !== since && (await unlessGone(tab.main.call('looksUnfinished')));
    const { boundMs, timerMs } =
      document === since ? AFTER_INPUT_MS : unfinished ? UNFINISHED_MS : AFTER_LOAD_MS;
    const left = (): number => started + boundMs - Date.now();
    // What a page does once it has loaded is a part of its arrival.
    const loaded =
      document === since || (await until(() => navigation.loaded, started + LOAD_MS - Date.now()));
    const ended = traffic.ended;
    calm = await isQuiet(tab, { timerMs, boundMs: Math.max(left(), 50), frame: frame && round === 0 });
    const idle = (): boolean => !traffic.busy && !tabs.expecting;
    const waited = !idle();
    calm = (await until(idle, left())) && calm;
    if (navigation.pending || navigation.documents !== document) continue;
    const loadedSince = !loaded && navigation.loaded;
    if (!calm || (!waited && !loadedSince && traffic.ended === ended))
      return calm && (loaded || navigation.loaded);
    if (left() <= 0) return false;
  }
  return calm;
}
