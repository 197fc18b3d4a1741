import { loginRequired, type Outcome } from '../../engine/toolkit.ts';
import { MAX_URL, type PageContent } from '../../shared/page-content.ts';
import { causeOf } from '../../shared/result.ts';
import { labelOf } from '../rank/findings.ts';
import type { Lead } from '../rank/link-frontier.ts';
import { rankPassages } from '../rank/passages.ts';
import { Query } from '../rank/query.ts';
import type { Reading } from '../rank/reading.ts';
import { type Passage, textOf } from '../rank/sentences.ts';
import { judge, type Status } from '../rank/verdict.ts';
import type { GoalContext } from '../runtime/context.ts';
import { LinkOpener } from '../runtime/link-opener.ts';
import type { answer } from '../runtime/output.ts';
import { isLoginForm } from '../runtime/pages.ts';
import type { Reranker } from '../runtime/types.ts';
import { Exploration } from './explore.ts';
import { Prefetcher } from './prefetch.ts';

export interface Question {
  url: string;
  goal: string;
  keywords?: string[] | undefined;
}

export interface Answer {
  status: Status;
  passages: Passage[];
  note?: string;
}

interface Judges {
  reranker?: Reranker | undefined;
  /** False for a page that was only fetched. It tells which words are rare, and is never quoted. */
  shown?(content: PageContent): boolean;
}

/** A passage that scores less than this share of the best one is not worth its room. */
const FLOOR = 0.25;
const RERANKED = 100;
const MAX_LINKS = 5;
export const MAX_SKIPPED = 7;

/** The passages that best answer the query, in the reranker's order if there is one and it works. */
export async function answerFrom(
  context: GoalContext,
  query: Query,
  readings: Reading[],
  { reranker, shown: isShown = () => true }: Judges,
): Promise<Answer> {
  const ranked = rankPassages(query, readings).filter(({ content }) => isShown(content));
  const { status } = judge(query, readings, ranked);
  const passages = ranked.filter(({ score }) => score >= FLOOR * (ranked[0]?.score ?? 0));
  if (!reranker || ranked.length === 0) return { status, passages };
  const candidates = ranked.slice(0, RERANKED);
  const shown = candidates.map((one) => ({ text: textOf(one), heading: labelOf(one), url: one.content.url }));
  try {
    const scores = await context.limited((signal) => reranker(query.goal, shown, { signal }));
    if (scores.length !== shown.length || !scores.every(Number.isFinite)) {
      throw new Error(`it must return ${shown.length} numbers`);
    }
    const order = candidates.map((passage, index) => ({ ...passage, score: scores[index] ?? 0 }));
    return { status, passages: order.sort((a, b) => b.score - a.score) };
  } catch (error) {
    return { status, passages, note: `The reranker failed (${causeOf(error)}), so its order was not used.` };
  }
}

/** The first of the links that the caller may open, for a result's `links`. */
export function offered({ session }: GoalContext, links: Lead[]): Lead[] {
  const allowed: Lead[] = [];
  for (const { url, text } of links) {
    if (url.length <= MAX_URL && session.policy.checkUrl(url).allowed) allowed.push({ url, text });
    if (allowed.length === MAX_LINKS) break;
  }
  return allowed;
}

const WHY_NOT_FETCHED = {
  busy: 'The site asked for fewer requests, so the search was stopped. Try again later.',
  robots: "The site's robots.txt could not be read or asks for long pauses, which ended fetching ahead.",
  failing: 'Several pages did not answer, which ended fetching ahead.',
  scripted: "The site's pages are drawn by script, so each has to be shown.",
  time: 'The site is too slow to fetch more in the time that a goal has.',
};

const count = (pages: number): string => `${pages} ${pages === 1 ? 'page' : 'pages'}`;

/** How much of the site was read, and what ended the search. `isSignedOut`: some of it was not to be seen. */
function extentOf(
  { readings, unread, pages }: Exploration,
  prefetcher: Prefetcher,
  maxPages: number,
  isSignedOut: boolean,
): string {
  const { stopped, fetches } = prefetcher;
  const read = readings.length;
  if (unread === 0 && isSignedOut) return '';
  if (unread === 0) return `Read ${count(read)}, and saw no other link on the site that could be followed.`;
  const raisePages = pages >= maxPages ? `Raise --max-pages (${maxPages}) to show more.` : '';
  const advice =
    stopped === 'busy'
      ? [WHY_NOT_FETCHED.busy]
      : stopped && stopped !== 'budget'
        ? [WHY_NOT_FETCHED[stopped], raisePages]
        : stopped && fetches > 0
          ? [`Raise --max-fetches (${fetches}) to read more.`]
          : [raisePages, stopped && 'Nothing was fetched ahead; --max-fetches allows that.'];
  return [`Read ${read} of at least ${count(read + unread)} of the site.`, ...advice]
    .filter(Boolean)
    .join(' ');
}

/** `browse_for` with no planner. */
export async function browse(
  context: GoalContext,
  { url, goal, keywords = [] }: Question,
  reranker?: Reranker,
): Promise<Outcome<typeof answer>> {
  const links = await LinkOpener.of(context);
  context.announce(`Reading ${url}`);
  const start = await links.start(url);
  const query = new Query(goal, start.language, keywords);
  const prefetcher = new Prefetcher(context, links);
  const exploration = new Exploration(context, links, query, prefetcher);
  await exploration.run(url, start).finally(() => prefetcher.close());
  const { readings, fetched, pages } = exploration;
  const cutShort = context.outOfTime;
  const shown = (content: PageContent): boolean =>
    ![...fetched.keys()].some((one) => one.content === content);
  const { status, passages, note } = await answerFrom(context, query, readings, { reranker, shown });
  const { content: first } = readings[0] as Reading;
  if (status !== 'found' && isLoginForm(first)) throw loginRequired(first.url);
  const best = status === 'not_found' ? first : (passages[0]?.content ?? first);
  const withheld = links.report(status === 'found');
  const skipped = [...withheld.skipped, ...exploration.skipped];
  const notes = [
    cutShort && 'Time ran out before all promising pages were read.',
    withheld.note,
    status === 'not_found' &&
      extentOf(exploration, prefetcher, context.settings.maxPages, Boolean(withheld.note)),
    readings.some(({ content }) => content.truncated && shown(content)) &&
      'A page was too large, and only its start was read.',
    note,
    status === 'not_found' && keywords.length === 0 && 'Try again with keywords that the site might use.',
  ].filter(Boolean);
  return {
    status,
    finalUrl: best.url,
    title: best.title,
    pages,
    ...(prefetcher.fetches > 0 && { fetches: prefetcher.fetches }),
    ...(notes.length > 0 && { note: notes.join(' ') }),
    ...(status !== 'found' && { links: offered(context, exploration.unopened()) }),
    ...(skipped.length > 0 && { skipped: skipped.slice(0, MAX_SKIPPED) }),
    findings: context.quote(passages),
  };
}
