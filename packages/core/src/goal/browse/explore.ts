/** Looks for an answer with no planner: shows a page, fetches those that promise most, and shows the best of them. */

import type { PageContent } from '../../shared/page-content.ts';
import { type Blocked, TabwardenError } from '../../shared/result.ts';
import { chosenFor } from '../rank/findings.ts';
import { type Candidate, type Lead, LinkFrontier } from '../rank/link-frontier.ts';
import { isTeaser, linksTo, pageOf } from '../rank/links.ts';
import { type Ranked, rankPassages, substanceOf } from '../rank/passages.ts';
import type { Query } from '../rank/query.ts';
import { type Reading, read } from '../rank/reading.ts';
import { judge, type Verdict } from '../rank/verdict.ts';
import type { GoalContext } from '../runtime/context.ts';
import type { LinkOpener } from '../runtime/link-opener.ts';
import { isLoginForm, withLazyParts } from '../runtime/pages.ts';
import type { Prefetcher } from './prefetch.ts';
import { SiteSearch } from './site-search.ts';

/**
 * A found answer ends the search if it is `certain` and has the `odds`. An `article` that the caller chose needs that
 * much less. Where each further page must be shown, it is also enough to be `ahead` of the best link.
 */
const ENOUGH = { certain: 0.9, odds: 2.2, article: 0.3, oddsAtStart: 1.4, ahead: 0.35, near: 0.65 };
/** What a link must be worth: to leave the site, to be `reported` if it is refused, and to be shown before any page is fetched or quoted. */
const LEAD = { weakest: 0.08, reported: 0.16, strong: 0.4 };
/**
 * A search is made when no link is worth more than `below`. Fetching links is cheaper, so it waits until `after` that
 * share of the fetches. By twice that share, it is due anyway. A search that is only fetched waits as the first does.
 */
const SEARCH = { first: { below: 0.28, after: 0.25 }, further: { below: 0.15, after: 0.9 } };
/** With this many pages `fetched`, a page is shown only if it comes `near` the best passage. */
const WEAK = { fetched: 20, near: 0.4 };
const CANDIDATES = 100;

type Step = () => Promise<void>;

export class Exploration {
  /** Of the pages that were shown, and those that were only fetched. */
  readonly readings: Reading[] = [];
  /** Pages that could not be read, and why. */
  readonly skipped: Blocked[] = [];
  /** Pages shown. */
  pages = 1;
  /** The pages of the site that are known, and were not read. */
  unread = 0;
  /** The readings of pages that were only fetched, each with the promise of its link. */
  readonly fetched: Map<Reading, number> = new Map();
  private readonly frontier: LinkFrontier;
  /** Pages whose links are not weighed yet. They never are if the page has the answer. */
  private readonly unlinked: Reading[] = [];
  private search: SiteSearch | undefined;
  private inTab: string | undefined;

  constructor(
    private readonly context: GoalContext,
    private readonly links: LinkOpener,
    private readonly query: Query,
    private readonly prefetcher: Prefetcher,
  ) {
    this.frontier = new LinkFrontier(query);
  }

  /** `first` is the page that the tab shows, and `url` what was asked for. */
  async run(url: string, first: PageContent): Promise<void> {
    this.frontier.take(url);
    await this.keep(url, first);
    while (!this.context.outOfTime) {
      const step = await this.nextStep();
      if (!step) return;
      await step();
    }
  }

  /** The links that were not followed, best first, and then the pages that were only fetched. */
  unopened(): Lead[] {
    const fetched = [...this.fetched].sort((a, b) => b[1] - a[1]);
    return [
      ...this.unreadLinks(),
      ...fetched.map(([{ content }]) => ({ url: content.url, text: content.title })),
    ];
  }

