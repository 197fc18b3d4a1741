/** The rows of tables and grids, with their cells by column. */
import { CELL_ROLES, CELLS, GRIDS, HEADINGS, statedRole } from '../aria/roles.ts';
import { dependOn } from '../dom/dependencies.ts';
import { CODE_EDITORS } from '../dom/editors.ts';
import { childElements, isRendered, numberIn } from '../dom/tree.ts';

const MAX_ROW_TEXT = 3000;
const MAX_SPAN = 30;
const LAYOUT_CONTENT = `table, iframe, pre, ${CODE_EDITORS}, ${HEADINGS}`;

/** False for a row that only lays a page out. */
export const holdsData = (row: Element): boolean =>
  !row.querySelector(LAYOUT_CONTENT) && row.textContent.length <= MAX_ROW_TEXT;

/** Reads rows as data. Use one for a traversal: it remembers each table's spans. */
export class Tables {
  private readonly columns = new Map<Element, Map<Element, number>>();

  /** A data row's cells by column, with gaps where a cell spans. Nothing for a row that only lays out. */
  cellsOf(row: Element, folded: boolean): (Element | undefined)[] | undefined {
    const native = row instanceof HTMLTableRowElement;
    if (!native && statedRole(row) !== 'row') return undefined;
    if (!holdsData(row)) return undefined;
    const marked = native ? [...row.cells] : [...row.querySelectorAll(CELL_ROLES)];
    // A folded table is not drawn at all.
    const shows = (cell: Element): boolean =>
      folded ? getComputedStyle(cell).display !== 'none' : cell.checkVisibility();
    const cells = (marked.length ? marked : childElements(row)).filter(shows);
    const columns = native && row.parentElement ? this.columnsOf(row.parentElement) : undefined;
    if (!columns?.size) return cells.length > 1 ? cells : undefined;
    dependOn(row.parentElement as Element);
    const placed: (Element | undefined)[] = [];
    for (const cell of cells) placed[columns.get(cell) ?? placed.length] = cell;
    return placed.length > 1 ? Array.from(placed) : undefined;
  }

  private columnsOf(section: Element): Map<Element, number> {
    let columns = this.columns.get(section);
    if (columns) return columns;
    columns = new Map();
    this.columns.set(section, columns);
    if (!section.querySelector(':scope > tr > :is([rowspan], [colspan])')) return columns;
    /** For each column, the first row that no cell above reaches into. */
    const freeFrom: number[] = [];
    for (const [index, row] of [...section.querySelectorAll<HTMLTableRowElement>(':scope > tr')].entries()) {
      let column = 0;
      for (const cell of row.cells) {
        if (!cell.checkVisibility()) continue;
        while ((freeFrom[column] ?? 0) > index) column++;
        columns.set(cell, column);
        for (let span = Math.min(cell.colSpan, MAX_SPAN); span > 0; span--) {
          freeFrom[column++] = index + (cell.rowSpan || Number.POSITIVE_INFINITY);
        }
      }
    }
    return columns;
  }
}

const ROWS = ':is(tr, [role=row])[aria-rowindex]';
/** A grid that draws more than this has no need to move its rows about. */
const MAX_PIECES = 2000;

/** A grid that draws its rows out of order, or each in several pieces, as pinned columns and fixed headers need. */
export interface Arrangement {
  grid: Element;
  pieces: Set<Element>;
  /** One piece for each row, in the order seen, with the cells of all its pieces by column. */
  rows: Map<Element, (Element | undefined)[]>;
}

const gridOf = (row: Element): Element | null => row.closest(GRIDS) ?? row.closest('table');
const isHeader = (row: Element): boolean => row.matches('thead *, :has([role=columnheader])');

/** The columns of header cells, as the cells below them state them. */
const aligned = new WeakMap<Element, number>();

/** From 1. It is 0 where the grid does not say. */
export const columnOf = (cell: Element): number => aligned.get(cell) ?? numberIn(cell, 'aria-colindex');

function cellsIn(piece: Element): Element[] {
  const marked = [...piece.querySelectorAll(CELLS)].filter(
    (cell) => cell.parentElement?.closest('tr, [role=row]') === piece,
  );
  return (marked.length > 0 ? marked : [...piece.children]).filter(isRendered);
}

