/** What a line such as "21-40 of 57" says of a list, in any language. It is known by its numbers fitting the rows. */

export interface StatedRange {
  /** The place of the first row that shows, from 1. */
  from: number;
  total: number;
}

const NUMBER = /\d{1,3}(?:[,.'’\s]\d{3})+(?!\d)|\d+/g;
const DATE_OR_TIME = /\d+([-./])\d+\1\d+|\d:\d\d/;

function rangeIn(line: string, rows: number): StatedRange | undefined {
  const numbers = (line.match(NUMBER) ?? []).map((written) => Number(written.replace(/\D/g, '')));
  // A bare run of numbers is a row of pages.
  if (DATE_OR_TIME.test(line) || numbers.length > 4 || !/[\p{L}/]/u.test(line)) return undefined;
  for (const [at, from] of numbers.entries()) {
    const to = numbers[at + 1] ?? -1;
    const total = numbers[at + 2] ?? numbers[at - 1] ?? -1;
    if (from >= 1 && to - from + 1 === rows && total >= to) return { from, total };
  }
  const [shown, total = 0] = numbers;
  return numbers.length === 2 && shown === rows && total > rows ? { from: 1, total } : undefined;
}

/** `rows`: how many the list has on this page. */
export const statedRange = (lines: string[], rows: number): StatedRange | undefined =>
  lines.map((line) => rangeIn(line, rows)).find(Boolean);
