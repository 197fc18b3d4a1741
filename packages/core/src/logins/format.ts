/** Saved logins as text: Playwright's `storageState`, to which a profile adds its format version. */
import * as z from 'zod';
import { byOrigin, type Entries, entriesOf, isItem } from './entries.ts';

export const FORMAT_VERSION = 1;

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
  indexedDB: z.array(z.unknown()).optional(),
});

const state = z.object({ cookies: z.array(cookie), origins: z.array(origin).default([]) });

export type StoredOrigin = z.output<typeof origin>;

/** The parser's own message would quote the text, which holds credentials. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw new Error('it is not JSON');
  }
}

export function parseState(json: unknown): { entries: Entries; origins: StoredOrigin[] } {
  const { data, error } = state.safeParse(json);
  if (!data) {
    const [{ path, message }] = error.issues as [z.core.$ZodIssue];
    throw new Error([z.core.toDotPath(path), message].filter(Boolean).join(': '));
  }
  const items = data.origins.flatMap(({ origin, localStorage }) =>
    localStorage.map((item) => ({ origin, ...item })),
  );
  return { entries: entriesOf([...data.cookies, ...items]), origins: data.origins };
}

export function formatProfile(entries: Entries): string {
  return JSON.stringify({
    version: FORMAT_VERSION,
    cookies: [...entries.values()].filter((entry) => !isItem(entry)),
    origins: [...byOrigin(entries.values())].map(([origin, items]) => ({
      origin,
      localStorage: items.map(({ name, value }) => ({ name, value })),
    })),
  });
}
