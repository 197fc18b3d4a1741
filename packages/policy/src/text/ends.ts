/** Finds the start or the end of a value without the rest, as a list of links shows one that is half in a link. */
import { createNeedleIndex, type Needle, type Span } from './needles.ts';

interface EndIndex {
  /** An end counts from `shortest` characters. */
  add(value: string, marker: string, shortest: number): void;
  delete(value: string): void;
  find(text: string): Span[];
}

/** What stands before a "…" may be the middle of a value: the start of an end that was then cut short. */
const BEFORE_CUT = /\S{8}(?=…)/g;
const MAX_CUTS = 200;

/** Words, dates and host names are in many a password, and in ordinary text too. */
function looksRandom(piece: string): boolean {
  const stretches = piece.match(/\d+|[A-Z]?[a-z]+|[A-Z]/g) ?? [];
  const mixed = /[a-z]/i.test(piece) && /\d|[a-z][A-Z]/.test(piece);
  return mixed && stretches.length >= 3 && stretches.join('').length / stretches.length < 4;
}

export function createEndIndex(): EndIndex {
  const index = createNeedleIndex();
  const byValue = new Map<string, Needle[]>();
  const ends = new WeakMap<Needle, { value: string; isStart: boolean }>();

  function findCut(text: string): Span[] {
    const cuts = text.includes('…')
      ? [...text.matchAll(BEFORE_CUT)].filter(([piece]) => looksRandom(piece))
      : [];
    return cuts.slice(0, MAX_CUTS).flatMap(({ 0: piece, index }): Span[] => {
      const [value, needles] = [...byValue].find(([known]) => known.includes(piece)) ?? [];
      if (!value || !needles?.[0]) return [];
      let start = index;
      for (let at = value.indexOf(piece); at > 0 && text[start - 1] === value[at - 1]; at--) start--;
      return [{ start, end: index + piece.length, marker: needles[0].marker }];
    });
  }

  function findEnds(text: string): Span[] {
    const reached = new Map<Needle, number>();
    return index.find(text).flatMap(({ start, end, marker, needle }): Span[] => {
      const known = needle && ends.get(needle);
      if (!known || end - start < needle.text.length || start < (reached.get(needle) ?? 0)) return [];
      const { value, isStart } = known;
      if (isStart) while (end - start < value.length && text[end] === value[end - start]) end++;
      else while (end - start < value.length && text[start - 1] === value.at(start - end - 1)) start--;
      reached.set(needle, end);
      return looksRandom(text.slice(start, end)) ? [{ start, end, marker }] : [];
    });
  }

  return {
    find: (text) => (byValue.size === 0 ? [] : [...findEnds(text), ...findCut(text)]),
    add(value, marker, shortest) {
      if (value.length <= shortest) return;
      const needles = [value.slice(0, shortest), value.slice(-shortest)].map((text, at) => {
        const needle = { text, marker };
        ends.set(needle, { value, isStart: at === 0 });
        index.add(needle);
        return needle;
      });
      byValue.set(value, needles);
    },
    delete(value) {
      for (const needle of byValue.get(value) ?? []) index.delete(needle);
      byValue.delete(value);
    },
  };
}