  private async nextStep(): Promise<Step | undefined> {
    const { context, readings, prefetcher } = this;
    const { maxPages } = context.settings;
    const ranked = rankPassages(this.query, readings);
    const { status, literally } = judge(this.query, readings, ranked);
    const { found, confidence, odds } = literally;
    const canShow = this.pages < maxPages;
    const finish = (): Step | undefined => (canShow ? this.showBest(ranked, ENOUGH.near) : undefined);
    const [first] = readings as [Reading];
    const atStart = readings.length === 1;
    const certain = ENOUGH.certain - (atStart ? ENOUGH.article * substanceOf(first.content) : 0);
    const outright = confidence >= ENOUGH.certain && (atStart || prefetcher.fetches === 0);
    if (
      found &&
      !(atStart && isTeaser(ranked[0] as Ranked)) &&
      (outright || (confidence >= certain && odds >= (atStart ? ENOUGH.oddsAtStart : ENOUGH.odds)))
    )
      return finish();
    const candidates = this.candidates();
    const best = (key: 'promise' | 'lead'): number => Math.max(0, ...candidates.map((one) => one[key]));

    const fetchable = prefetcher.stopped ? [] : candidates.filter((one) => prefetcher.takes(one));
    const fetching = fetchable.length > 0;
    if (!canShow || (found && !fetching && confidence - best('promise') >= ENOUGH.ahead)) return finish();
    // While it fetches, half of the pages are kept for showing what that finds.
    const spare = this.fetched.size === 0 || this.pages < maxPages / 2;
    const { search } = this;
    if (search && !search.spent && (await prefetcher.welcomes(search.url))) {
      const addresses = search.fetchable.filter(
        (url) => !prefetcher.stopped && prefetcher.takes({ url, endorsed: true }),
      );
      const { below, after } = search.made === 0 || addresses.length > 0 ? SEARCH.first : SEARCH.further;
      const due = fetching && !found && prefetcher.used >= 2 * after;
      if (due || (best('lead') < below && (!fetching || prefetcher.used >= after))) {
        if (addresses.length > 0) return () => this.fetchSearches(search, addresses);
        // The last page is kept for a result.
        if (spare && (search.made === 0 || this.pages < maxPages - 1)) return () => this.useSearch(search);
      }
    }
    const [next] = candidates;
    const follow = next && (await prefetcher.welcomes(next.url)) ? () => this.show(next.url) : undefined;
    if (follow && next !== fetchable[0] && spare && (next?.lead ?? 0) >= LEAD.strong) return follow;
    if (fetching || (!found && prefetcher.unopened)) return () => this.fetch(fetchable);
    // What keywords have found among fetched pages needs showing, and no blind tries beside it.
    if (!found && status === 'found' && this.fetched.size > 0) return this.showBest(ranked, WEAK.near);
    if (!found) return this.whileWeak(ranked, next, follow);
    const worthALook = prefetcher.fetches === 0 && (next?.promise ?? 0) >= LEAD.reported;
    return finish() ?? (worthALook ? follow : undefined);
  }

  /** What to show when nothing more can be fetched. `follow` shows the `next` candidate. */
  private whileWeak(ranked: Ranked[], next?: Candidate, follow?: Step): Step | undefined {
    const left = this.context.settings.maxPages - this.pages;
    // After dozens of fetched pages, one more that is taken blindly is unlikely to be the one, and costs as much as ten.
    const searched = this.fetched.size >= WEAK.fetched;
    // A script may add to a page what its HTML lacks.
    const [doubted] =
      [...this.fetched]
        .filter(([{ content }, promise]) => content.scripted && (!searched || promise >= LEAD.strong))
        .sort((a, b) => b[1] - a[1])[0] ?? [];
    const recheck = doubted && (() => this.show(doubted.content.url, doubted));
    const share = searched ? WEAK.near : 0;
    const worthALook = !searched || this.unread <= left || (next?.lead ?? 0) >= LEAD.strong;
    if (left === 1 && recheck) return recheck;
    return this.showBest(ranked, share) ?? recheck ?? (worthALook ? follow : undefined);
  }

  private unreadLinks(): Candidate[] {
    for (const reading of this.unlinked.splice(0)) this.frontier.add(reading);
    return this.frontier.ranked(this.readings);
  }

  /** The best candidates that the policy allows. One that would have been next, but is refused, is reported. */
  private candidates(): Candidate[] {
    const { context, readings } = this;
    const all = this.unreadLinks();
    const site = `${URL.parse(readings[0]?.content.url ?? '')?.origin}/`;
    this.unread = all.filter(({ url }) => url.startsWith(site)).length;
    const open: Candidate[] = [];
    for (const candidate of all) {
      const decision = context.session.policy.checkUrl(candidate.url);
      const blind = candidate.lead < LEAD.reported;
      if (
        blind &&
        !(candidate.endorsed && (candidate.url.startsWith(site) || candidate.lead >= LEAD.weakest))
      )
        continue;
      if (decision.allowed) open.push(candidate);
      else if (open.length === 0 && candidate.promise >= LEAD.reported)
        context.block({ url: candidate.url, error: decision.code });
      if (open.length === CANDIDATES) break;
    }
    return open;
  }

