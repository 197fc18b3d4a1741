import { readFile, stat } from 'node:fs/promises';
import { isObject } from '../../shared/objects.ts';
import { causeOf, invalid } from '../../shared/result.ts';
import { type Item, isItem } from '../entries.ts';
import { parseJson, parseState } from '../format.ts';
import type { ForeignCookie } from './cookie.ts';
import { parseCookieList } from './cookies-json.ts';
import { parseCookiesTxt } from './cookies-txt.ts';

/** All the logins that a file or a browser holds. */
export interface Found {
  cookies: ForeignCookie[];
  items: Item[];
}

const MAX_FILE_BYTES = 50_000_000;

function fromJson(json: unknown): Found {
  if (Array.isArray(json)) return { cookies: parseCookieList(json), items: [] };
  if (!isObject(json) || !(Array.isArray(json.cookies) || Array.isArray(json.origins)))
    throw new Error('it has no list of cookies; an export that is encrypted cannot be read');
  const items = [...parseState({ cookies: [], origins: json.origins ?? [] }).values()].filter(isItem);
  return { cookies: parseCookieList(Array.isArray(json.cookies) ? json.cookies : []), items };
}

/** Tells the kind of file by its content, whatever it is called. */
export async function readExport(path: string): Promise<Found> {
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error('it is larger than 50 MB');
    const text = new TextDecoder().decode(await readFile(path));
    if (text.startsWith('SQLite format')) throw new Error("it is a browser's own database");
    if (text.includes('\0')) throw new Error('it is not text in UTF-8');
    return /^\s*[[{]/.test(text) ? fromJson(parseJson(text)) : { cookies: parseCookiesTxt(text), items: [] };
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'it does not exist' : causeOf(error);
    throw invalid(
      `${path} cannot be imported: ${cause}. Nothing was copied. Give a storageState file, a cookies.txt or a cookie extension's JSON.`,
    );
  }
}
