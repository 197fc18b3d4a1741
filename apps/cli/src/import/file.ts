/** Reads the logins in a file that a browser or another program has exported. */
import { readFile, stat } from 'node:fs/promises';
import { causeOf, type Entry, invalid, isObject, parseJson, parseState } from '@tabwarden/core/internal';
import { cookiesOf } from './cookies.ts';

const MAX_FILE_BYTES = 50_000_000;

/**
 * Domain, subdomains, path, secure, expiry, name and value. The format has tabs between them, which an editor or a
 * chat may have turned into spaces; a line that still has its tabs may have empty fields.
 */
const WITH_TABS =
  /^(\S+) *\t *(TRUE|FALSE) *\t([^\t]*)\t *(TRUE|FALSE) *\t *(-?\d+(?:\.\d+)?)? *\t([^\t]*)(?:\t([^\t]*))?\t*$/i;
const WITH_SPACES =
  /^(\S+)\s+(TRUE|FALSE)\s+(\/\S*)\s+(TRUE|FALSE)\s+(-?\d+(?:\.\d+)?)\s+(\S+)(?:\s+(.*))?$/i;
const HTTP_ONLY = /^#HttpOnly_/i;

/** Reads Netscape's cookies.txt, as curl, wget, yt-dlp and browser extensions write it. Errors quote no line. */
function parseCookiesTxt(text: string): object[] {
  return text.split(/\r\n?|\n/).flatMap((written, index) => {
    const httpOnly = HTTP_ONLY.test(written.trim());
    const line = written.trim().replace(HTTP_ONLY, '');
    if (line === '' || line.startsWith('#')) return [];
    const fields = WITH_TABS.exec(line) ?? (line.split('\t').length === 7 ? null : WITH_SPACES.exec(line));
    if (!fields) throw new Error(`line ${index + 1} does not have the seven fields of a cookies.txt`);
    const [, domain = '', subdomains = '', path = '', secure = '', expires, name = '', value = ''] = fields;
    return {
      ...{ domain, path: path.trim(), name: name.trim(), value: value.trim(), httpOnly, secure },
      hostOnly: subdomains.toUpperCase() !== 'TRUE',
      expires: Number(expires) || 0,
    };
  });
}

function fromJson(json: unknown): Entry[] {
  if (Array.isArray(json)) return cookiesOf(json);
  if (!isObject(json) || !(Array.isArray(json.cookies) || Array.isArray(json.origins)))
    throw new Error('it has no list of cookies; an export that is encrypted cannot be read');
  const items = parseState({ cookies: [], origins: json.origins ?? [] }).values();
  return [...cookiesOf(Array.isArray(json.cookies) ? json.cookies : []), ...items];
}

/** Tells the kind of file by its content, whatever it is called. */
export async function readExport(path: string): Promise<Entry[]> {
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error('it is larger than 50 MB');
    const text = new TextDecoder().decode(await readFile(path));
    if (text.startsWith('SQLite format')) throw new Error("it is a browser's own database");
    if (text.includes('\0')) throw new Error('it is not text in UTF-8');
    return /^\s*[[{]/.test(text) ? fromJson(parseJson(text)) : cookiesOf(parseCookiesTxt(text));
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'it does not exist' : causeOf(error);
    throw invalid(
      `${path} cannot be imported: ${cause}. Nothing was copied. Give a storageState file, a cookies.txt, a cookie extension's JSON, or chrome, edge or chromium for your running browser.`,
    );
  }
}
