/** Looks for an answer with no model: reads a page, then the pages that promise most. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Survey } from '../page/goal/types.ts';
import { type Blocked, TabwardenError } from '../result.ts';
import type { Errand } from './errand.ts';
import { typeSearch } from './page-actions.ts';
import { isLoginForm, loginRequired, openPage, readTab, withLazyParts } from './pages.ts';
import { searchesFor } from './rank/keywords.ts';
import { type Lead, Leads } from './rank/leads.ts';
import { rankPassages } from './rank/passages.ts';
import type { Query } from './rank/query.ts';
import { type Reading, read } from './rank/reading.ts';
import { judge, type Verdict } from './rank/verdict.ts';

/** No link could do better than an answer this sure. */
const CERTAIN = 0.9;
/** A less sure one ends the search if it is this far ahead of the best link. */
const AHEAD = 0.35;
const WEAKEST_LEAD = 0.08;
/** The first and the second search are made when no link scores more. */
const SEARCH_BELOW = [0.28, 0.15];
/** Results that a script makes may come well after the page has settled. */
const RESULTS = { looks: 4, pauseMs: 250 };

export class Exploration {
  readonly readings: Reading[] = [];
  /** Pages that could not be read, and why. */
  readonly skipped: Blocked[] = [];
  pages = 0;
  private readonly leads: Leads;
  /** Pages whose links are not weighed yet. They never are if the page has the answer. */
  private readonly unlinked: Reading[] = [];
  private searches: string[] = [];
  private searched = 0;
  /** The page that has the site's search box. */
  private searchable: Survey | undefined;
  private shown: Survey | undefined;

  constructor(
    private readonly errand: Errand,
    private readonly query: Query,
  ) {
    this.leads = new Leads(query);
  }

  /** Throws if the first page cannot be read. */
  async run(url: string): Promise<void> {
    const { errand } = this;
    await this.visit(url);
    while (this.pages < errand.session.settings.maxPages && !errand.outOfTime) {
      const { status, confidence } = this.verdict(this.readings);
      if (status === 'found' && confidence >= CERTAIN) return;
      const leads = this.openLeads();
      const promise = leads.reduce((most, lead) => Math.max(most, lead.promise), 0);
      if (status === 'found' && confidence - promise >= AHEAD) return;
      const [{ url: next = '', score = 0 } = {}] = leads;
      const search = this.searches[this.searched];
      if (search && score < (SEARCH_BELOW[this.searched] ?? 0))
        await this.attempt(this.searchable?.search?.url || (this.searchable?.url ?? ''), () =>
          this.search(search),
        );
      else if (score >= WEAKEST_LEAD) await this.attempt(next, () => this.visit(next));
      else return;
    }
  }

  private verdict(readings: Reading[]): Verdict {
    return judge(this.query, readings, rankPassages(this.query, readings));
  }

  /** The leads that the policy allows. One that would have been next, but is refused, is reported. */
  private openLeads(): Lead[] {
    const { errand, query, readings } = this;
    for (const reading of this.unlinked.splice(0)) this.leads.add(reading);
    const open: Lead[] = [];
    for (const lead of this.leads.ranked(readings)) {
      const decision = errand.session.policy.checkUrl(lead.url);
      if (decision.allowed) open.push(lead);
      else if (open.length === 0 && lead.promise >= 2 * WEAKEST_LEAD)
        errand.block({ url: lead.url, error: decision.code });
      if (open.length === 10) break;
    }
    const home = readings.find(({ survey }) => survey.search && this.canSearch(survey));
    if (home && !this.searchable) [this.searchable, this.searches] = [home.survey, searchesFor(query, home)];
    return open;
  }

  private canSearch({ search, url }: Survey): boolean {
    // A box that hands the words to another site would send the goal there.
    return URL.parse(search?.url ?? url)?.origin === URL.parse(url)?.origin;
  }

  private async attempt(url: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof TabwardenError) || error.code === 'aborted') throw error;
      if (!this.errand.outOfTime) this.skipped.push({ url, error: error.code });
    }
  }

  private async visit(url: string): Promise<void> {
    const { errand, query, readings } = this;
    errand.announce(`Reading ${url}`);
    this.pages++;
    this.leads.take(url);
    this.shown = undefined;
    const first = await openPage(errand, url);
    if (readings.length > 0 && isLoginForm(first)) throw loginRequired(url);
    this.leads.take(first.url);
    if (readings.some(({ survey }) => survey.url === first.url)) return;
    let reading = read(query, first);
    const enough = (survey: Survey): boolean => {
      if (survey !== reading.survey) reading = read(query, survey);
      const { status, confidence } = this.verdict([reading]);
      return status === 'found' && (confidence >= CERTAIN || survey.openers.length === 0);
    };
    const isLazy = first.mayGrow || first.openers.length > 0;
    if (isLazy && !enough(first)) await withLazyParts(errand, query, first, enough);
    this.shown = reading.survey;
    readings.push(reading);
    this.unlinked.push(reading);
  }

  private async search(text: string): Promise<void> {
    const { errand, query } = this;
    const home = this.searchable as Survey;
    errand.announce(`Searching the site for "${text}"`);
    this.pages++;
    this.searched++;
    let results = await this.ask(home, text);
    this.shown = undefined;
    const known = new Set(home.links.map(({ url }) => url));
    const listed = ({ links, blocks }: Survey): number =>
      links.filter(({ url, block }) => !known.has(url) && blocks[block] && !blocks[block].margin).length;
    for (let look = 0, before = 0; results.scripted && look < RESULTS.looks; look++) {
      if (listed(results) > 0 && listed(results) === before) break;
      before = listed(results);
      await delay(RESULTS.pauseMs, undefined, { signal: errand.signal });
      results = (await readTab(errand)).survey;
    }
    this.leads.take(results.url);
    this.leads.add(
      read(query, { ...results, links: results.links.filter(({ url }) => !known.has(url)) }),
      true,
    );
    this.readings.push(read(query, withoutEcho(results, text)));
  }

  private async ask({ search, url }: Survey, text: string): Promise<Survey> {
    const { errand } = this;
    if (search?.url) {
      const address = new URL(search.url);
      address.searchParams.set(search.parameter, text);
      return openPage(errand, address.href);
    }
    if (this.shown?.url !== url) await openPage(errand, url);
    await errand.run(typeSearch, { text });
    return (await readTab(errand)).survey;
  }
}

/** A page of results repeats the search, which proves nothing, and its excerpts are second best to their pages. */
function withoutEcho(results: Survey, search: string): Survey {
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
