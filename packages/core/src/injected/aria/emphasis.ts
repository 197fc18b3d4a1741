/** States that only a row's or a cell's looks and attributes tell. */

import { SELECTED_ROW_CLASS } from '../../shared/lexicon.ts';
import { clip, oneLine } from '../../shared/marks.ts';
import { focusedElement, parentOf, textsIn } from '../dom/tree.ts';

const NEIGHBOURS = 8;
const MAX_TEXTS = 12;
const LEAST_BOLDER = 0.2;
const MAX_SELECTED = 80;

/** The share of a row's texts that are bold, apart from its header's and from counts. */
function boldShare(row: Element): number {
  let [bold, count] = [0, 0];
  for (const text of textsIn(row)) {
    const holder = /\p{L}/u.test(text.data) && parentOf(text);
    if (!holder || holder.closest('th')) continue;
    bold += Number(Number(getComputedStyle(holder).fontWeight) >= 600);
    if (++count === MAX_TEXTS) break;
  }
  return bold / (count || 1);
}

const dressOf = (row: Element): string =>
  `${row.getAttribute('class')} ${row.getAttribute('style')?.includes('font')} ${row.getAttributeNames()} ${row.querySelector('b, strong') !== null}`;

/** Whether a row is bold among like rows that are not, as unread mail is. Only one dressed differently is measured. */
export function standsOutBold(row: Element): boolean {
  const dress = dressOf(row);
  let [before, after]: (Element | null)[] = [row, row];
  for (let step = 0; step < NEIGHBOURS && (before || after); step++) {
    before = before?.previousElementSibling ?? null;
    after = after?.nextElementSibling ?? null;
    const other = [before, after].find(
      (one) =>
        one?.localName === row.localName &&
        one.firstElementChild?.localName === row.firstElementChild?.localName &&
        dressOf(one) !== dress,
    );
    if (other) return boldShare(row) - boldShare(other) >= LEAST_BOLDER;
  }
  return false;
}

const isSelected = (element: Element): boolean =>
  element.hasAttributes() &&
  (element.ariaSelected === 'true' ||
    (!element.ariaSelected && SELECTED_ROW_CLASS.test(element.getAttribute('class') ?? '')));

/** What follows a cell's text. */
export function cellStates(cell: Element): string[] {
  if (!cell.hasAttributes()) return [];
  const sort = cell.getAttribute('aria-sort');
  return [
    ...(sort && /^(ascending|descending)$/.test(sort)
      ? [`sorted ${sort}`]
      : sort === 'other'
        ? ['sorted']
        : []),
    ...(isSelected(cell) ? ['selected'] : []),
  ];
}

/** What follows a row's cells. */
export function rowStates(row: Element): string[] {
  const open = row.ariaExpanded;
  return [
    ...(Number(row.ariaLevel) > 1 ? [`level ${Number(row.ariaLevel)}`] : []),
    ...(open ? [open === 'true' ? 'expanded' : 'collapsed'] : []),
    ...(isSelected(row) ? ['selected'] : []),
    ...(row.querySelector('td, [role=cell], [role=gridcell]') && standsOutBold(row) ? ['bold'] : []),
  ];
}

const quoted = (text: string): string => `selected text ${JSON.stringify(clip(oneLine(text), MAX_SELECTED))}`;

/** What is selected in a field that has the focus. */
export function selectionInField(field: Element): string | undefined {
  if (field !== focusedElement()) return undefined;
  const { value, selectionStart, selectionEnd } = field as HTMLInputElement;
  const text = (field as HTMLElement).isContentEditable
    ? String(getSelection())
    : value?.slice(selectionStart ?? 0, selectionEnd ?? 0);
  return text?.trim() ? quoted(text) : undefined;
}

/** The page's selected text outside fields, and the node in which it ends. */
export function selectionOnPage(): { note: string; end: Node } | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || selection.rangeCount === 0) return undefined;
  const { endContainer: end } = selection.getRangeAt(0);
  const text = String(selection);
  return text.trim() ? { note: `(${quoted(text)})`, end } : undefined;
}
