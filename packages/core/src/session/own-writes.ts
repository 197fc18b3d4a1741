/** The writes that a caller answers for: which they are, waiting for them, and whether one has failed. */
import { namedHostMatcher, siteOf } from '@tabwarden/policy';
import { unlessGone } from '../browser/cdp/frame.ts';
import type { Input } from '../browser/cdp/owners.ts';
import type { Refusal, Write } from '../browser/cdp/writes.ts';
import { anyTimerDue } from '../browser/tab/input-timers.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import type { TabwardenError } from '../shared/result.ts';
import { BODY_MS, LAST_WRITES_MS, POLL_MS, TIMER_HORIZON_MS } from '../shared/time-limits.ts';
import { abortable, sleep, within } from '../shared/waiting.ts';
import type { SessionBrowser } from './browser.ts';
import { repeatsOf } from './repeats.ts';
import type { Secrets } from './secrets.ts';
import { startOf, writeFailure } from './write-failure.ts';

interface Parts {
  settings: Settings;
  readOnly: boolean;
  secrets: Secrets;
  browser: SessionBrowser;
}

/** Chooses writes by the input that sent them. */
export type Whose = (input: Input, write: Write) => boolean;

export interface Patience {
  /** For the timers that input started. */
  timersMs: number;
  /** Ends the wait early. */
  isOver?(): boolean;
}

export const isUnaccepted = ({ fate, ledTo }: Write): boolean =>
  fate === 'failed' || fate === 'unknown' || Number(ledTo?.status) >= 500;

export class OwnWrites {
  private readonly isNamed: (url: string) => boolean;
  private readonly mended = new WeakSet<Write>();
  private readonly mattering = new WeakMap<Write, boolean>();

  constructor(private readonly parts: Parts) {
    const { allowHosts, allowResourceHosts } = parts.settings;
    this.isNamed = namedHostMatcher([...allowHosts, ...allowResourceHosts]);
  }

  /** Oldest first. */
  all(whose: Whose): Write[] {
    return (this.parts.browser.tabs?.writes.owned ?? []).filter((write) => {
      const input = write.owner();
      return input && write.fate !== 'none' && whose(input, write) && this.matters(write, input);
    });
  }

  /** Those that no call has failed for yet. */
  of(whose: Whose): Write[] {
    return this.all(whose).filter(({ told }) => !told);
  }

  /** Someone was asked about it, so it counts wherever it goes. */
  adopt(write: Write, input: Input, approvedAt = 0): void {
    const { owned = [] } = this.parts.browser.tabs?.writes ?? {};
    if (!owned.includes(write)) owned.push(write);
    write.owner = () => input;
    write.told = false;
    write.startedAt = Math.max(write.startedAt, approvedAt);
    this.mattering.set(write, true);
  }

  /** Those that were not accepted, and that the page has not sent again with success or with the answer still to come. */
  failedAmong(writes: Write[]): Write[] {
    const { recent = [] } = this.parts.browser.tabs?.writes ?? {};
    const isMended = (write: Write): boolean => {
      if (this.mended.has(write)) return true;
      const tries = repeatsOf(write, recent).filter((again) => again.fate !== 'none' && !isUnaccepted(again));
      // The try that was accepted will not stay among the recent writes.
      if (tries.some(({ fate }) => fate === 'accepted')) this.mended.add(write);
      return tries.length > 0;
    };
    return writes.filter((write) => isUnaccepted(write) && !this.isFenced(write) && !isMended(write));
  }

  /** Those without an answer, or whose latest try has none. A held one waits for the operator, and is not among them. */
  unansweredAmong(writes: Write[]): Write[] {
    const all = this.parts.browser.tabs?.writes;
    if (!all) return [];
    const tries = writes.flatMap((write) =>
      isUnaccepted(write) ? repeatsOf(write, all.recent).slice(-1) : write,
    );
    return [...new Set(tries)].filter(({ fate, request }) => fate === 'open' && !all.isHeld(request));
  }

  /**
   * Waits while a write has no answer, up to the navigation timeout, or while a timer or a read of the input may yet
   * lead to one. Says whether there was anything to wait for.
   */
  async settled(whose: Whose, { timersMs, isOver }: Patience, signal: AbortSignal): Promise<boolean> {
    const { browser, settings } = this.parts;
    const { tabs } = browser;
    const started = Date.now();
    const limit = settings.navigationTimeout * 1000;
    const isAwaited = ({ startedAt }: Write): boolean => Date.now() - startedAt < limit;
    let waited = false;
    // The page needs a moment to follow an answer or a timer up, so one quiet look after a wait is not enough.
    for (let calm = 2; tabs && !tabs.closed && !isOver?.(); ) {
      const busy =
        (await anyTimerDue(tabs.all(), started + timersMs - Date.now())) ||
        this.unansweredAmong(this.of(whose)).some(isAwaited) ||
        (Date.now() - started < TIMER_HORIZON_MS &&
          tabs.all().some(({ traffic }) => traffic.isLookingUp(TIMER_HORIZON_MS)));
      calm = busy ? 0 : calm + 1;
      waited ||= busy;
      if (calm > 2 || Date.now() - started > timersMs + limit) break;
      await sleep(POLL_MS, signal);
    }
    return waited;
  }

