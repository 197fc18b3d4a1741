/** Looks for an answer with no model: reads a page, then the pages that promise most. */

import { setTimeout as delay } from 'node:timers/promises';
import type { PageContent } from '../../shared/page-content.ts';
import { type Blocked, TabwardenError } from '../../shared/result.ts';
import { searchesFor } from '../rank/keywords.ts';
import { type Candidate, LinkFrontier } from '../rank/link-frontier.ts';
import { rankPassages } from '../rank/passages.ts';
import type { Query } from '../rank/query.ts';
import { type Reading, read } from '../rank/reading.ts';
import { judge, type Verdict } from '../rank/verdict.ts';
import type { GoalContext } from '../runtime/context.ts';
import { loginRequired, typeSearch } from '../runtime/page-actions.ts';
import { isLoginForm, openPage, readTab, withLazyParts } from '../runtime/pages.ts';

/** No link could do better than an answer this sure. */
const CERTAIN = 0.9;
/** A less sure one ends the search if it is this far ahead of the best link. */
const AHEAD = 0.35;
const WEAKEST_CANDIDATE = 0.08;
/** The first and the second search are made when no link scores more. */
const SEARCH_BELOW = [0.28, 0.15];
/** Results that a script makes may come well after the page has settled. */
const RESULTS = { looks: 4, pauseMs: 250 };

export class Exploration {
  readonly readings: Reading[] = [];
  /** Pages that could not be read, and why. */
  readonly skipped: Blocked[] = [];
  pages = 0;
  private readonly frontier: LinkFrontier;
  /** Pages whose links are not weighed yet. They never are if the page has the answer. */
  private readonly unlinked: Reading[] = [];
  private searches: string[] = [];
  private searched = 0;
  /** The page that has the site's search box. */
  private searchable: PageContent | undefined;
  private shown: PageContent | undefined;

  constructor(
    private readonly context: GoalContext,
    private readonly query: Query,
  ) {
    this.frontier = new LinkFrontier(query);
  }

  /** Throws if the first page cannot be read. */
  async run(url: string): Promise<void> {
    const { context } = this;
    await this.visit(url);
    while (this.pages < context.session.settings.maxPages && !context.outOfTime) {
      const { status, confidence } = this.verdict(this.readings);
      if (status === 'found' && confidence >= CERTAIN) return;
      const candidates = this.allowedCandidates();
      const promise = candidates.reduce((most, candidate) => Math.max(most, candidate.promise), 0);
      if (status === 'found' && confidence - promise >= AHEAD) return;
      const [{ url: next = '', score = 0 } = {}] = candidates;
      const search = this.searches[this.searched];
      if (search && score < (SEARCH_BELOW[this.searched] ?? 0))
        await this.attempt(this.searchable?.search?.url || (this.searchable?.url ?? ''), () =>
          this.search(search),
        );
      else if (score >= WEAKEST_CANDIDATE) await this.attempt(next, () => this.visit(next));
      else return;
    }
  }

  private verdict(readings: Reading[]): Verdict {
    return judge(this.query, readings, rankPassages(this.query, readings));
  }

  /** The candidates that the policy allows. One that would have been next, but is refused, is reported. */
  private allowedCandidates(): Candidate[] {
    const { context, query, readings } = this;
    for (const reading of this.unlinked.splice(0)) this.frontier.add(reading);
    const open: Candidate[] = [];
    for (const candidate of this.frontier.ranked(readings)) {
      const decision = context.session.policy.checkUrl(candidate.url);
      if (decision.allowed) open.push(candidate);
      else if (open.length === 0 && candidate.promise >= 2 * WEAKEST_CANDIDATE)
        context.block({ url: candidate.url, error: decision.code });
      if (open.length === 10) break;
    }
    const home = readings.find(({ content }) => content.search && this.canSearch(content));
    if (home && !this.searchable) [this.searchable, this.searches] = [home.content, searchesFor(query, home)];
    return open;
  }

  private canSearch({ search, url }: PageContent): boolean {
    // A box that hands the words to another site would send the goal there.
    return URL.parse(search?.url ?? url)?.origin === URL.parse(url)?.origin;
  }

  private async attempt(url: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof TabwardenError) || error.code === 'aborted') throw error;
      if (!this.context.outOfTime) this.skipped.push({ url, error: error.code });
    }
  }

  private async visit(url: string): Promise<void> {
    const { context, query, readings } = this;
    context.announce(`Reading ${url}`);
    this.pages++;
    this.frontier.take(url);
    this.shown = undefined;
    const first = await openPage(context, url);
    if (readings.length > 0 && isLoginForm(first)) throw loginRequired(url);
    this.frontier.take(first.url);
    if (readings.some(({ content }) => content.url === first.url)) return;
    let reading = read(query, first);
    const enough = (content: PageContent): boolean => {
      if (content !== reading.content) reading = read(query, content);
      const { status, confidence } = this.verdict([reading]);
      return status === 'found' && (confidence >= CERTAIN || content.openers.length === 0);
    };
    const isLazy = first.mayGrow || first.openers.length > 0;
    if (isLazy && !enough(first)) await withLazyParts(context, query, first, enough);
    this.shown = reading.content;
    readings.push(reading);
    this.unlinked.push(reading);
  }

  private async search(text: string): Promise<void> {
    const { context, query } = this;
    const home = this.searchable as PageContent;
    context.announce(`Searching the site for "${text}"`);
    this.pages++;
    this.searched++;
    let results = await this.ask(home, text);
    this.shown = undefined;
    const known = new Set(home.links.map(({ url }) => url));
    const listed = ({ links, blocks }: PageContent): number =>
      links.filter(({ url, block }) => !known.has(url) && blocks[block] && !blocks[block].margin).length;
    for (let look = 0, before = 0; results.scripted && look < RESULTS.looks; look++) {
      if (listed(results) > 0 && listed(results) === before) break;
      before = listed(results);
      await delay(RESULTS.pauseMs, undefined, { signal: context.signal });
      results = (await readTab(context)).page;
    }
    this.frontier.take(results.url);
    this.frontier.add(
      read(query, { ...results, links: results.links.filter(({ url }) => !known.has(url)) }),
      true,
    );
    this.readings.push(read(query, withoutEcho(results, text)));
  }

  private async ask({ search, url }: PageContent, text: string): Promise<PageContent> {
    const { context } = this;
    if (search?.url) {
      const address = new URL(search.url);
      address.searchParams.set(search.parameter, text);
      return openPage(context, address.href);
    }
    if (this.shown?.url !== url) await openPage(context, url);
    await context.run(typeSearch, { text });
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
