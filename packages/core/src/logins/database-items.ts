/** A database as entries: its outline, and each store's records apart, so that a token is not tied to a cache beside it. */
import type { Outline } from '../browser/cdp/databases.ts';
import type { StoreName } from '../shared/stored.ts';
import { type Entries, type Item, keyOf } from './entries.ts';

export const outlineItem = (origin: string, outline: Outline): Item => ({
  origin,
  name: outline.name,
  value: JSON.stringify(outline),
  database: true,
});

export const storeItem = (origin: string, [name, store]: StoreName, records: string): Item => ({
  origin,
  name,
  value: records,
  database: true,
  store,
});

export const isOutline = ({ database, store }: Item): boolean => database === true && store === undefined;

export const storesOf = ({ name, stores }: Outline): StoreName[] => stores.map((store) => [name, store.name]);

/** The JSON of a database in Playwright's form, in parts. The records, which may be large, are not parsed for it. */
export function* databaseJson(outline: Item, entries: Entries): Generator<string> {
  const { stores, ...head }: Outline = JSON.parse(outline.value);
  yield `${JSON.stringify(head).slice(0, -1)},"stores":[`;
  for (const [at, store] of stores.entries()) {
    yield `${at > 0 ? ',' : ''}${JSON.stringify(store).slice(0, -1)},"records":[`;
    yield entries.get(keyOf({ ...outline, store: store.name }))?.value ?? '';
    yield ']}';
  }
  yield ']}';
}
