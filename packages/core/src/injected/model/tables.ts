import { CELL_ROLES, HEADINGS, statedRole } from '../aria/roles.ts';
import { childElements } from '../dom/tree.ts';
import { CODE_EDITORS } from '../editors/documents.ts';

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
