/** The controls and the lines of text that stand near a table or a list, and are not its own. */
import { seenText } from '../aria/names.ts';
import { CELLS, CONTROLS, HEADINGS } from '../aria/roles.ts';
import {
  closest,
  follows,
  holdsText,
  isInside,
  isRendered,
  parentOf,
  queryDeep,
  upFrom,
} from '../dom/tree.ts';
import type { Listed } from '../render/ref-collector.ts';
import { listControls } from '../render/snapshot.ts';
import { isHeaderRow, type Source, sourcesIn } from './sources.ts';

const MAX_LEVELS = 8;
const MAX_LINE = 120;
const MAX_LINES = 12;
const ASIDES = 'nav, aside, [role=navigation], [role=complementary]';

export interface Nearby extends Listed {
  /** How many boxes out from the list it is. */
  level: number;
  /** A heading stands between it and the list. */
  apart: boolean;
}

/** A row that holds nothing but a pager: one in the footer, or a last row of one cell that only has controls. */
export function isPagerRow(row: Element, rows: Element[]): boolean {
  if (row !== rows.at(-1) && !row.closest('tfoot')) return false;
  if (!row.querySelector('a, button, select')) return false;
  if (row.closest('tfoot')) return true;
  const isBare = (one: Element): boolean =>
    !/\p{L}/u.test(
      [...one.querySelectorAll('a, button')].reduce(
        (rest, { textContent }) => rest.replace(textContent, ''),
        one.textContent,
      ),
    );
  const before = rows.at(-2);
  const isNarrower = row.childElementCount === 1 && (before?.childElementCount ?? 0) > 1;
  return (
    before !== undefined &&
    isBare(row) &&
    isNarrower &&
    (row.matches(`:has(> :is(${CELLS}))`) || !isBare(before))
  );
}

/** Both come the nearest first. */
export function surroundingsOf({ root, items, size, head }: Source): { controls: Nearby[]; lines: string[] } {
  const drawn = items();
  const rows = new Set(drawn.filter((row) => !isPagerRow(row, drawn)));
  const isOwn = (element: Element): boolean =>
    closest(element, (at) => rows.has(at) || at === head || (at.localName === 'tr' && isHeaderRow(at))) !==
    undefined;
  const boxes = upFrom(root, MAX_LEVELS);
  const top = boxes.at(-1) as Element;
  const rivals = sourcesIn()
    .filter(
      (other) =>
        other.size >= Math.max(4, size / 4) && !isInside(other.root, root) && !isInside(root, other.root),
    )
    .map((other) => ({ root: other.root, rows: new Set(other.items()) }));
  const headings = queryDeep(top, HEADINGS).filter(
    (one) => isRendered(one) && !one.closest(ASIDES) && !isOwn(one),
  );
  const levelOf = (element: Element): number =>
    boxes.indexOf(closest(element, (at) => boxes.includes(at)) as Element);

  /** Where several lists share a part of the page, a control belongs to the one that it follows. */
  function isAnothers(element: Element, level: number): boolean {
    return rivals.some(
      ({ root: other, rows: theirs }) =>
        closest(element, (at) => theirs.has(at)) ||
        (level > 0 &&
          isInside(other, boxes[level] as Element) &&
          !other.closest(ASIDES) &&
          (follows(element, root)
            ? follows(other, root) && follows(element, other)
            : follows(root, other) && follows(element, other))),
    );
  }
  function isApart(element: Element): boolean {
    const [first, last] = follows(element, root) ? [root, element] : [element, root];
    return headings.some(
      (one) =>
        follows(one, first) &&
        follows(last, one) &&
        !isInside(one, first) &&
        isInside(last, parentOf(one) as Element),
    );
  }

  const controls = listControls().controls.flatMap((control) => {
    const { element } = control;
    const level = isOwn(element) ? -1 : levelOf(element);
    return level < 0 || isAnothers(element, level)
      ? []
      : [{ ...control, level, apart: level > 0 && isApart(element) }];
  });
  const lineOf = (text: Element): Element =>
    closest(text, (at) => !getComputedStyle(at).display.startsWith('inline')) ?? text;
  const numbers: Element[] = [];
  (function gather(box: Element): void {
    if (rows.has(box) || box.matches(CONTROLS) || !/\d/.test(box.textContent)) return;
    if (holdsText(box) && isRendered(box)) numbers.push(box);
    for (const child of box.children) gather(child);
  })(top);
  const lines = numbers
    .filter((text) => !isOwn(text) && !isAnothers(text, levelOf(text)) && !isApart(text))
    .sort((a, b) => levelOf(a) - levelOf(b))
    .slice(0, MAX_LINES)
    .flatMap((text) => [text, lineOf(text), parentOf(text) as Element])
    .filter((line, at) => at % 3 === 0 || (!isInside(root, line) && !line.querySelector(CONTROLS)))
    .map((line) => seenText(line, root));
  return {
    controls: controls.sort((a, b) => a.level - b.level),
    lines: [...new Set(lines)].filter((line) => line.length <= MAX_LINE),
  };
}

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
