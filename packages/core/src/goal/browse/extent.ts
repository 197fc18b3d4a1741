import type { GoalContext } from '../runtime/context.ts';
import type { Exploration } from './explore.ts';
import type { Prefetcher } from './prefetch.ts';

const WHY_NOT_FETCHED = {
  busy: 'The site asked for fewer requests, so the search was stopped. Try again later.',
  robots: "The site's robots.txt could not be read or asks for long pauses, which ended fetching ahead.",
  failing: 'Several pages did not answer, which ended fetching ahead.',
  scripted: "The site's pages are drawn by script, so each has to be shown.",
  time: 'The site is too slow to fetch more in the time that a goal has.',
};

const count = (pages: number): string => `${pages} ${pages === 1 ? 'page' : 'pages'}`;

/** How much of the site was read, and what ended the search. `isSignedOut`: some of it was not to be seen. */
export function extentOf(
  { readings, unread, pages }: Exploration,
  prefetcher: Prefetcher,
  context: GoalContext,
  isSignedOut: boolean,
): string {
  const { maxPages } = context.session.settings;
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
