import type { PageContent } from '../../shared/page-content.ts';
import { SEARCH_RESULTS_MS } from '../../shared/time-limits.ts';
import { sleep } from '../../shared/waiting.ts';
import type { Query } from '../rank/query.ts';
import { type Reading, weigh } from '../rank/reading.ts';
import type { GoalContext } from '../runtime/context.ts';
import type { LinkOpener } from '../runtime/link-opener.ts';
import { readTab } from '../runtime/pages.ts';

const MAX_LOOKS = 4;

/** The site's own search box. */
export class SiteSearch {
  /** How many searches have been made. */
  made = 0;

  private constructor(
    private readonly context: GoalContext,
    private readonly links: LinkOpener,
    private readonly home: PageContent,
    private readonly searches: string[],
  ) {}

  static on(context: GoalContext, links: LinkOpener, query: Query, reading: Reading): SiteSearch | undefined {
    const { search, url } = reading.content;
    // A box that hands the words to another site would send the goal there.
    if (!search || URL.parse(search.url ?? url)?.origin !== URL.parse(url)?.origin) return undefined;
    return new SiteSearch(context, links, reading.content, searchesFor(query, reading));
  }

  get url(): string {
    return this.home.search?.url || this.home.url;
  }

  get spent(): boolean {
    return this.made >= this.searches.length;
  }

  /** Makes the next search. `shown` is the page that the tab has. Gives the new links, and the text apart from them. */
  async next(shown: string | undefined): Promise<{ links: PageContent; text: PageContent }> {
    const { context, home } = this;
    const text = this.searches[this.made++] ?? '';
    context.announce(`Searching the site for "${text}"`);
    let results = await this.ask(text, shown);
    const known = new Set(home.links.map(({ url }) => url));
    const listed = ({ links, blocks }: PageContent): number =>
      links.filter(({ url, block }) => !known.has(url) && blocks[block] && !blocks[block].margin).length;
    for (let look = 0, before = 0; results.scripted && look < MAX_LOOKS; look++) {
      if (listed(results) > 0 && listed(results) === before) break;
      before = listed(results);
      await sleep(SEARCH_RESULTS_MS, context.signal);
      results = (await readTab(context)).page;
    }
    const links = results.links.filter(({ url }) => !known.has(url));
    return { links: { ...results, links }, text: withoutEcho(results, text) };
  }

  private async ask(text: string, shown: string | undefined): Promise<PageContent> {
    const { context, links } = this;
    const { search, url } = this.home;
    if (search?.url) {
      const address = new URL(search.url);
      address.searchParams.set(search.parameter, text);
      return links.open(address.href);
    }
    if (shown !== url || context.session !== links.sessionFor(url)) await links.open(url);
    links.bar();
    try {
      await context.perform('typeSearch', { text });
    } catch (error) {
      const results = links.detour();
      if (!results) throw error;
      return links.open(results);
    }
    return (await readTab(context)).page;
  }
}

/** A page of results repeats the search, which proves nothing, and its excerpts are second best to their pages. */
function withoutEcho(results: PageContent, search: string): PageContent {
  const echoes = (text: string): boolean => text.length < search.length + 60 && text.includes(search);
  return {
    ...results,
    title: '',
    labels: results.labels.map((label) => (echoes(label.text) ? { ...label, text: '' } : label)),
    blocks: results.blocks
      .filter(({ text, kind }) => kind === 'row' || !echoes(text))
      .map((block) => ({ ...block, margin: true })),
    links: [],
  };
}

/**
 * What to put in a site's search box. Most engines demand every word, so it is a few telling ones, and then
 * fewer.
 */
function searchesFor(query: Query, reading: Reading): string[] {
  const weights = weigh(query, [reading]);
  const telling = query.terms
    .map((term, index) => ({ ...term, index, worth: (weights[index] ?? 0) * (1 + term.text.length / 20) }))
    .filter(({ text, weight }) => weight > 0.5 && /^[\p{L}\p{N}]./u.test(text))
    .sort((a, b) => b.worth - a.worth);
  const searches = [3, 1].map((count) =>
    telling
      .slice(0, count)
      .sort((a, b) => a.index - b.index)
      .map(({ text }) => text)
      .join(' '),
  );
  return [...new Set(searches)].filter(Boolean);
}
