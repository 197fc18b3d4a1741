/** The label that a person would take for a field's, where the page has not tied the two together. */
import { oneLine } from '../../shared/marks.ts';
import { tracked } from '../dom/dependencies.ts';
import { childElements, closest, holdsText, isElement, isText, upFrom, whileStill } from '../dom/tree.ts';
import { labelOf, seenText } from './names.ts';
import { CELLS, CONTROLS, HEADINGS, TABLES } from './roles.ts';

type Part = Element | Text;

/** Libraries wrap a field about this deep. */
const LEVELS = 6;
const MAX_PARTS = 6;
/** The most characters of a label. A longer text above a field is more likely prose. */
const LONGEST = { beside: 80, above: 40 };
const MAX_GAP = 80;
const MAX_FRAME_HEIGHT = 100;
const TICKS = '[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]';
const FIELDS = `${TICKS}, input:not([type=hidden], [type=button], [type=submit]), select, textarea, [contenteditable], [role=combobox], [role=textbox], [role=slider]`;
const HEADERS = ':is(thead > tr > *, tr:first-child > th, [role=columnheader]):not([scope=row])';

const wordsOf = (part: Part): string => (isText(part) ? oneLine(part.data) : seenText(part));
const hasWords = (part: Part): boolean => /[\p{L}\p{N}]/u.test(wordsOf(part));
const styleOf = (part: Part): CSSStyleDeclaration =>
  getComputedStyle(isText(part) ? (part.parentElement ?? document.documentElement) : part);

function boxOf(part: Part): DOMRect {
  if (!isText(part)) return part.getBoundingClientRect();
  const range = document.createRange();
  range.selectNodeContents(part);
  return range.getBoundingClientRect();
}

const isBeside = (a: DOMRect, b: DOMRect): boolean => a.top < b.bottom - 1 && b.top < a.bottom - 1;
const overlaps = (a: DOMRect, b: DOMRect): boolean =>
  isBeside(a, b) && a.left < b.right - 1 && b.left < a.right - 1;

/** A library hides the page's own field, and draws another in its place. */
const isReplaced = (field: Element): boolean =>
  field.matches('select, textarea, input') &&
  !field.matches(TICKS) &&
  (field.ariaHidden === 'true' || !field.checkVisibility());

const holds = (part: Part, selector: string): boolean =>
  isElement(part) &&
  [part, ...part.querySelectorAll(selector)].some(
    (one) => one.matches(selector) && !isReplaced(one) && (one.checkVisibility() || one.matches(TICKS)),
  );

/** The words and controls on one side of a field, nearest first. They end at another field, and inside `top`. */
function partsBeside(field: Element, side: 'before' | 'after', top: Element | undefined): Part[] {
  const parts: Part[] = [];
  const step = (node: Node): Node | null => (side === 'before' ? node.previousSibling : node.nextSibling);
  for (const at of upFrom(field, LEVELS)) {
    if (at === top || at === document.body) break;
    for (let node = step(at); node; node = step(node)) {
      if (!isText(node) && !isElement(node)) continue;
      if (parts.length === MAX_PARTS || holds(node, FIELDS)) return parts;
      const shows = wordsOf(node) !== '' && boxOf(node).height !== 1 && boxOf(node).width > 1;
      if (shows || holds(node, CONTROLS) || (isElement(node) && isReplaced(node))) parts.push(node);
    }
  }
  return parts;
}

/** The words of a `<label>` that has no field on show, or the name of the field that was replaced. */
function statedLabel(part: Part): string {
  if (isText(part)) return '';
  if (isReplaced(part)) return part.localName === 'input' ? '' : labelOf(part);
  const labels = part instanceof HTMLLabelElement ? [part] : [...part.querySelectorAll('label')];
  const [label] = labels.length === 1 ? labels : [];
  return label && (!label.control || isReplaced(label.control)) ? seenText(label) : '';
}

/** Of a title with a description below it, the title. */
function firstLine(part: Part): Part {
  if (isText(part) || holdsText(part)) return part;
  const [first, second] = childElements(part).filter((child) => hasWords(child));
  return first && !(second && isBeside(boxOf(first), boxOf(second))) ? firstLine(first) : part;
}

const sizeOf = (part: Part): number => Number.parseFloat(styleOf(part).fontSize);

/** The nearest words, if they are a `<label>`, or else are near, short, and not beyond another control. */
function nearestWords(parts: Part[], field: DOMRect, statedOnly = false): string {
  const plain = parts.filter((part) => statedLabel(part) || (hasWords(part) && !holds(part, CONTROLS)));
  // What lies on the field is its placeholder or its value.
  const [nearest = plain[0], further] = plain.filter((part) => !overlaps(boxOf(part), field));
  if (!nearest) return '';
  const beside = isBeside(boxOf(nearest), field);
  const isDescription =
    !beside &&
    further &&
    (statedLabel(further) || (sizeOf(nearest) < sizeOf(further) && !holds(further, HEADINGS)));
  const stated = statedLabel(nearest) || (isDescription && statedLabel(further));
  if (stated || statedOnly) return stated || '';
  const isCutOff = parts.slice(0, parts.indexOf(nearest)).some((part) => holds(part, CONTROLS));
  if (isCutOff || field.top - boxOf(nearest).bottom > MAX_GAP) return '';
  const words = wordsOf(isDescription ? further : beside ? firstLine(nearest) : nearest);
  return words.length <= LONGEST[beside ? 'beside' : 'above'] ? words : '';
}

