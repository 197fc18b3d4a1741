/** Saved logins as text: Playwright's `storageState`, to which a profile adds its format version. */
import * as z from 'zod';
// Through `z.core`, a bundle would keep the whole of zod, with 300 kB of translations.
import { toDotPath } from 'zod/v4/core';
import { byOrigin, type Entries, entriesOf, type Item, isItem } from './entries.ts';

/** Version 2 adds IndexedDB. A profile without any is written as version 1, which older releases open too. */
export const PLAIN_VERSIONS: unknown[] = [1, 2];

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

const origin = z.object({
  origin: z.url().transform((url) => new URL(url).origin),
  localStorage: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
  indexedDB: z.array(z.looseObject({ name: z.string() })).default([]),
});

const state = z.object({ cookies: z.array(cookie), origins: z.array(origin).default([]) });

/** The parser's own message would quote the text, which holds credentials. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw new Error('it is not JSON');
  }
}

export function parseState(json: unknown): Entries {
  const { data, error } = state.safeParse(json);
  if (!data) {
    const [{ path, message }] = error.issues as [z.core.$ZodIssue];
    throw new Error([toDotPath(path), message].filter(Boolean).join(': '));
  }
  const items = data.origins.flatMap(({ origin, localStorage, indexedDB }): Item[] => [
    ...localStorage.map((item) => ({ origin, ...item })),
    ...indexedDB.map((one) => ({
      origin,
      name: one.name,
      value: JSON.stringify(one),
      database: true as const,
    })),
  ]);
  return entriesOf([...data.cookies, ...items]);
}

export function formatProfile(entries: Entries): string {
  const origins = [...byOrigin(entries.values())].map(([origin, items]) => {
    const databases = items.filter(({ database }) => database).map(({ value }) => JSON.parse(value));
    return {
      origin,
      localStorage: items.filter(({ database }) => !database).map(({ name, value }) => ({ name, value })),
      indexedDB: databases.length > 0 ? databases : undefined,
    };
  });
  return JSON.stringify({
    version: origins.some(({ indexedDB }) => indexedDB) ? 2 : 1,
    cookies: [...entries.values()].filter((entry) => !isItem(entry)),
    origins,
  });
}
