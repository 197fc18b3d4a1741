import { createEndIndex } from './ends.ts';
import { sourcePositions, unescapeOnce } from './escapes.ts';
import { createNeedleIndex, type Needle, type Span } from './needles.ts';
import { createScatteredIndex } from './scattered.ts';

export interface Redactor {
  /**
   * From now on `value` is shown as `[redacted:label]`. Pass `rotating` for values that keep coming, such
   * as cookies: of those, the ones added least recently are forgotten. Others never are.
   */
  add(value: string, label: string, options?: { rotating?: boolean }): void;
  redact(text: string): string;
  /** Also hides parts of values. It is for a short name that something else may have cut or sanitised. */
  redactName(name: string): string;
}

/** Enough for JSON inside a URL inside HTML. */
const ESCAPE_LAYERS = 3;
// Anything shorter would turn up in ordinary text by chance.
const SHORTEST_RECASED = 8;
const SHORTEST_BASE64_PIECE = 6;
const SHORTEST_VARIANT = 4;
/** Room for 2,000 short rotating values, or 125 of the largest cookies. */
const ROTATING_BUDGET = 512_000;
const LEAST_COST = 256;
/** So many characters in a row count as a part of a value. Cookies hold more ordinary words. */
const FRAGMENT = { permanent: 8, rotating: 16 };
const SHORTEST_FRAGMENT = 4;

const NEVER = String.raw`\s/\\?#"<>\0\p{Noncharacter_Code_Point}`;
const USER = String.raw`[^${NEVER}:,()[\]]`;

const USERINFO = new RegExp(
  `(?<=//)(?:${[
    `${USER}*:[^${NEVER}]*(?=@)`,
    // A long name with no password is a token.
    `${USER}{20,}(?=@)`,
    // A cut took the "@" away. Digits alone are a port.
    String.raw`${USER}*:(?!\d{0,5}…)[^${NEVER}@…]+(?=…)`,
  ].join('|')})`,
  'gu',
);

/**
 * Hides known values in text, also where they are escaped, base64-encoded, split up or cut off by "…", and the
 * `user:password` of any URL. `notation` matches markup of your own that may stand inside a value.
 *
 * @example
 * const redactor = createRedactor();
 * redactor.add('p@ss word', 'PASSWORD');
 * redactor.redact('/login?p=p%40ss+word'); // '/login?p=[redacted:PASSWORD]'
 */
export function createRedactor({ notation }: { notation?: RegExp } = {}): Redactor {
  const indexes = [createNeedleIndex(), createScatteredIndex(notation)];
  const ends = createEndIndex();
  const permanent = new Map<string, Needle[]>();
  const rotating = new Map<string, Needle[]>();
  let spent = 0;

  function forget(value: string): void {
    for (const needle of rotating.get(value) ?? []) for (const index of indexes) index.delete(needle);
    ends.delete(value);
    if (rotating.delete(value)) spent -= costOf(value);
  }

  function add(value: string, label: string, options: { rotating?: boolean } = {}): void {
    if (value.trim() === '' || permanent.has(value)) return;
    const known = rotating.get(value);
    if (known && options.rotating) {
      rotating.delete(value);
      rotating.set(value, known);
      return;
    }
    forget(value);
    // The marker stands for itself, so that a value which occurs inside it is not redacted again.
    const marker = `[redacted:${label}]`;
    const needles = [marker, ...spellingsOf(value)].map((text) => ({ text, marker }));
    for (const needle of needles) for (const index of indexes) index.add(needle);
    ends.add(value, marker, options.rotating ? FRAGMENT.rotating : FRAGMENT.permanent);
    if (!options.rotating) return void permanent.set(value, needles);

    spent += costOf(value);
    for (const oldest of rotating.keys()) {
      if (spent <= ROTATING_BUDGET) break;
      forget(oldest);
    }
    rotating.set(value, needles);
  }

  function find(text: string, layers: number): Span[] {
    const spans = [...userinfoIn(text), ...[...indexes, ends].flatMap((index) => index.find(text))];
    const inner = layers > 0 ? unescapeOnce(text) : text;
    const escaped = (inner === text ? [] : find(inner, layers - 1)).filter(
      ({ start, end, marker }) => inner.slice(start, end) !== marker,
    );
    if (escaped.length === 0) return spans;
    const source = sourcePositions(text);
    const at = (position: number): number => source[position] as number;
    return spans.concat(
      escaped.map(({ start, end, marker }) => ({ start: at(start), end: at(end), marker })),
    );
  }

  function redact(text: string): string {
    if (permanent.size + rotating.size === 0 && !mayHoldUserinfo(text)) return text;
    return replaceSpans(text, find(text, ESCAPE_LAYERS));
  }

  function redactName(name: string): string {
    const partsOf = (values: Map<string, Needle[]>, length: number): Span[] =>
      [...values].flatMap(([value, [first]]) =>
        // A browser that sanitises a name may have left it escaped.
        [...new Set([value, encodeURIComponent(value.toWellFormed())])].flatMap((form) =>
          fragmentsIn(name, form, length, (first as Needle).marker),
        ),
      );
    const parts = [...partsOf(permanent, FRAGMENT.permanent), ...partsOf(rotating, FRAGMENT.rotating)];
    return replaceSpans(name, [...find(name, ESCAPE_LAYERS), ...parts]);
  }

  return { add, redact, redactName };
}

