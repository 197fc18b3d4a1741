/** What a line such as "21-40 of 57" says of a list, in any language. It is known by its numbers fitting the rows. */

export interface StatedRange {
  /** The place of the first row that shows, from 1. */
  from: number;
  total: number;
}

const NUMBER = /\d{1,3}(?:[,.'’\s]\d{3})+(?!\d)|\d+/g;
/** A date, a time, or a count that is left open. */
const NO_RANGE = /\d+([-./])\d+\1\d+|\d:\d\d|\d\+/;

function numbersOn(line: string): number[] {
  const numbers = (line.match(NUMBER) ?? []).map((written) => Number(written.replace(/\D/g, '')));
  // A bare run of numbers is a row of pages.
  return NO_RANGE.test(line) || numbers.length > 4 || !/[\p{L}/]/u.test(line) ? [] : numbers;
}

/** `rows`: how many the list has on this page. */
export function statedRange(lines: string[], rows: number): StatedRange | undefined {
  for (const numbers of lines.map(numbersOn)) {
    for (const [at, from] of numbers.entries()) {
      const to = numbers[at + 1] ?? -1;
      const total = numbers[at + 2] ?? numbers[at - 1] ?? -1;
      if (from >= 1 && to - from + 1 === rows && total >= to) return { from, total };
    }
  }
  return undefined;
}

/** The total in a line such as "20 of 57". It may also count pages, if the page's number happens to fit the rows. */
export const hintedTotal = (lines: string[], rows: number): number | undefined =>
  lines.map(numbersOn).find(([shown, total = 0, third]) => shown === rows && total > rows && !third)?.[1];
