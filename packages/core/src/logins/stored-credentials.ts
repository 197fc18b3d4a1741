/** Tells tokens from the drafts, preferences and cached records that a site keeps beside them in web storage. */
import { isShownAnyway, looksRandom } from './credentials.ts';

interface StoredCredential {
  text: string;
  /** Its name or its form says what it is. The others only look random. */
  certain: boolean;
}

const SHORTEST = 16;
const SHORTEST_NAMED = 8;
const LONGEST = 8192;
const MAX_DEPTH = 12;
const MAX_VALUES = 50_000;
const MAX_GUESSES = 20;

const JWT = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;
const ONE_TOKEN = /^[\w.~+/=:%|!*$-]+$/;
/** These are tried on a name's words, in small letters with spaces between them. */
const SECRET_NAME =
  /(token|secret|passw(or)?d|\bjwt|bearer|credentials?|[cx]srf|authorization|(api|access|private|auth) ?key|sess(ion)? ?(id|key))( v?\d+)?$/;
const LOGIN_NAME = /token|secret|jwt|\b(o?auth|sess|session|sid|login|refresh|access)\b/;
const PUBLIC_NAME =
  /\b(ids?|uu?id|guid|key|hash|sha|commit|rev|revision|version|build|etag|slug|sku|path|url|src|file|name|title|query|draft|text)$/;
/** These say nothing of their own, so the name around them counts. */
const EMPTY_NAME = /^(\d*|value|val|v|data|raw|current)$/;

const wordsOf = (name: string): string =>
  name
    .slice(-200)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();

/** What is inside JSON, JSON in base64 or a URL, or a query string. */
function unpacked(text: string): unknown {
  if (/^[\w.-]+=[^\s&]*(&[\w.-]+=[^\s&]*)+$/.test(text)) return Object.fromEntries(new URLSearchParams(text));
  const base64 = /^(?:base64-)?(eyJ[\w+/=-]+)$/.exec(text)?.[1];
  try {
    if (base64) return JSON.parse(Buffer.from(base64, 'base64').toString());
    if (/^%7B/i.test(text)) return JSON.parse(decodeURIComponent(text));
    return /^\s*["[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function judge(name: string, value: string): StoredCredential | undefined {
  const text = value.replace(/^(Bearer|Basic|Token) /i, '');
  if (text.length < SHORTEST_NAMED || text.length > LONGEST || /\s/.test(text) || isShownAnyway(text))
    return undefined;
  const mixed = /\d/.test(text) && /[a-z]/i.test(text);
  if (SECRET_NAME.test(name)) return text.length >= SHORTEST || mixed ? { text, certain: true } : undefined;
  if (text.length < SHORTEST || !ONE_TOKEN.test(text)) return undefined;
  if (LOGIN_NAME.test(name) && !PUBLIC_NAME.test(name) && looksRandom(text)) return { text, certain: true };
  // A record's id is in its links too, and those must stay usable.
  const isPublic = PUBLIC_NAME.test(name) || /^\/[a-z]+\/|\.[a-z]{2,4}$/.test(text);
  const runs = text.replace(UUID, '').match(/[a-z\d]{12,}/gi) ?? [];
  const random = runs.some(
    (run) => /[a-z]/i.test(run) && /\d|([A-Z][a-z]?){5}/.test(run) && looksRandom(run),
  );
  return random && !isPublic ? { text, certain: false } : undefined;
}

/** The texts in one item of localStorage or sessionStorage that could let someone else in. */
export function credentialsInItem(key: string, stored: string): StoredCredential[] {
  const found: StoredCredential[] = (stored.match(JWT) ?? [])
    .filter((text) => text.length <= LONGEST)
    .map((text) => ({ text, certain: true }));
  let [values, guesses] = [0, 0];
  function visit(name: string, value: unknown, depth: number): void {
    if (depth > MAX_DEPTH || ++values > MAX_VALUES) return;
    if (typeof value === 'string') {
      const own = judge(name, value);
      if (own && (own.certain || ++guesses <= MAX_GUESSES)) found.push(own);
      visit(name, unpacked(value), depth + 1);
    } else if (typeof value === 'object' && value !== null) {
      for (const [inner, item] of Object.entries(value)) {
        if (typeof item === 'string' ? item.length < SHORTEST_NAMED : typeof item !== 'object') continue;
        const words = wordsOf(inner);
        visit(EMPTY_NAME.test(words) ? name : words, item, depth + 1);
      }
    }
  }
  visit(wordsOf(key), stored, 0);
  return found;
}