/** A tick's words usually follow it. In a line that ends in a tick, they stand before each. */
function wordsAfter(tick: Element, box: DOMRect, top: Element | undefined): string {
  const labelAfter = (one: Element, { right }: DOMRect): Part | undefined => {
    const [part] = partsBeside(one, 'after', top);
    return part && isBeside(boxOf(part), box) && boxOf(part).left - right < MAX_GAP ? part : undefined;
  };
  const label = labelAfter(tick, box);
  if (!label) return '';
  let last = tick;
  for (let at = tick.nextElementSibling; at && isBeside(boxOf(at), box); at = at.nextElementSibling)
    if (at.matches(TICKS)) last = at;
  return last === tick || labelAfter(last, boxOf(last)) ? nearestWords([label], box) : '';
}

function headersIn(table: Element): Element[] {
  return [...table.querySelectorAll(HEADERS)].filter((header) => header.closest(TABLES) === table);
}

const headersOf = whileStill((table: Element): [Element, DOMRect][] => {
  const own = headersIn(table);
  // A header that stays while the rows scroll is a table of its own, just above.
  const [above] = upFrom(table, own.length > 0 ? 0 : LEVELS).flatMap(
    (at) => at.previousElementSibling?.querySelector('table:not(:has(tbody td))') ?? [],
  );
  return (above ? headersIn(above) : own).map((header) => [header, header.getBoundingClientRect()]);
});

/** The words over a cell's column, which may be empty. Nothing if the column has no header. */
function headerOver(cell: Element): string | undefined {
  const table = cell.closest(TABLES);
  const { x, y, width } = cell.getBoundingClientRect();
  const over = (table ? headersOf(table) : []).filter(
    ([, { left, right, top }]) => top < y && left <= x + width / 2 && x + width / 2 < right,
  );
  // A title across the table is no column's header.
  const own = over.filter(([, box]) => box.width < width * 1.5 || over.length > 1);
  return own.length > 0 ? (own.map(([header]) => seenText(header)).findLast(Boolean) ?? '') : undefined;
}

/** The box that is drawn around a dropdown's field and its chosen values. */
function frameOf(field: Element): Element | undefined {
  const isFrame = (at: Element): boolean => {
    const { borderTopWidth, borderLeftWidth } = getComputedStyle(at);
    return borderTopWidth !== '0px' && borderLeftWidth !== '0px' && at.clientHeight <= MAX_FRAME_HEIGHT;
  };
  const frame = field.matches('input[role=combobox]') ? upFrom(field, LEVELS).find(isFrame) : undefined;
  return frame?.querySelector('label') ? undefined : frame;
}

function findLabel(field: Element, statedOnly: boolean): string {
  const widget = field.parentElement?.closest('[role=combobox]') ?? frameOf(field) ?? field;
  const cell = widget.closest(CELLS) ?? undefined;
  const header = cell && headerOver(cell);
  const top = header !== undefined || cell?.matches(HEADERS) ? cell : undefined;
  const before = partsBeside(widget, 'before', top);
  const box = boxOf(closest(widget, (at) => boxOf(at).height > 1) ?? widget);
  if (statedOnly) return nearestWords(before, box, true);
  // A file input is often laid unseen over the words of a button.
  const [face] = before.filter((part) => field.matches('[type=file]') && overlaps(boxOf(part), box));
  if (face && wordsOf(face).length <= LONGEST.above) return wordsOf(face);
  const after = field.matches(TICKS) ? wordsAfter(widget, box, top) : '';
  const label = after || nearestWords(before, box) || header || '';
  // The text box inside a dropdown must not share its name, or that would fit both.
  return label && widget !== field && !field.matches('[role=combobox]') ? `${label} search` : label;
}

/** All that a label may be found in. */
function surroundings(field: Element): Element | undefined {
  const table = field.closest(TABLES);
  const hasOwnHeaders = table && headersOf(table)[0]?.[0].closest(TABLES) === table;
  return hasOwnHeaders ? table : upFrom(table ?? field, LEVELS * 2).at(-1);
}

/** `statedOnly`: the element may be no field, so only a `<label>` counts. */
export function apparentLabel(field: Element, statedOnly = false): string {
  return tracked(() => findLabel(field, statedOnly), surroundings(field));
}

/** The header of the column, for a control that has a cell to itself. */
export function columnHeaderOf(control: Element): string {
  const cell = control.closest(CELLS);
  if (!cell || cell.textContent.trim() || cell.querySelectorAll(CONTROLS).length > 1) return '';
  return tracked(() => headerOver(cell) ?? '', surroundings(cell));
}