const costOf = (value: string): number => Math.max(value.length, LEAST_COST);

function spellingsOf(value: string): Set<string> {
  const cases = value.length < SHORTEST_RECASED ? [] : [value.toLowerCase(), value.toUpperCase()];
  const spellings = new Set([value, value.trim()]);
  // Unescaping a text also changes the parts of a value that only look escaped, so the value goes the same way.
  for (let form of [value, JSON.stringify(value).slice(1, -1), ...cases, ...base64Of(value)]) {
    for (let layer = 0; layer <= ESCAPE_LAYERS; layer++, form = unescapeOnce(form)) {
      if (form.trim().length >= SHORTEST_VARIANT) spellings.add(form.trim());
    }
  }
  return spellings;
}

/** The value encoded alone, and the characters that it alone decides at each offset in a longer message. */
function base64Of(value: string): string[] {
  const bytes = Buffer.from(value);
  const inside = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  const alone = bytes.toString('base64');
  return [alone, alone.replace(/=+$/, ''), ...inside]
    .filter((form) => form === alone || form.length >= SHORTEST_BASE64_PIECE)
    .flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]);
}

/** Spans that overlap become one, under the marker of the first. */
function replaceSpans(text: string, spans: Span[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, marker } of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) result += text.slice(done, start) + marker;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Where `text` has `length` letters and digits in a row of `value`, in any case and with anything between them. */
function fragmentsIn(text: string, value: string, length: number, marker: string): Span[] {
  const letters = value.replace(/[^\p{L}\p{N}]+/gu, '').toLowerCase();
  const size = Math.min(length, letters.length);
  if (size < SHORTEST_FRAGMENT) return [];
  const all = [...text.matchAll(/[\p{L}\p{N}]/gu)];
  return all.slice(size - 1).flatMap((last, first) => {
    const run = all.slice(first, first + size);
    if (!letters.includes(run.join('').toLowerCase())) return [];
    return { start: run[0]?.index ?? 0, end: last.index + last[0].length, marker };
  });
}

/** A quick test, which also passes text where the URL is escaped. */
const mayHoldUserinfo = (text: string): boolean => /[@…]|%(?:25)*40|\\u0040|&#/.test(text);

/** The `user:password` of every URL in the text. */
function userinfoIn(text: string): Span[] {
  if (!text.includes('//')) return [];
  return [...text.matchAll(USERINFO)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    marker: '[redacted:credentials]',
  }));
}
