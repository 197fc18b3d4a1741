import type { Patience } from '../../injected/activity/activity.ts';
import { TabwardenError } from '../../shared/result.ts';
import { within } from '../../shared/waiting.ts';
import { type Frame, unlessGone } from '../cdp/frame.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** How long an action waits for the requests and changes that it started, and for which timers. */
const AFTER_INPUT = { boundMs: 3000, timerMs: 600 };
/** A new page that already has something to show is not kept waiting for its extras. */
const AFTER_LOAD = { boundMs: 1500, timerMs: 20 };
const UNFINISHED = { boundMs: 5000, timerMs: 1500 };
const MAX_DOCUMENTS = 10;
/** A frame that takes longer than this to answer is left behind, since the page around it is usable. */
export const FRAME_ANSWER_MS = 1000;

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
    const { boundMs, timerMs } = document === since ? AFTER_INPUT : unfinished ? UNFINISHED : AFTER_LOAD;
    const left = (): number => started + boundMs - Date.now();
    if (unfinished) await until(() => navigation.loaded, Math.min(left(), 700));
    const ended = traffic.ended;
    calm = await isQuiet(tab, { timerMs, boundMs: Math.max(left(), 50), frame: frame && round === 0 });
    const idle = (): boolean => !traffic.busy && !tabs.expecting;
    const waited = !idle();
    calm = (await until(idle, left())) && calm;
    if (navigation.pending || navigation.documents !== document) continue;
    if (!calm || (!waited && traffic.ended === ended)) break;
    if (left() <= 0) return false;
  }
  return calm;
}

const CAUSES: Record<string, string> = {
  ERR_TOO_MANY_REDIRECTS: 'it redirects in a loop',
  ERR_EMPTY_RESPONSE: 'the server closed the connection without an answer',
  ERR_UNSAFE_PORT: 'browsers refuse that port',
  ERR_CERT_AUTHORITY_INVALID: 'its certificate is not trusted',
  ERR_CERT_DATE_INVALID: 'its certificate has expired',
  ERR_CERT_COMMON_NAME_INVALID: 'its certificate is for another name',
  ERR_HTTP_RESPONSE_CODE_FAILURE: 'the server answered with an error status and no page',
  ERR_INVALID_AUTH_CREDENTIALS: 'it asks for HTTP authentication',
};

/** Throws if the action led to a page that was refused or did not load. */
export function checkArrival(tabs: Tabs, tab: Tab, since: number): void {
  const refused = tabs.refusedVisit;
  if (refused) {
    // The policy's reasons name only an origin, and that of read-only browsing all but the query.
    const named = refused.error === 'read_only' && !URL.parse(refused.url)?.search;
    const message = named ? refused.message : `${refused.url} was refused. ${refused.message}`;
    throw new TabwardenError(refused.error, message);
  }
  const { failure, documents } = tab.navigation;
  if (documents === since) return;
  // The proxy answers a refused http request with a page of its own.
  const atProxy = tabs.failureOf(failure?.url ?? tab.page.url());
  if (atProxy && (failure || atProxy.code !== 'navigation_failed')) throw atProxy;
  if (!failure) return;
  const { url, netError } = failure;
  const cause = CAUSES[netError] ? `${CAUSES[netError]} (${netError})` : netError;
  throw new TabwardenError(
    'navigation_failed',
    `${url} did not load: ${cause}. Check the URL, or try again.`,
  );
}
