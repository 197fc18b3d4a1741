import type { Span } from './needles.ts';

const SHORTEST = 4;
const NOT_A_LETTER = /[^\p{L}\p{N}]+/gu;

/** Where `text` has `length` letters and digits in a row of `value`, in any case and with anything between them. */
export function fragmentsIn(text: string, value: string, length: number, marker: string): Span[] {
  const letters = value.replace(NOT_A_LETTER, '').toLowerCase();
  const size = Math.min(length, letters.length);
  if (size < SHORTEST) return [];
  const all = [...text.matchAll(/[\p{L}\p{N}]/gu)];
  return all.slice(size - 1).flatMap((last, first) => {
    const run = all.slice(first, first + size);
    if (!letters.includes(run.join('').toLowerCase())) return [];
    return { start: run[0]?.index ?? 0, end: last.index + last[0].length, marker };
  });
}