  /** Shows the best page that would be quoted but was only fetched, if it has that share of the best score. */
  private showBest(ranked: Ranked[], share: number): Step | undefined {
    const least = share * (ranked[0]?.score ?? 0);
    for (const { content, score } of chosenFor(ranked, this.context.settings.maxFindings)) {
      const reading = [...this.fetched.keys()].find((one) => one.content === content);
      if (reading && score >= least) return () => this.show(content.url, reading);
    }
    return undefined;
  }

  private async fetch(candidates: Candidate[]): Promise<void> {
    const { frontier, query } = this;
    const { pages, lists } = await this.prefetcher.fetch(
      candidates.map(({ url }) => url),
      (url) => frontier.isTaken(url),
    );
    this.unlinked.push(...lists.map((list) => read(query, list)));
    for (const { asked, content, gone } of pages) {
      const repeats = content && frontier.isTaken(content.url);
      if (content || gone) frontier.take(asked);
      if (!content || repeats) continue;
      frontier.take(content.url, asked);
      const reading = read(query, content);
      this.fetched.set(reading, candidates.find(({ url }) => url === asked)?.promise ?? 0);
      this.readings.push(reading);
      this.unlinked.push(reading);
    }
  }

  /** What the page shows takes the place of `fetched`, the reading of its HTML. */
  private async show(url: string, fetched?: Reading): Promise<void> {
    const { context, links, readings } = this;
    if (fetched && this.fetched.delete(fetched)) readings.splice(readings.indexOf(fetched), 1);
    this.frontier.take(url);
    await this.attempt(url, async () => {
      await this.prefetcher.welcomes(url);
      context.announce(`Reading ${url}`);
      const content = await links.open(url);
      // A page may have a login form beside its answer.
      if (isLoginForm(content) && this.verdictOn(read(this.query, content)).status !== 'found') {
        if (!links.noteWall(url)) this.skipped.push({ url, error: 'login_required' });
      } else await this.keep(url, content);
    });
  }

  private verdictOn(reading: Reading): Verdict {
    return judge(this.query, [reading], rankPassages(this.query, [reading]));
  }

  private async keep(url: string, first: PageContent): Promise<void> {
    const { context, links, query, readings } = this;
    this.frontier.take(first.url, url);
    const same = readings.find(({ content }) => content.url === first.url);
    if (same && !this.fetched.delete(same)) return;
    if (same) readings.splice(readings.indexOf(same), 1);
    let reading = read(query, first);
    const enough = (content: PageContent): boolean => {
      if (content !== reading.content) reading = read(query, content);
      const { found, confidence } = this.verdictOn(reading).literally;
      return found && (confidence >= ENOUGH.certain || content.openers.length === 0);
    };
    const isLazy = first.mayGrow || first.openers.length > 0;
    if (isLazy && !enough(first)) {
      links.bar((address) => address !== pageOf(first.url) && linksTo(reading.content, address));
      await withLazyParts(context, query, first, enough);
    }
    this.inTab = first.url;
    this.prefetcher.shown(first.url);
    this.search ??= SiteSearch.on(context, links, query, reading);
    readings.push(reading);
    this.unlinked.push(reading);
  }

  private async fetchSearches(search: SiteSearch, addresses: string[]): Promise<void> {
    const { frontier, query } = this;
    const { pages, lists } = await this.prefetcher.fetch(addresses, () => false);
    this.unlinked.push(...lists.map((list) => read(query, list)));
    if (pages.length === 0) return;
    for (const results of search.fetched(pages)) frontier.add(read(query, results), true);
  }

  private useSearch(search: SiteSearch): Promise<void> {
    const { frontier, query, inTab } = this;
    return this.attempt(search.url, async () => {
      const { links, text } = await search.next(inTab);
      frontier.take(links.url);
      frontier.add(read(query, links), true);
      this.readings.push(read(query, text));
    });
  }

  /** Spends a page on `work`, and lists it if that fails. */
  private async attempt(url: string, work: Step): Promise<void> {
    this.pages++;
    this.inTab = undefined;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof TabwardenError) || error.code === 'aborted') throw error;
      if (!this.context.outOfTime && error.code !== 'not_followed')
        this.skipped.push({ url, error: error.code });
    }
  }
}
