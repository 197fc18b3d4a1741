/** Grids, lists and editors that hold more than they draw. */

import { CODE_EDITORS, documentOf, editorOf, mayHoldMore } from '../dom/editors.ts';
import { childElements, closest, isRendered, numberIn, queryDeep } from '../dom/tree.ts';
import { windowOf } from '../dom/windowing.ts';
import { CELLS, TABLES } from './roles.ts';

export interface Part {
  /** How much is drawn, such as "21 of 240 rows". */
  extent: string;
  /** What scrolls to the rest, if a pane does. */
  pane: Element | undefined;
}

const LISTS = 'ul, ol, [role=list], [role=listbox], [role=tree], [role=feed], [role=menu], [role=group]';
const DATA_CELLS = '[role=gridcell], [role=cell], td';
const MAX_FIELD_DEPTH = 4;

function paneAround(item: Element | undefined): Element | undefined {
  return closest(
    item ?? null,
    (at) =>
      at !== document.documentElement &&
      (at.scrollHeight > at.clientHeight + 8 || at.scrollWidth > at.clientWidth + 8) &&
      /auto|scroll/.test(getComputedStyle(at).overflow),
  );
}

/** A grid with pinned columns draws a row in several pieces, which share an index. */
const countRows = (rows: Element[]): number =>
  new Set(rows.map((row) => row.getAttribute('aria-rowindex') ?? row)).size;

function countColumns(rows: Element[]): number {
  const cellsOf = (row: Element): Element[] => [...row.querySelectorAll(CELLS)];
  const sample = rows.slice(0, 50).map((row) => cellsOf(row).filter(isRendered));
  const width = (cell: Element): number => numberIn(cell, 'aria-colspan') || numberIn(cell, 'colspan') || 1;
  const indexes = new Set(sample.flat().map((cell) => numberIn(cell, 'aria-colindex')));
  indexes.delete(0);
  const plain = sample.map((cells) => cells.reduce((sum, cell) => sum + width(cell), 0));
  // A group's header spans columns that are not drawn.
  return indexes.size > 1
    ? Math.max(indexes.size, ...sample.map(({ length }) => length))
    : Math.max(0, ...plain);
}

function gridPart(grid: Element): Part | undefined {
  const [rowCount, columnCount] = [numberIn(grid, 'aria-rowcount'), numberIn(grid, 'aria-colcount')];
  const own = (row: Element): boolean =>
    closest(row, (at) => at === grid || at.matches('[aria-rowcount], [aria-colcount], td table')) === grid;
  const rows = queryDeep(grid, 'tr, [role=row]').filter((row) => own(row) && isRendered(row));
  const isHeader = (row: Element): boolean =>
    row.closest('thead') !== null ||
    row.querySelector('[role=columnheader]') !== null ||
    (!row.querySelector(DATA_CELLS) && row.querySelector('th') !== null);
  const headers = rows.filter(isHeader);
  const indexes = new Set(headers.map((row) => row.getAttribute('aria-rowindex')));
  const data = rows.filter(
    (row) =>
      !headers.includes(row) &&
      (row.hasAttribute('aria-rowindex')
        ? !indexes.has(row.getAttribute('aria-rowindex'))
        : /\S/.test(row.textContent) || row.querySelector('input, img')),
  );
  const [drawn, total, columns] = [countRows(data), rowCount - countRows(headers), countColumns(rows)];
  const extents = [
    rowCount < 0 && `${drawn} rows of an unknown number`,
    drawn < total && `${drawn} of ${total} rows`,
    columnCount < 0 && `${columns} columns of an unknown number`,
    columns > 0 && columns < columnCount && `${columns} of ${columnCount} columns`,
  ].filter(Boolean);
  return extents.length > 0 ? { extent: extents.join(' and '), pane: paneAround(data[0]) } : undefined;
}

function setPart(list: Element): Part | undefined {
  const isList = list.matches(LISTS);
  const items = [...list.querySelectorAll('[aria-setsize]')].filter(
    (item) =>
      (isList ? item.parentElement?.closest(LISTS) === list : item.parentElement === list) &&
      isRendered(item),
  );
  // The items of a flat tree count within their level, and those of a group may count within the whole list.
  const sets = Map.groupBy(items, (item) => `${item.ariaLevel} ${item.ariaSetSize}`);
  for (const set of sets.values()) {
    const first = set[0] as Element;
    const total = numberIn(first, 'aria-setsize');
    const around =
      list.matches('[role=group]') && !first.matches('[role=treeitem]') && list.parentElement?.closest(LISTS);
    const drawn = around ? around.querySelectorAll(`[aria-setsize="${total}"]`).length : set.length;
    const extent = total < 0 ? `${drawn} items of an unknown number` : `${drawn} of ${total} items`;
    if (total < 0 || drawn < total) return { extent, pane: paneAround(first) };
  }
  return undefined;
}

function holdsSet(element: Element, tag: string): boolean {
  if (tag === 'ul' || tag === 'ol' || (element.hasAttribute('role') && element.matches(LISTS)))
    return element.querySelector('[aria-setsize]') !== null;
  const first = element.firstElementChild;
  const item = first?.nextElementSibling ?? first;
  return item?.hasAttribute('aria-setsize') === true && !element.closest(LISTS);
}

/** Nothing unless the element states that it has more rows or items, or keeps room for them. */
export function partOf(element: Element, tag: string = element.localName): Part | undefined {
  const isGrid = (tag === 'table' || element.hasAttribute('role')) && element.matches(TABLES);
  const counted = isGrid && element.matches('[aria-rowcount], [aria-colcount]');
  const part = (counted && gridPart(element)) || (holdsSet(element, tag) && setPart(element));
  if (part) return part;
  const windowed = windowOf(element);
  const extent = windowed?.drawn ? `the ${windowed.drawn} items near the view` : 'the lines near the view';
  return windowed && { extent, pane: windowed.pane };
}

function windowInside(element: Element, depth: number): Part | undefined {
  const windowed = windowOf(element);
  if (windowed) return { extent: 'the lines near the view', pane: windowed.pane };
  if (depth === 0 || element.childElementCount > 8) return undefined;
  for (const child of childElements(element)) {
    const part = windowInside(child, depth - 1);
    if (part) return part;
  }
  return undefined;
}

/** Nothing unless the field is an editor of whose text we can get only what it draws. */
export function partOfField(field: Element): Part | undefined {
  const editor = editorOf(field);
  if (field.matches('input, select') || (editor && documentOf(editor))) return undefined;
  // A rich editor's text has only the drawn lines of a code editor inside it.
  const unread = editor ?? field.querySelector(CODE_EDITORS);
  if (!unread || !mayHoldMore(unread)) return windowInside(field, MAX_FIELD_DEPTH);
  const pane = paneAround(unread.querySelector('.cm-line, .CodeMirror-line') ?? undefined);
  return { extent: 'the lines near the view', pane };
}

/** xterm.js draws one screen, and scrolls by a bar that stands beside it. */
export function hasScrollback(terminal: Element): boolean {
  const viewport = terminal.querySelector('.xterm-viewport');
  const thumb = terminal.querySelector('.scrollbar.vertical > .slider');
  const bar = thumb?.parentElement;
  if (thumb && bar) return thumb.clientHeight > 0 && thumb.clientHeight < bar.clientHeight - 1;
  return viewport !== null && viewport.scrollHeight > viewport.clientHeight + 8;
}