  /**
   * The failure of the first that was not accepted, which is told only once. `final`: no more is waited for, so one
   * without an answer counts too. `running` is the input of the step that will fail with it.
   */
  async failureOf(whose: Whose, final: boolean, running?: Input): Promise<TabwardenError | undefined> {
    const tabs = this.parts.browser.tabs;
    if (!tabs) return undefined;
    await Promise.all(tabs.writes.owned.filter(isUnaccepted).map(({ classified }) => classified));
    const writes = this.of(whose);
    const bad = [...this.failedAmong(writes), ...(final ? this.unansweredAmong(writes) : [])];
    const [write] = bad;
    if (!write) return undefined;
    for (const one of [...bad, ...writes.filter(isUnaccepted)]) one.told = true;
    const refusal = this.refusalOf(write);
    const [answer] = await Promise.all([
      refusal ? '' : within(this.answerOf(write, tabs), BODY_MS, ''),
      within(this.parts.secrets.learn(), BODY_MS, undefined),
    ]);
    return writeFailure(write, {
      refusal,
      quoted: startOf(answer, this.parts.secrets.redact),
      accepted: writes.find(
        (other) => other.fate === 'accepted' && !isUnaccepted(other) && other.owner() === write.owner(),
      ),
      others: bad.length - 1,
      earlier: write.owner() !== running,
    });
  }

  /**
   * Waits for those writes, and gives the failure of one that was not accepted. `leaves`: the page is about to go,
   * and its timers with it.
   */
  async earlierFailure(
    whose: Whose,
    leaves: boolean,
    signal: AbortSignal,
  ): Promise<TabwardenError | undefined> {
    if (leaves || this.of(whose).some(({ fate }) => fate !== 'accepted'))
      await this.settled(whose, { timersMs: leaves ? TIMER_HORIZON_MS : 0 }, signal);
    return this.failureOf(whose, true);
  }

  /** The same as the session ends, for the writes that no result has reported. */
  async lastFailure(): Promise<TabwardenError | undefined> {
    const signal = AbortSignal.timeout(LAST_WRITES_MS);
    const unreported: Whose = (_, { listed }) => !listed;
    const waits = [
      this.settled(unreported, { timersMs: TIMER_HORIZON_MS }, signal),
      this.parts.browser.tabs?.writes.answered(signal),
    ];
    await abortable(Promise.all(waits), signal).catch(() => {});
    return this.failureOf(unreported, true);
  }

  /** The proxy knows of a request only its host. */
  refusalOf({ refusal, sent }: Write): Refusal | undefined {
    const atProxy = this.parts.browser.tabs?.failureOf(sent.url);
    const refused = atProxy && atProxy.code !== 'navigation_failed' && atProxy.code !== 'login_required';
    return refusal ?? (refused ? { error: atProxy.code, message: atProxy.message } : undefined);
  }

  /** Input that the tool chose itself may not write. The action that gave it tells of that. */
  private isFenced({ refusal }: Write): boolean {
    return refusal?.error === 'read_only' && !this.parts.readOnly;
  }

  /** A page that is too long to have been kept is read where it is shown. */
  private async answerOf({ answer, frame, request, ledTo }: Write, tabs: Tabs): Promise<string> {
    const body = await answer;
    const tab = tabs.all().find(({ main }) => main.id === frame.id);
    const isShown = request.resource_type === 'document' && tab?.page.url() === (ledTo ?? request).url;
    if (body || !tab || !isShown || request.status === null || tab.navigation.failure) return body ?? '';
    const content = await unlessGone(tab.main.call('pageContent')).catch(() => undefined);
    return content?.blocks.map(({ text }) => text).join(' ') ?? '';
  }

  private matters(write: Write, input: Input): boolean {
    const matters = this.mattering.get(write) ?? this.concerns(write, input);
    // More of its body may yet be known.
    if (matters || !write.sent.partial) this.mattering.set(write, matters);
    return matters;
  }

  private concerns({ request, sent, firstUrl, frame }: Write, { pageUrl, frames }: Input): boolean {
    if (request.resource_type === 'ping') return false;
    const isTouched = frame.isMain || frames.has(frame.id ?? '');
    if (request.resource_type === 'document' && isTouched) return true;
    const sites = (isTouched ? [pageUrl, frame.url] : [pageUrl]).map(siteOf);
    return (
      sites.includes(siteOf(firstUrl)) ||
      this.isNamed(firstUrl) ||
      this.parts.secrets.typed.areIn(sent, pageUrl)
    );
  }
}
