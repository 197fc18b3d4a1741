import type { Query } from './query.ts';
import { type Reading, weigh } from './reading.ts';

/**
 * What to put in a site's search box. Most engines demand every word, so it is a few telling ones, and then
 * fewer.
 */
export function searchesFor(query: Query, reading: Reading): string[] {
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
