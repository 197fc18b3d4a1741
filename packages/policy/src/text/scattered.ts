/** Finds values whose characters stand apart: half in bold, or spread over links, cells or lines. */
import { createNeedleIndex, type Needle, type NeedleIndex, type Span } from './needles.ts';

const SHORTEST = 4;
/** Anything shorter, read across spaces and punctuation, would turn up in ordinary text by chance. */
const SHORTEST_SPREAD = 8;
/** So would this, in every row of page numbers. */
const COUNTING = '01234567890';
/** How far the punctuation that starts or ends a value may stand from its letters. */
const EDGE = 200;

/** Markdown that has letters or digits of its own: a link's target, and the number of a list item, also once its line break is a space. */
const MARKDOWN = /\]\([^\s()]{0,4096}\)|\n[ >+~-]{0,40}\d{1,4}\. | \d{1,2}\. /u;
const EMPHASIS = /^[*~`[\]\\\p{Cf}\0]*$/u;
const LETTER = /[\p{L}\p{N}]/u;

/** It finds each piece of a value, and not what is between them. `notation` matches the caller's own markup. */
export function createScatteredIndex(notation?: RegExp): NeedleIndex {
  const markup = new RegExp([notation?.source ?? [], MARKDOWN.source].flat().join('|'), 'gu');
  const index = createNeedleIndex();
  const filed = new Map<Needle, Needle>();
  const wholeOf = new WeakMap<Needle, string>();

  function find(text: string): Span[] {
    if (filed.size === 0) return [];
    const bare = text.replace(markup, (found) => '\0'.repeat(found.length));
    const found = index.find(lettersOf(bare));
    if (found.length === 0) return [];
    const positions: number[] = [];
    for (const { 0: run, index: start } of bare.matchAll(/[\p{L}\p{N}…]+/gu))
      for (let at = 0; at < run.length; at++) positions.push(start + at);
    return found.flatMap(({ start, end, marker, needle }) => {
      const whole = wholeOf.get(needle as Needle) as string;
      const isCut = end - start < (needle as Needle).text.length;
      const value = isCut ? startOf(whole, end - start) : whole;
      const from = Math.max((positions[start - 1] ?? -1) + 1, (positions[start] as number) - EDGE);
      const to = Math.min(positions[end] ?? bare.length, (positions[end - 1] as number) + EDGE);
      const places = placesOf(value, bare, from, positions[start] as number, to);
      const spreads = value.length >= SHORTEST_SPREAD && !COUNTING.includes(value);
      return piecesAt(places, bare, spreads).map((piece) => ({ ...piece, marker }));
    });
  }

  return {
    find,
    add(needle) {
      const letters = { text: lettersOf(needle.text), marker: needle.marker };
      if (letters.text.length < SHORTEST || needle.text === needle.marker) return;
      filed.set(needle, letters);
      wholeOf.set(letters, needle.text.replace(/\s+/g, ''));
      index.add(letters);
    },
    delete(needle) {
      const letters = filed.get(needle);
      if (letters) index.delete(letters);
      filed.delete(needle);
    },
  };
}

/** The "…" stays, since it tells of a cut. */
const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}…]+/gu, '');

/** The start of `value` that has so many letters. */
function startOf(value: string, letters: number): string {
  let [end, seen] = [0, 0];
  for (const character of value) {
    if (seen >= letters) break;
    end += character.length;
    seen += lettersOf(character).length;
  }
  return value.slice(0, end);
}

/** Where each unit of `value` is, given its first letter. None if the text lacks some of its punctuation. */
function placesOf(value: string, text: string, from: number, firstLetter: number, to: number): number[] {
  const places: number[] = [];
  const lead = Math.max(0, value.search(LETTER));
  for (let unit = lead - 1, at = firstLetter - 1; unit >= 0; unit--, at--) {
    while (at >= from && text[at] !== value[unit]) at--;
    if (at < from) return [];
    places.unshift(at);
  }
  for (let unit = lead, at = firstLetter; unit < value.length; unit++, at++) {
    while (at < to && text[at] !== value[unit]) at++;
    if (at >= to) return [];
    places.push(at);
  }
  return places;
}

/** Joins places into pieces. Unless the value `spreads`, only emphasis and links may stand between them. */
function piecesAt(places: number[], text: string, spreads: boolean): { start: number; end: number }[] {
  const pieces: { start: number; end: number }[] = [];
  for (const place of places) {
    const last = pieces.at(-1);
    const gap = last ? text.slice(last.end, place) : '';
    if (!spreads && !EMPHASIS.test(gap)) return [];
    if (last && /^[ \p{Cf}-]*$/u.test(gap)) last.end = place + 1;
    else pieces.push({ start: place, end: place + 1 });
  }
  return pieces;
}
