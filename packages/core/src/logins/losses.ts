/** What a profile does not keep of localStorage and IndexedDB, and how that is told. */
import { LRUCache } from 'lru-cache';
import { groupBy } from '../shared/objects.ts';
import { type Loss, MAX_STORED } from '../shared/stored.ts';
import { type Changes, type Item, itemsIn, keyOf, sizeOf } from './entries.ts';
import { type Sites, siteOfEntry } from './sites.ts';

const MAX_REMEMBERED = 1000;
const MAX_NAMED = 5;

const CAUSES: Record<Loss, string> = {
  too_large: `the largest parts of what is stored there do not fit in the profile's ${MAX_STORED.toLocaleString('en')} characters. To make room, use another --profile, or tabwarden logins forget`,
  sealed: 'a record in IndexedDB holds what cannot leave the browser, such as a key that is not extractable',
  unread: 'the latest changes to IndexedDB could not be read',
  unrestored: 'the browser did not take all the saved data back',
};

/** Each origin is told of once for each cause. */
export class Losses {
  private readonly known = new LRUCache<string, true>({ max: MAX_REMEMBERED });
  private readonly untold = new Map<Loss, string[]>();

  readonly note = (origin: string, loss: Loss): void => {
    if (!this.known.get(`${loss} ${origin}`))
      this.untold.set(loss, [...(this.untold.get(loss) ?? []), origin]);
    this.known.set(`${loss} ${origin}`, true);
  };

  /** Those since the last time, in words. */
  take(): string | undefined {
    const lines = [...this.untold].map(([loss, origins]) => {
      const more = origins.length > MAX_NAMED ? ` and ${origins.length - MAX_NAMED} more` : '';
      return `Not all of ${origins.slice(0, MAX_NAMED).join(', ')}${more} is saved: ${CAUSES[loss]}.`;
    });
    this.untold.clear();
    return lines.length > 0
      ? `${lines.join(' ')} A login that needs it must be made again in each new browser.`
      : undefined;
  }
}

/** Room for any site's tokens, which comes before the caches of the sites that are signed in. */
const FOR_EVERY_SITE = 100_000;

/**
 * Removes what is past the limit, and gives that. The site that stores most loses its largest items and stores first,
 * since those are caches. A site that is signed in loses nothing to the caches of one that is not.
 */
export function trim(entries: Changes, sites?: Sites, limit: number = MAX_STORED): Item[] {
  const items = itemsIn(entries);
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
