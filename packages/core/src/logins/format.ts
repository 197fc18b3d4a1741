/** Saved logins as text: Playwright's `storageState`, to which a profile adds its format version and its marks. */
import * as z from 'zod';
// Through `z.core`, a bundle would keep the whole of zod, with 300 kB of translations.
import { toDotPath } from 'zod/v4/core';
import { byOrigin, type Entries, entriesOf, type Item, isCookie, isMark } from './entries.ts';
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

const origin = z.object({
  origin: z.url().transform((url) => new URL(url).origin),
  localStorage: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
  indexedDB: z.array(z.looseObject({ name: z.string() })).default([]),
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
    ...indexedDB.map((one) => ({
      origin,
      name: one.name,
      value: JSON.stringify(one),
      database: true as const,
    })),
  ]);
  return entriesOf([...data.cookies, ...items]);
}

export function parseProfile(json: unknown, version: unknown): Entries {
  const entries = parseState(json);
  const marks = version === VERSION ? checked(marked, json).marks : markAll(entries.values(), 'unsorted');
  return new Map([...entries, ...entriesOf(marks)]);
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
    version: VERSION,
    cookies: [...entries.values()].filter(isCookie),
    origins,
    marks: [...entries.values()].filter(isMark),
  });
}
