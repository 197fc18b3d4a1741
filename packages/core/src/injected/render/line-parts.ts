/** How a snapshot's lines give what is no running text: rows, items, pictures, meters and the numbers of a list. */

import { CARD_CLASS } from '../../shared/lexicon.ts';
import { clip, GROUP, MARK, MAX_RECORD } from '../../shared/marks.ts';
import { cellStates, rowStates } from '../aria/emphasis.ts';
import { iconOf } from '../aria/inference.ts';
import { labelOf } from '../aria/names.ts';
import { DIALOGS } from '../aria/roles.ts';
import { tracked } from '../dom/dependencies.ts';
import type { PageNode } from '../model/page-node.ts';

const listed = (states: string[]): string => (states.length > 0 ? ` (${states.join(', ')})` : '');

/** A row of data as one line. `write` gives a cell's text. Nothing if no cell has any. */
export function rowLine(row: PageNode, write: (cell: Element) => string): string | undefined {
  const texts = (row.cells ?? []).map((cell) => {
    if (!cell) return '';
    const text = write(cell) || (row.muted || row.invisible ? '' : iconOf(cell));
    // A cell with a ref of its own has said these, and a selected row says it for its cells.
    const states = cellStates(cell).filter(
      (state) =>
        !text.includes(`${state})`) &&
        !text.includes(`${state},`) &&
        (state !== 'selected' || row.element.ariaSelected !== 'true'),
    );
    return `${text}${listed(states)}`.trimStart();
  });
  return texts.some(Boolean) ? texts.join(MARK.cell) + listed(rowStates(row.element)) : undefined;
}

const ITEM_TAGS = new Set(['li', 'article']);
const ITEM_ROLES = /^(listitem|article|row|option|treeitem)$/;
const CARD_TAGS = /^(div|section|a|p|tr|tbody|figure|details|label|\w+-[\w-]+)$/;

/** Whether a node is one of a list: an item, a row, or a card that is built like its neighbour. */
export function isItem({ element, tag, block, cells }: PageNode): boolean {
  if (cells || ITEM_TAGS.has(tag) || ITEM_ROLES.test(element.getAttribute('role') ?? '')) return true;
  if (!block || !CARD_TAGS.test(tag)) return false;
  const kind = element.classList[0];
  const isAlike = (other: Element | null): boolean =>
    other?.localName === tag &&
    other.classList[0] === kind &&
    (kind !== undefined || other.childElementCount === element.childElementCount);
  return (
    isAlike(element.nextElementSibling) ||
    isAlike(element.previousElementSibling) ||
    CARD_CLASS.test(kind ?? '')
  );
}

const MAX_DESCRIPTION = 200;
const LAYERS = `${DIALOGS}, [popover], [role=menu], [role=listbox], [role=alert], [role=status], [role=tooltip], [aria-live]`;

/** Whether it is a message, or lies over the page. */
export function isLayer({ element, style }: PageNode): boolean {
  const { position } = style;
  if (position === 'fixed' || (position === 'absolute' && style.zIndex !== 'auto')) return true;
  return element.hasAttributes() && element.matches(LAYERS);
}

const OPENING = new RegExp(`^(.*?${MARK.close}\\] \\w+:)(.*?)(?=${MARK.nameEnd})`);
/** A control whose name may be the record's. */
const NAMESAKE = new RegExp(`\\]\\(${MARK.open}|${MARK.close}\\] (clickable|link|draggable)|${MARK.cell}`);
const NO_TEXT = new RegExp(`^(${MARK.item}|${MARK.frame}|\\[${MARK.open}|image:|$)`);

/**
 * Takes the lines of a control that is named by its content, such as a clickable row. Its first text moves into its
 * own line, in the place of a name that would say the text again.
 */
export function namedByFirstText(text: string): string {
  const [own = '', ...content] = text.split('\n');
  const at = content.findIndex(
    (line) => line === MARK.item + GROUP.verbatim || NAMESAKE.test(line) || !NO_TEXT.test(line),
  );
  const first = content[at];
  if (first === undefined) return text;
  const isPlain = !/[\uFDD0-\uFDD3\uFDDF]/.test(first) && first.length <= MAX_RECORD;
  const name = isPlain ? ` ${content.splice(at, 1)[0]?.replace(/^\uFDD4#+ /, '')}` : '';
  return [own.replace(OPENING, (_, opening) => opening + name), ...content].join('\n');
}

export function pictureText(element: Element): string {
  const tag = element.localName;
  if (tag === 'progress' || tag === 'meter') {
    const { value, max } = element as HTMLProgressElement;
    return ` ${tag}:${value}/${max} `;
  }
  if (/^(meter|progressbar)$/.test(element.getAttribute('role') ?? '') && element.ariaValueNow) {
    const value = element.ariaValueText ?? `${element.ariaValueNow}/${element.ariaValueMax ?? 100}`;
    return ` ${clip(labelOf(element), MAX_DESCRIPTION)} ${element.role === 'meter' ? 'meter' : 'progress'}:${clip(value, 40)} `;
  }
  if (tag !== 'img' && tag !== 'svg' && element.getAttribute('role') !== 'img') return '';
  const description = labelOf(element);
  return description && ` image:${clip(description, MAX_DESCRIPTION)} `;
}

/** The number of each item seen, so that a long list is not counted again for every item. */
const itemNumbers = new WeakMap<Element, number>();

function count(item: HTMLLIElement, list: HTMLOListElement): number {
  const previous = item.previousElementSibling;
  const next = previous ? (itemNumbers.get(previous) ?? -1) + 1 : 0;
  const number = item.value || next || list.start + [...list.children].indexOf(item);
  itemNumbers.set(item, number);
  return number;
}

export function itemNumber(item: Element, style: CSSStyleDeclaration): string {
  const list = item.parentElement;
  if (!(list instanceof HTMLOListElement) || style.listStyleType !== 'decimal') return '';
  return `${tracked(() => count(item as HTMLLIElement, list), list)}. `;
}
