/** Finds the tables, grids and lists of a document, and the one that is meant. */
import { SKELETONS } from '../../shared/lexicon.ts';
import { seenText } from '../aria/names.ts';
import { CELLS, GRIDS, headingLevel, TABLES } from '../aria/roles.ts';
import {
  closest,
  isInside,
  isRendered,
  numberIn,
  parentOf,
  queryDeep,
  upFrom,
  whileStill,
} from '../dom/tree.ts';
import { isUnder } from '../naming/scopes.ts';
import { type CardList, cardLists } from './cards.ts';

export interface Source extends CardList {
  kind: 'grid' | 'cards';
  /** A table of its own that holds this one's header, and stays while this one scrolls. */
  head?: Element | undefined;
}

const ROWS = 'tr, [role=row]';
const HEAD_LEVELS = 6;

export function isHeaderRow(row: Element): boolean {
  if (row.parentElement?.localName === 'thead' || row.querySelector('[role=columnheader]')) return true;
  const cells = [...row.children];
  const named = cells.filter((cell) => cell.matches('th:not([scope=row])'));
  // The corner above the rows' own headers is often a plain cell.
  return (
    named.length > 0 &&
    cells.every((cell, at) => named.includes(cell) || (at === 0 && !cell.textContent.trim()))
  );
}

/** An empty row that only keeps room for those that are not drawn. */
const isSpacer = (row: Element): boolean =>
  row.childElementCount < 2 &&
  !row.textContent.trim() &&
  !row.matches(`[aria-rowindex], ${SKELETONS}, :has(input, img, svg, slot, ${SKELETONS})`);

/** Without those of tables inside its cells. */
export const rowsOf = whileStill((grid: Element): Element[] => {
  const isOwn = (row: Element): boolean =>
    closest(parentOf(row), (at) => at === grid || at.matches(CELLS)) === grid;
  const all =
    grid instanceof HTMLTableElement && grid.rows.length > 0
      ? [...grid.rows]
      : queryDeep(grid, ROWS).filter(isOwn);
  return all.filter((row) => isRendered(row) && !isSpacer(row));
});

function headOf(grid: Element): Element | undefined {
  for (const at of upFrom(parentOf(grid), HEAD_LEVELS)) {
    const tables = [...at.querySelectorAll('table')];
    const before = tables[tables.indexOf(grid as HTMLTableElement) - 1];
    if (before) return before.rows.length > 0 && [...before.rows].every(isHeaderRow) ? before : undefined;
  }
  return undefined;
}

function gridSource(root: Element): Source | undefined {
  const rows = rowsOf(root);
  const sample = rows.slice(0, 20);
  const head = sample.some(isHeaderRow) ? undefined : headOf(root);
  const headers = head ? rowsOf(head) : sample.filter(isHeaderRow);

  const width = Math.max(
    numberIn(root, 'aria-colcount'),
    ...sample.map((row) => row.querySelectorAll(CELLS).length),
  );
  const count = Math.max(numberIn(root, 'aria-rowcount'), rows.length) - (head ? 0 : headers.length);
  const laysOut =
    headers.length === 0 &&
    (root.matches('[role=presentation], [role=none]') ||
      sample.filter((row) => row.querySelector('table')).length > sample.length / 4);
  if (rows.length === 0) return undefined;
  // A header of one cell names a group of rows, which is another on the next page.
  const corner = headers.find((row) => row.childElementCount > Number(width > 1))?.querySelector(CELLS);
  return {
    ...{ kind: 'grid', root, head, items: () => rowsOf(root) },
    signature: `grid ${corner ? seenText(corner) : ''} ${root.id}`.replace(/\d+/g, ''),
    size: Math.max(count, 0.1) * (laysOut ? 0.01 : Math.max(width, 1)),
  };
}

export function sourcesIn(near?: Element): Source[] {
  const isPart = (grid: Element): boolean =>
    !grid.matches(GRIDS) && closest(grid, (at) => at.matches(`${CELLS}, ${GRIDS}`))?.matches(GRIDS) === true;
  const grids = queryDeep(document, TABLES)
    .filter((grid) => isRendered(grid) && !isPart(grid))
    .flatMap((grid) => gridSource(grid) ?? []);
  const bodies = grids.filter(({ root }) => !grids.some(({ head }) => head === root));
  const inData = (list: CardList): boolean =>
    bodies.some(({ root, size }) => size >= 1 && isInside(list.root, root));
  return [
    ...bodies,
    ...cardLists(near)
      .filter((list) => !inData(list))
      .map((list): Source => ({ ...list, kind: 'cards' })),
  ];
}

export const largest = (sources: Source[]): Source | undefined =>
  sources.toSorted((a, b) => b.size - a.size)[0];

/** The one that an element is, holds, heads or lies in. */
export function sourceAt(element: Element): Source | undefined {
  const all = sourcesIn(element);
  const gridAt = (at: Element): Source | undefined =>
    all.find(
      ({ kind, root, head, size }) =>
        kind === 'grid' && (root === at || head === at) && (size >= 1 || at === element || size === 0.1),
    );
  const around = closest(element, gridAt);
  if (around) return gridAt(around);
  const holds = ({ root, items }: Source): boolean =>
    isInside(root, element) || items().some((item) => isInside(element, item));
  const heading = closest(element, headingLevel);
  const below =
    heading &&
    all.filter(({ items }) =>
      items()
        .slice(0, 1)
        .some((item) => isUnder(heading, document.body, item)),
    );
  const beside = (): Source[] =>
    all.filter(
      ({ root, size }) =>
        size >= 1 &&
        !parentOf(element)?.matches('body, main') &&
        isInside(root, parentOf(element) ?? element),
    );
  return largest(all.filter(holds)) ?? largest(below ?? beside());
}
