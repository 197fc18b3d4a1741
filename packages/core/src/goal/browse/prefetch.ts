/** Fetches pages ahead, to learn which of them are worth showing. */

import { contentOfText, type PageContent, ROUTE } from '../../shared/page-content.ts';
import type { Candidate } from '../rank/link-frontier.ts';
import { leadsToText } from '../rank/links.ts';
import type { GoalContext } from '../runtime/context.ts';
import { isForStrangers, type LinkOpener } from '../runtime/link-opener.ts';
import { isLoginForm, withTrueMargins } from '../runtime/pages.ts';
import { contentOfHtml } from './html.ts';
import { isRefusal, PoliteFetcher } from './polite-fetcher.ts';
import { readLlmsText, readSitemap } from './site-files.ts';

/** What came of fetching a link. With neither content nor `gone`, only showing it can tell. */
export interface Prefetched {
  asked: string;
  content?: PageContent;
  gone?: true;
}

const DEFAULT_FETCHES = 40;
const MAX_ORIGINS = 3;
const MAX_SITEMAPS = 4;
/** The share of a goal's time that may pass before it must turn to showing what it has. */
const TIME_SHARE = 0.5;
/** A page with a script and less text of its own than this is drawn by the script. */
const SHELL = 150;
/** After this many such pages, if they are most of all, fetching tells nothing about the site. */
const MAX_SHELLS = 8;

const originOf = (url: string): string => URL.parse(url)?.origin ?? '';

export class Prefetcher {
  /** Pages asked for. */
  fetches = 0;
  private readonly budget: number;
  private readonly until: number;
  /** The origins that a page was shown from. Each gets its fetcher when it is first needed. */
  private readonly origins = new Map<string, PoliteFetcher | undefined>();
  private readonly tried = new Set<string>();
  private shells = 0;

  constructor(
    private readonly context: GoalContext,
    private readonly links: LinkOpener,
  ) {
    const { maxFetches } = context.settings;
    this.budget = maxFetches === 'auto' ? DEFAULT_FETCHES : maxFetches;
    this.until = Date.now() + TIME_SHARE * (context.endsAt - Date.now());
  }

  /** The share of the budget that is used. */
  get used(): number {
    return this.budget === 0 ? 1 : this.fetches / this.budget;
  }

  /** Why it fetches no more, if that is so. */
  get stopped(): 'budget' | 'time' | 'scripted' | PoliteFetcher['stopped'] {
    const fetchers = [...this.origins.values()];
    if (fetchers.every((fetcher) => fetcher?.stopped)) return fetchers[0]?.stopped;
    if (this.shells >= MAX_SHELLS && this.shells > 0.8 * this.fetches) return 'scripted';
    if (this.fetches >= this.budget) return 'budget';
    return Date.now() > this.until ? 'time' : undefined;
  }

  /** An origin whose lists of pages it may read, and has not. */
  get unopened(): string | undefined {
    return this.stopped ? undefined : [...this.origins].find(([, fetcher]) => !fetcher)?.[0];
  }

  /** Hears of a page that was shown, since only such a page's origin is fetched from. */
  shown(url: string): void {
    const origin = originOf(url);
    if (!this.origins.has(origin) && this.origins.size < MAX_ORIGINS) this.origins.set(origin, undefined);
  }

  takes({ url, endorsed }: Pick<Candidate, 'url' | 'endorsed'>): boolean {
    if (this.links.isHeldBack(url)) return false;
    if (!endorsed || this.tried.has(url) || ROUTE.test(url) || /\.pdf($|\?)/i.test(url)) return false;
    const origin = originOf(url);
    return this.origins.has(origin) && (this.origins.get(origin)?.allows(url) ?? true);
  }

  /** Waits for as long as the URL's site has asked. False if it has asked to be left alone. */
  async welcomes(url: string): Promise<boolean> {
    const fetcher = this.origins.get(originOf(url));
    if (fetcher?.refused) await fetcher.pause();
    return fetcher?.stopped !== 'busy';
  }

