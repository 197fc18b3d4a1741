import { createRequestRules, type RequestRules } from '@tabwarden/policy';
import robotsParser from 'robots-parser';
import type { Session } from '../../engine/session.ts';
import type { Fetched, Fetcher } from '../../engine/toolkit.ts';
import { cached } from '../../shared/objects.ts';
import { BACK_OFF_MS, FETCH_MS, SLOW_DOWN_MS } from '../../shared/time-limits.ts';
import { abortable, sleep } from '../../shared/waiting.ts';
import { leadsToText, pageOf } from '../rank/links.ts';
import type { GoalContext } from '../runtime/context.ts';
import type { LinkOpener } from '../runtime/link-opener.ts';

/** The name that a robots.txt can address. */
const AGENT = 'Tabwarden';
const AT_ONCE = 4;
const MAX_BYTES = 3_000_000;
const MAX_ROBOTS_BYTES = 512_000;
const MAX_REDIRECTS = 5;
/** After this many refusals, failures or timeouts, the site is left alone. */
const MAX_SETBACKS = 3;

/** A response, or the address that was reached but may not be fetched. */
type Arrival = { url: string; response?: Fetched };

interface GetOptions {
  bytes?: number;
  /** A redirect to such an address is not followed. */
  isKnown?(url: string): boolean;
}

/** Fetches from one origin as a crawler should: by its robots.txt, a few at a time, and slower when it asks. */
export class PoliteFetcher {
  /** Why it fetches no more. */
  stopped: 'busy' | 'robots' | 'failing' | undefined;
  private robots: ReturnType<typeof robotsParser> | undefined;
  private rules: RequestRules | undefined;
  private readonly fetchers = new Map<Session, Promise<Fetcher | undefined>>();
  private crawlDelayMs = 0;
  private notBefore = 0;
  private waited = 0;
  private refusals = 0;
  private failures = 0;

  private constructor(
    private readonly context: GoalContext,
    private readonly links: LinkOpener,
    readonly origin: string,
  ) {}

  static async open(context: GoalContext, links: LinkOpener, origin: string): Promise<PoliteFetcher> {
    const polite = new PoliteFetcher(context, links, origin);
    await polite.readRobots();
    return polite;
  }

  /** How many requests may be on their way together. */
  get width(): number {
    return this.refusals > 0 || this.crawlDelayMs > 0 ? 1 : AT_ONCE;
  }

  /** The site has answered that it is too busy. */
  get refused(): boolean {
    return this.refusals > 0;
  }

  get sitemaps(): string[] {
    return this.robots?.getSitemaps() ?? [];
  }

  allows(url: string): boolean {
    return (
      !this.stopped &&
      url.startsWith(`${this.origin}/`) &&
      leadsToText({ url, text: '' }) &&
      !this.robots?.isDisallowed(url, AGENT) &&
      this.context.session.policy.checkUrl(url).allowed
    );
  }

  /** Follows redirects, and judges each hop as it does the first. */
  async get(address: string, { bytes = MAX_BYTES, isKnown }: GetOptions = {}): Promise<Arrival> {
    let url = address;
    for (let hop = 0; hop <= MAX_REDIRECTS && this.allows(url); hop++) {
      const response = await this.ask(url, bytes);
      const next = response?.location && URL.parse(response.location, url)?.href;
      if (!next) return { url, response };
      url = pageOf(next);
      if (isKnown?.(url)) break;
    }
    return { url };
  }

  /** Waits for as long as the site has asked. False if that is too long. */
  async pause(): Promise<boolean> {
    const ms = this.notBefore - Date.now();
    if (ms <= 0) return true;
    if (this.waited + ms > SLOW_DOWN_MS || this.notBefore > this.context.endsAt) {
      this.stopped = this.refusals > 0 ? 'busy' : 'robots';
      return false;
    }
    this.waited += ms;
    await sleep(ms, this.context.signal);
    return true;
  }

  close(): void {
    for (const opening of this.fetchers.values()) void opening.then((fetcher) => fetcher?.close());
  }

  /** Rules that cannot be had forbid everything, and a site without any allows it (RFC 9309). */
  private async readRobots(): Promise<void> {
    const url = `${this.origin}/robots.txt`;
    const { response } = await this.get(url, { bytes: MAX_ROBOTS_BYTES });
    if (!response || response.status >= 500 || isRefusal(response)) this.stopped ??= 'robots';
    this.robots = robotsParser(url, response?.text ?? '');
    this.crawlDelayMs = 1000 * (this.robots.getCrawlDelay(AGENT) ?? 0);
  }

  private fetcherFor(url: string): Promise<Fetcher | undefined> {
    const { context, links, origin } = this;
    const session = links.isHeldBack(url) ? context.signedOut() : links.sessionFor(url);
    return cached(this.fetchers, session, () =>
      context.limited(() => session.openFetcher(origin, context.options)).catch(() => undefined),
    );
  }

  private async ask(url: string, bytes: number): Promise<Fetched | undefined> {
    const { context } = this;
    const fetcher = await this.fetcherFor(url);
    if (!fetcher || !(await this.pause()) || context.outOfTime) return undefined;
    const ms = Math.min(FETCH_MS, context.settings.navigationTimeout * 1000, context.endsAt - Date.now());
    const { refusals } = this;
    const response = await abortable(fetcher.fetch(url, { bytes, ms }), context.signal);
    const refused = response && isRefusal(response);
    const pauseMs = refused ? (retryAfterMs(response) ?? BACK_OFF_MS * 2 ** refusals) : 0;
    this.notBefore = Math.max(this.notBefore, Date.now() + Math.max(pauseMs, this.crawlDelayMs));
    // Requests that left together were refused for one reason.
    if (refused) this.refusals = refusals + 1;
    if (this.refusals >= MAX_SETBACKS) this.stopped ??= 'busy';
    if (!response && (await this.passesRules(url)) && ++this.failures >= MAX_SETBACKS)
      this.stopped ??= 'failing';
    return response;
  }

  /** A request that the operator's rules stopped says nothing about the site. */
  private async passesRules(url: string): Promise<boolean> {
    this.rules ??= createRequestRules(this.context.settings);
    const { verdict } = await this.rules.decide({ method: 'GET', url });
    return verdict === 'allow';
  }
}

export const isRefusal = ({ status }: Fetched): boolean => status === 429 || status === 503;

function retryAfterMs({ retryAfter }: Fetched): number | undefined {
  const ms = /^\d+$/.test(retryAfter) ? 1000 * Number(retryAfter) : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(ms) ? undefined : ms;
}
