/** Keeps localStorage and IndexedDB within what a profile holds. */
import { groupBy } from '../shared/objects.ts';
import { MAX_STORED } from '../shared/stored.ts';
import { type Changes, type Item, isItem, keyOf, sizeOf } from './entries.ts';
import { type Sites, siteOfEntry } from './sites.ts';

/** Room for any site's tokens, which comes before the caches of the sites that are signed in. */
const FOR_EVERY_SITE = 100_000;

/**
 * Removes what is past the limit, and gives that. The site that stores most loses its largest items and stores first,
 * since those are caches. A site that is signed in loses nothing to the caches of one that is not.
 */
export function trim(entries: Changes, sites?: Sites, limit: number = MAX_STORED): Item[] {
  const items = [...entries.values()].filter((entry) => entry !== undefined).filter(isItem);
  if (items.reduce((sum, item) => sum + sizeOf(item), 0) <= limit) return [];
  const ranked = [...groupBy(items, siteOfEntry)].flatMap(([site, own]) => {
    let used = 0;
    return own
      .sort((a, b) => sizeOf(a) - sizeOf(b))
      .map((item) => {
        used += sizeOf(item);
        return { item, rank: used > FOR_EVERY_SITE && !sites?.isGuarded(site) ? used + limit : used };
      });
  });
  let room = limit;
  const dropped: Item[] = [];
  for (const { item } of ranked.sort((a, b) => a.rank - b.rank)) {
    if (sizeOf(item) <= room) room -= sizeOf(item);
    else dropped.push(item);
  }
  for (const item of dropped) entries.delete(keyOf(item));
  return dropped;
}