  /** Fetches the first few of the addresses, or from a new origin its lists of pages. `isKnown` spares it a redirect to a page that was read. */
  async fetch(
    addresses: string[],
    isKnown: (url: string) => boolean,
  ): Promise<{ pages: Prefetched[]; lists: PageContent[] }> {
    const origin = originOf(addresses[0] ?? this.unopened ?? '');
    const known = this.origins.get(origin);
    const fetcher = known ?? (await PoliteFetcher.open(this.context, this.links, origin));
    this.origins.set(origin, fetcher);
    if (!known) return { pages: [], lists: await this.listsOf(fetcher) };
    const urls = addresses.filter((url) => fetcher.allows(url));
    const some = urls.slice(0, Math.min(fetcher.width, this.budget - this.fetches));
    return { pages: await Promise.all(some.map((url) => this.page(fetcher, url, isKnown))), lists: [] };
  }

  close(): void {
    for (const fetcher of this.origins.values()) fetcher?.close();
  }

  private async page(
    fetcher: PoliteFetcher,
    asked: string,
    isKnown: (url: string) => boolean,
    address = asked,
  ): Promise<Prefetched> {
    if (address === asked) this.fetches++;
    this.tried.add(asked);
    this.links.noteAsked(asked);
    const { url, response } = await fetcher.get(address, { isKnown });
    // A redirect that was fetched signed out may lead to a page that is shown signed in.
    if (url !== asked && this.links.isHeldBack(url)) return { asked };
    if (url !== asked && isKnown(url)) return { asked, gone: true };
    if (isForStrangers(response?.status) && this.links.noteWall(asked)) return { asked, gone: true };
    if (response && isRefusal(response)) this.tried.delete(asked);
    if (response?.status === 404 || response?.status === 410) return { asked, gone: true };
    // Showing it would only follow the same redirect.
    if (!response && url !== asked && !leadsToText({ url, text: '' })) return { asked, gone: true };
    if (!response?.text) return { asked };
    if (!response.type.includes('html')) return { asked, content: contentOfText(url, '', response.text) };
    const { refresh, ...content } = withTrueMargins(contentOfHtml(url, response.text));
    const own = content.blocks.reduce((sum, { text, margin }) => sum + (margin ? 0 : text.length), 0);
    // A page that only forwards is one more kind of redirect.
    if (refresh && own < 2 * SHELL) {
      if (isKnown(refresh)) return { asked, gone: true };
      return address === asked ? this.page(fetcher, asked, isKnown, refresh) : { asked };
    }
    if (url !== asked && isLoginForm(content) && this.links.noteWall(asked)) return { asked, gone: true };
    const isShell = content.scripted && own < SHELL;
    if (isShell) this.shells++;
    return isShell || isLoginForm(content) ? { asked } : { asked, content };
  }

  /** The site's llms.txt and sitemaps. */
  private async listsOf(fetcher: PoliteFetcher): Promise<PageContent[]> {
    const textAt = async (url: string): Promise<string> => {
      const { response } = await fetcher.get(url);
      // Many sites answer every address with their home page.
      return response && !response.type.includes('html') ? response.text : '';
    };
    const { origin } = fetcher;
    const lists = [readLlmsText(`${origin}/llms.txt`, await textAt(`${origin}/llms.txt`))];
    const stated = fetcher.sitemaps.filter((url) => fetcher.allows(url));
    const waiting = stated.length > 0 ? stated : [`${origin}/sitemap.xml`];
    for (let read = 0; read < MAX_SITEMAPS && read < waiting.length; read++) {
      const url = waiting[read] as string;
      const { pages, sitemaps } = readSitemap(url, await textAt(url));
      lists.push(pages);
      waiting.push(...sitemaps.slice(0, MAX_SITEMAPS));
    }
    return lists.filter(({ links }) => links.length > 0);
  }
}
