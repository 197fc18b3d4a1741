import type { PageContent } from '../../shared/page-content.ts';
import { SEARCH_RESULTS_MS } from '../../shared/time-limits.ts';
import { sleep } from '../../shared/waiting.ts';
import type { Query } from '../rank/query.ts';
import { type Reading, weigh } from '../rank/reading.ts';
import type { GoalContext } from '../runtime/context.ts';
import type { LinkOpener } from '../runtime/link-opener.ts';
import { readTab } from '../runtime/pages.ts';
import type { Prefetched } from './prefetch.ts';

const MAX_LOOKS = 4;

/** The site's own search box. */
export class SiteSearch {
  /** How many searches have been shown. */
  made = 0;
  /** The results that were fetched were all the same, so a script may draw them. */
  private mustShow = false;
  private readonly known: Set<string>;
  private readonly parameter: string;

  /** `searches` are those still to be made, each alone: a keyword is no further word that must be there too. */
  private constructor(
    private readonly context: GoalContext,
    private readonly links: LinkOpener,
    private readonly home: PageContent,
    private searches: string[],
    private readonly keywords: string[],
  ) {
    this.known = new Set(home.links.map(({ url }) => url));
    this.parameter = home.search?.parameter ?? '';
  }

  static on(context: GoalContext, links: LinkOpener, query: Query, reading: Reading): SiteSearch | undefined {
    const { search, url } = reading.content;
    // A box that hands the words to another site would send the goal there.
    if (!search || URL.parse(search.url ?? url)?.origin !== URL.parse(url)?.origin) return undefined;
    const keywords = query.keywords.map(({ text }) => text);
    return new SiteSearch(context, links, reading.content, searchesFor(query, reading), keywords);
  }

  get url(): string {
    return this.home.search?.url || this.home.url;
  }

  get spent(): boolean {
    return this.searches.length === 0;
  }

  /** The addresses of the next searches, if they are for keywords and may only need fetching. */
  get fetchable(): string[] {
    if (this.mustShow || !this.home.search?.url || !this.keywords.includes(this.searches[0] ?? '')) return [];
    return this.searches.filter((text) => this.keywords.includes(text)).map((text) => this.addressOf(text));
  }

  /** Takes what came of fetching some of `fetchable`, and gives the results' links. */
  fetched(pages: Prefetched[]): PageContent[] {
    const texts = pages.map(({ content }) => content?.blocks.map(({ text }) => text).join());
    this.mustShow = new Set(texts).size < 2 && !pages.some(({ content }) => content && !content.scripted);
    if (this.mustShow) return [];
    this.searches = this.searches.filter(
      (text) => !pages.some(({ asked }) => asked === this.addressOf(text)),
    );
    return pages.flatMap(({ content }) => (content ? [this.resultsIn(content)] : []));
  }

  /** Shows the next search. `shown` is the page that the tab has. Gives the results' links, and the text apart from them. */
  async next(shown: string | undefined): Promise<{ links: PageContent; text: PageContent }> {
    const { context } = this;
    const text = this.searches.shift() ?? '';
    this.made++;
    context.announce(`Searching the site for "${text}"`);
    let results = await this.ask(text, shown);
    const listed = (page: PageContent): number =>
      this.resultsIn(page).links.filter(({ block }) => page.blocks[block] && !page.blocks[block].margin)
        .length;
    for (let look = 0, before = 0; results.scripted && look < MAX_LOOKS; look++) {
      if (listed(results) > 0 && listed(results) === before) break;
      before = listed(results);
      await sleep(SEARCH_RESULTS_MS, context.signal);
      results = (await readTab(context)).page;
    }
    return { links: this.resultsIn(results), text: withoutEcho(results, text) };
  }

  /** Without the links that stand on every page, and those that only sort or filter the same search. */
  private resultsIn(page: PageContent): PageContent {
    const wordsIn = (url: string): string | null | undefined =>
      URL.parse(url)?.searchParams.get(this.parameter);
    const pathOf = (url: string): string => url.replace(/[?#].*/s, '');
    const words = wordsIn(page.url);
    const refines = (url: string): boolean =>
      !!words && pathOf(url) === pathOf(page.url) && wordsIn(url) === words;
    return { ...page, links: page.links.filter(({ url }) => !this.known.has(url) && !refines(url)) };
  }

  private addressOf(text: string): string {
    const address = new URL(this.url);
    address.searchParams.set(this.parameter, text);
    return address.href;
  }

  private async ask(text: string, shown: string | undefined): Promise<PageContent> {
    const { context, links } = this;
    const { search, url } = this.home;
    if (search?.url) return links.open(this.addressOf(text));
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
 * What to put in a site's search box. Most engines demand every word, so it is a few telling ones of the goal, then
 * each keyword, and then one word.
 */
function searchesFor(query: Query, reading: Reading): string[] {
  const weights = weigh(query, [reading]);
  const telling = query.terms
    .map((term, index) => ({ ...term, index, worth: (weights[index] ?? 0) * (1 + term.text.length / 20) }))
    .filter(({ text, weight, alternative }) => !alternative && weight > 0.5 && /^[\p{L}\p{N}]./u.test(text))
    .sort((a, b) => b.worth - a.worth);
  const [few = '', one = ''] = [3, 1].map((count) =>
    telling
      .slice(0, count)
      .sort((a, b) => a.index - b.index)
      .map(({ text }) => text)
      .join(' '),
  );
  return [...new Set([few, ...query.keywords.map(({ text }) => text), one])].filter(Boolean);
}
