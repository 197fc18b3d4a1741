/** Saved logins as text: Playwright's `storageState`, to which a profile adds its format version and its marks. */

import * as z from 'zod';
// Through `z.core`, a bundle would keep the whole of zod, with 300 kB of translations.
import { toDotPath } from 'zod/v4/core';
import { groupBy } from '../shared/objects.ts';
import { databaseJson, isOutline, outlineItem, storeItem } from './database-items.ts';
import { type Entries, entriesOf, type Item, isCookie, isMark, itemsIn } from './entries.ts';
import { markAll } from './sites.ts';

/** Version 2 adds IndexedDB, 3 is an encrypted file around any other, and 4 adds the marks. */
const VERSION = 4;
export const PLAIN_VERSIONS: unknown[] = [1, 2, VERSION];

const cookie = z.object({
  name: z.string(),
  value: z.string(),
  domain: z.string().min(1),
  path: z.string().default('/'),
  expires: z.number().default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
  sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
  partitionKey: z.string().optional(),
  _crHasCrossSiteAncestor: z.boolean().optional(),
});

const store = z.looseObject({ name: z.string(), records: z.array(z.unknown()).default([]) });

const origin = z.object({
  origin: z.url().transform((url) => new URL(url).origin),
  localStorage: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
  indexedDB: z.array(z.looseObject({ name: z.string(), stores: z.array(store).default([]) })).default([]),
});

const state = z.object({ cookies: z.array(cookie), origins: z.array(origin).default([]) });

const marked = z.object({
  marks: z.array(
    z.object({
      site: z.string().min(1),
      name: z.enum(['signed_in', 'unsorted', 'sign_in_origin', 'companion']),
      value: z.string(),
    }),
  ),
});

/** The parser's own message would quote the text, which holds credentials. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw new Error('it is not JSON');
  }
}

function checked<T>(schema: z.ZodType<T>, json: unknown): T {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
  throw new Error([toDotPath(path), message].filter(Boolean).join(': '));
}

export function parseState(json: unknown): Entries {
  const data = checked(state, json);
  const items = data.origins.flatMap(({ origin, localStorage, indexedDB }): Item[] => [
    ...localStorage.map((item) => ({ origin, ...item })),
    ...indexedDB.flatMap(({ stores, ...head }) => [
      outlineItem(origin, { ...head, stores: stores.map(({ records: _, ...outline }) => outline) }),
      ...stores
        .filter(({ records }) => records.length > 0)
        .map(({ name, records }) =>
          storeItem(origin, [head.name, name], JSON.stringify(records).slice(1, -1)),
        ),
    ]),
  ]);
  return entriesOf([...data.cookies, ...items]);
}

export function parseProfile(json: unknown, version: unknown): Entries {
  const entries = parseState(json);
  const marks = version === VERSION ? checked(marked, json).marks : markAll(entries.values(), 'unsorted');
  return new Map([...entries, ...entriesOf(marks)]);
}

/** The profile's JSON in parts. Putting a large one together at once would hold up every call. */
export function* formatProfile(entries: Entries): Generator<string> {
  const all = [...entries.values()];
  yield `{"version":${VERSION},"cookies":${JSON.stringify(all.filter(isCookie))},"origins":[`;
  for (const [at, [origin, items]] of [...groupBy(itemsIn(entries), ({ origin }) => origin)].entries()) {
    yield `${at > 0 ? ',' : ''}{"origin":${JSON.stringify(origin)},"localStorage":[`;
    for (const [at, { name, value }] of items.filter(({ database }) => !database).entries())
      yield (at > 0 ? ',' : '') + JSON.stringify({ name, value });
    for (const [at, outline] of items.filter(isOutline).entries()) {
      yield at > 0 ? ',' : '],"indexedDB":[';
      yield* databaseJson(outline, entries);
    }
    yield ']}';
  }
  yield `],"marks":${JSON.stringify(all.filter(isMark))}}`;
}
