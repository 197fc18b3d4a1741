import { closest, distance } from 'fastest-levenshtein';
import { cap } from '../text/cap.ts';
import type { FieldCondition } from './field-rule.ts';
import { parseUrlPattern, type UrlPattern } from './url-pattern.ts';

export type Verdict = 'allow' | 'ask' | 'deny';

export interface Rule {
  /** In the list, from 1. */
  position: number;
  text: string;
  verdict: Verdict;
  /** In capitals; or `write`, or `*`. */
  method: string;
  url: UrlPattern;
  field?: FieldCondition;
  mutation?: string;
}

/** From the mildest to the strictest. */
export const VERDICTS: readonly Verdict[] = ['allow', 'ask', 'deny'];

const FORM = '<allow|ask|deny> <METHOD|write|*> <url pattern> [field=NAME[=VALUE]] [mutation=NAME]';
const METHODS = [
  ...['GET', 'HEAD', 'OPTIONS', 'POST', 'PUT', 'PATCH', 'DELETE'],
  ...['QUERY', 'MERGE', 'PURGE', 'LINK', 'UNLINK'],
  ...['PROPFIND', 'PROPPATCH', 'MKCOL', 'COPY', 'MOVE', 'LOCK', 'UNLOCK', 'REPORT', 'SEARCH', 'write', '*'],
];
/** What people write who know other tools. */
const MEANT: Record<string, string> = {
  ...{ block: 'deny', forbid: 'deny', reject: 'deny', refuse: 'deny', disallow: 'deny' },
  ...{ permit: 'allow', accept: 'allow', confirm: 'ask', prompt: 'ask', approve: 'ask' },
  ...{ any: '*', all: '*', read: 'GET', ws: 'write', websocket: 'write' },
};

/** The known word that this one is, in any letter case. Otherwise it throws, with the nearest. */
function oneOf<Word extends string>(word: string, known: readonly Word[], what: string): Word {
  const lower = known.map((one) => one.toLowerCase());
  const typed = word.toLowerCase();
  if (lower.includes(typed)) return known[lower.indexOf(typed)] as Word;
  const near = closest(typed, lower);
  const meant =
    known.find((one) => one === MEANT[typed]) ?? (distance(typed, near) <= 2 && known[lower.indexOf(near)]);
  throw new TypeError(
    `has the unknown ${what} "${word}". ${meant ? `Did you mean ${meant}?` : `Write ${FORM}.`}`,
  );
}

const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, '$2');

/** The name, the value, or both together may be in quotes. */
function parseField(written: string): FieldCondition {
  const [name = '', ...rest] = (/^("[^"]*"|'[^']*')$/.test(written) ? unquoted(written) : written).split('=');
  if (!/^[^,]+$/.test(unquoted(name)))
    throw new TypeError('needs one name. Write field=NAME or field=NAME=VALUE, in one rule for each.');
  return { name: unquoted(name), value: rest.length > 0 ? unquoted(rest.join('=')) : undefined };
}

function parseWords([first, second, pattern, ...conditions]: string[]): Omit<Rule, 'position' | 'text'> {
  const verdict = oneOf(first ?? '', VERDICTS, 'decision');
  if (second?.includes('/')) throw new TypeError(`has no method. Write "${verdict} * ${second}".`);
  if (!second || !pattern) throw new TypeError(`is not complete. Write ${FORM}.`);
  const method = oneOf(second, METHODS, 'method');
  const named: Pick<Rule, 'field' | 'mutation'> = {};
  for (const condition of conditions) {
    const [word = '', ...value] = condition.split('=');
    const key = oneOf(word, ['field', 'mutation'], 'condition');
    const written = value.join('=');
    if (key in named) throw new TypeError(`has ${key}= twice. Write one rule for each.`);
    if (key === 'field') named.field = parseField(written);
    else if (/^\w+$/.test(unquoted(written))) named.mutation = unquoted(written);
    else throw new TypeError('needs one name, without a wildcard or a value. Write mutation=NAME.');
  }
  try {
    return { verdict, method, url: parseUrlPattern(pattern, verdict === 'allow'), ...named };
  } catch (error) {
    throw new TypeError(`has a URL pattern that ${(error as Error).message}`);
  }
}

/** Throws a TypeError that gives the rule's position and the right spelling. */
export function parseRule(written: string, index: number): Rule {
  // A field's name and its value may hold spaces, in quotes.
  const words = written.match(/\w+(?:=(?:"[^"]*"|'[^']*'|[^\s=]+)){1,2}(?!\S)|\S+/g) ?? [];
  const [position, text] = [index + 1, words.join(' ')];
  try {
    return { position, text, ...parseWords(words) };
  } catch (error) {
    const shown = cap(text.replace(/\/\/[^/\s]*@/, '//'), 200);
    throw new TypeError(`Rule ${position}, "${shown}", ${(error as Error).message}`);
  }
}

/** The same rule for any query, or without `hasQuery` for none. */
export function withAnyQuery({ text, position }: Rule, hasQuery: boolean): Rule {
  const changed = text.replace(
    /^(\S+ \S+ [^\s?]*\/\/[^\s?/]*)(\/[^\s?]*)?\S*/,
    `$1$2${hasQuery ? '?*' : ''}`,
  );
  return parseRule(changed, position - 1);
}
