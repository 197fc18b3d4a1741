/** Logins as a flat map, so that what two processes changed can be merged entry by entry. */
import type { Cookie } from 'playwright-core';
import { groupBy } from '../shared/objects.ts';

/** One value in an origin's localStorage, or one database of its IndexedDB. */
export interface Item {
  origin: string;
  name: string;
  value: string;
  /** The value is then the database as JSON. */
  database?: true;
}

/** What a profile knows about a site. */
export interface Mark {
  site: string;
  /**
   * - `unsorted`: its data is from a profile that did not say which sites were signed in.
   * - `sign_in_origin`: signing in there passes through the origin in `value`.
   * - `companion`: the site in `value` stored data while this one was in use, which may be a part of the login.
   */
  name: 'signed_in' | 'unsorted' | 'sign_in_origin' | 'companion';
  value: string;
}

export type Entry = Cookie | Item | Mark;
export type Entries = Map<string, Entry>;
/** `undefined` removes an entry. */
export type Changes = Map<string, Entry | undefined>;

/** Of localStorage and IndexedDB in all, in characters. */
export const MAX_STORED = 4_000_000;
const ITEM_OVERHEAD = 50;

export const isItem = (entry: Entry): entry is Item => 'origin' in entry;
export const isMark = (entry: Entry): entry is Mark => 'site' in entry;
export const isCookie = (entry: Entry): entry is Cookie => 'domain' in entry;

export const hasExpired = (entry: Entry): boolean =>
  isCookie(entry) && entry.expires !== -1 && entry.expires * 1000 < Date.now();

export function hostOf(entry: Entry): string {
  if (isMark(entry)) return entry.site;
  return isItem(entry)
    ? (URL.parse(entry.origin)?.hostname ?? entry.origin)
    : entry.domain.replace(/^\./, '');
}

export function keyOf(entry: Entry): string {
  if (isMark(entry)) return JSON.stringify([entry.name, entry.site, entry.value]);
  return JSON.stringify(
    isItem(entry)
      ? [entry.origin, entry.name, entry.database]
      : [entry.domain, entry.path, entry.name, entry.partitionKey],
  );
}

export const entriesOf = (list: Entry[]): Entries => new Map(list.map((entry) => [keyOf(entry), entry]));

export const sizeOf = ({ name, value }: Entry): number => name.length + value.length + ITEM_OVERHEAD;

export function isSame(one: Entry | undefined, other: Entry | undefined): boolean {
  if (!one || !other) return one === other;
  return Object.entries(one).every(([field, value]) => value === other[field as keyof Entry]);
}

export function changesBetween(before: Entries, after: Entries): Changes {
  const changes: Changes = new Map();
  for (const key of before.keys()) if (!after.has(key)) changes.set(key, undefined);
  for (const [key, entry] of after) if (!isSame(before.get(key), entry)) changes.set(key, entry);
  return changes;
}

export function withChanges(entries: Entries, changes: Changes): Entries {
  const changed = new Map(entries);
  for (const [key, entry] of changes) {
    if (entry) changed.set(key, entry);
    else changed.delete(key);
  }
  return changed;
}

export function byOrigin(entries: Iterable<Entry | undefined>): Map<string, Item[]> {
  const items = [...entries].filter((entry) => entry !== undefined).filter(isItem);
  return groupBy(items, ({ origin }) => origin);
}

/**
 * Keeps the items within their limit. The origin that stores most loses its largest items first:
 * those are caches, and no site can push out another's small token.
 */
export function trim(entries: Changes): void {
  const origins = [...byOrigin(entries.values()).values()].map((items) => ({
    items,
    size: items.reduce((sum, item) => sum + sizeOf(item), 0),
  }));
  let room = MAX_STORED;
  for (const [done, { items, size }] of origins.sort((a, b) => a.size - b.size).entries()) {
    let share = room / (origins.length - done);
    if (size <= share) {
      room -= size;
      continue;
    }
    for (const item of items.sort((a, b) => sizeOf(a) - sizeOf(b))) {
      share -= sizeOf(item);
      if (share < 0) entries.delete(keyOf(item));
      else room -= sizeOf(item);
    }
  }
}