/** The cells of one row's pieces, left to right. Nothing if they only share an index by mistake. */
function joined(pieces: Element[]): Element[] | undefined {
  const cells = pieces.flatMap(cellsIn);
  if (cells.every(columnOf)) {
    // A copy that stays in view while the rest scrolls is drawn later, and on top.
    const byColumn = new Map(cells.map((cell) => [columnOf(cell), cell]));
    const agree = cells.every((cell) => byColumn.get(columnOf(cell))?.textContent === cell.textContent);
    return agree ? [...byColumn.values()].sort((a, b) => columnOf(a) - columnOf(b)) : undefined;
  }
  if (pieces.length === 1) return cells;
  const boxes = new Map(pieces.map((piece) => [piece, piece.getBoundingClientRect()]));
  const tops = [...boxes.values()].map(({ top }) => top);
  const leftOf = (piece: Element): number =>
    piece.parentElement?.parentElement?.getBoundingClientRect().left ?? 0;
  if (Math.max(...tops) - Math.min(...tops) > 4) return undefined;
  return pieces
    .toSorted((a, b) => leftOf(a) - leftOf(b) || (boxes.get(a)?.left ?? 0) - (boxes.get(b)?.left ?? 0))
    .flatMap(cellsIn);
}

/** Some grids count a header's cells from the first that is drawn, wherever they are scrolled to. */
function alignHeaders(pieces: Element[]): void {
  const leftsOf = (piece: Element): string =>
    cellsIn(piece)
      .map((cell) => Math.round(cell.getBoundingClientRect().left / 4))
      .join();
  const firsts = [
    ...Map.groupBy(
      pieces.filter((piece) => !isHeader(piece)),
      ({ parentElement }) => parentElement,
    ).values(),
  ].slice(0, 6);
  for (const header of pieces.filter(isHeader)) {
    const [below] = firsts.find(([piece]) => leftsOf(piece as Element) === leftsOf(header)) ?? [];
    const columns = below ? cellsIn(below).map(columnOf) : [];
    for (const [at, cell] of cellsIn(header).entries()) {
      if (columns[at]) aligned.set(cell, columns[at]);
      else aligned.delete(cell);
    }
  }
}

function arrange(grid: Element): Arrangement | undefined {
  const all = grid.querySelectorAll(ROWS);
  if (all.length > MAX_PIECES) return undefined;
  const pieces = [...all].filter((row) => gridOf(row) === grid && isRendered(row));
  alignHeaders(pieces);
  // Some grids count their header and their data each from 1.
  const placeOf = (row: Element): number => numberIn(row, 'aria-rowindex') - (isHeader(row) ? 0.5 : 0);
  const groups = [...Map.groupBy(pieces, placeOf)].sort(([a], [b]) => a - b).map(([, group]) => group);
  const isSorted = (cells: Element[]): boolean =>
    cells.every((cell, at) => at === 0 || columnOf(cells[at - 1] as Element) <= columnOf(cell));
  const inOrder = groups.length === pieces.length && groups.every(([row], at) => row === pieces[at]);
  if (inOrder && pieces.every((row) => isSorted([...row.children].filter(columnOf)))) return undefined;
  const cells = groups.map(joined);
  if (cells.includes(undefined)) return undefined;
  const columns = [...new Set(cells.flatMap((row = []) => row.map(columnOf)))].sort((a, b) => a - b);
  const placed = (row: Element[] = []): (Element | undefined)[] => {
    if (!row.every(columnOf)) return row;
    const byColumn = new Map(row.map((cell) => [columnOf(cell), cell]));
    return columns.filter(Boolean).map((column) => byColumn.get(column));
  };
  const widest = (group: Element[]): Element =>
    group.reduce((best, piece) => (piece.childElementCount > best.childElementCount ? piece : best));
  return {
    grid,
    pieces: new Set(pieces),
    rows: new Map(groups.map((group, at) => [widest(group), placed(cells[at])])),
  };
}

/** Use one for a traversal: it remembers each grid. */
export class Grids {
  private readonly known = new Map<Element, Arrangement | undefined>();

  /** Nothing unless the element is a piece of a row, in a grid whose DOM is not in the order seen. */
  around(element: Element): Arrangement | undefined {
    const grid = element.hasAttribute('aria-rowindex') && gridOf(element);
    if (!grid) return undefined;
    // A row's place rests on all the others.
    dependOn(grid);
    if (!this.known.has(grid)) this.known.set(grid, arrange(grid));
    const arrangement = this.known.get(grid);
    return arrangement?.pieces.has(element) ? arrangement : undefined;
  }
}
