/** Logins as a flat map, so that what two processes changed can be merged entry by entry. */
import type { Cookie } from 'playwright-core';

/** One value in an origin's localStorage, or one part of its IndexedDB. */
export interface Item {
  origin: string;
  name: string;
  value: string;
  /** The value is then that database's outline as JSON. */
  database?: true;
  /** The value is then the records of that store in it. */
  store?: string;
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
      ? [entry.origin, entry.name, entry.database, entry.store]
      : [entry.domain, entry.path, entry.name, entry.partitionKey],
  );
}

export const entriesOf = (list: Entry[]): Entries => new Map(list.map((entry) => [keyOf(entry), entry]));

export const sizeOf = ({ name, value }: Entry): number => name.length + value.length + ITEM_OVERHEAD;

export function isSame(one: Entry | undefined, other: Entry | undefined): boolean {
  if (!one || !other || one === other) return one === other;
  return Object.entries(one).every(([field, value]) => value === other[field as keyof Entry]);
}

export function changesBetween(before: Entries, after: Entries): Changes {
  const changes: Changes = new Map();
  for (const key of before.keys()) if (!after.has(key)) changes.set(key, undefined);
  for (const [key, entry] of after) if (!isSame(before.get(key), entry)) changes.set(key, entry);
  return changes;
}

export function apply(entries: Entries, key: string, entry: Entry | undefined): void {
  if (entry) entries.set(key, entry);
  else entries.delete(key);
}

export function withChanges(entries: Entries, changes: Changes): Entries {
  const changed = new Map(entries);
  for (const [key, entry] of changes) apply(changed, key, entry);
  return changed;
}

export const itemsIn = (entries: Changes): Item[] =>
  [...entries.values()].filter((entry) => entry !== undefined).filter(isItem);
