/** Renders the rows of a table, or the cards of a list, as values. */

import { oneLine } from '../../shared/marks.ts';
import { SLICE_MS } from '../../shared/time-limits.ts';
import { iconOf } from '../aria/inference.ts';
import { labelOf } from '../aria/names.ts';
import { CELL_ROLES, controlRole, FIELD_ROLES, TOGGLE_ROLES } from '../aria/roles.ts';
import { checkedState, fieldValue } from '../aria/values.ts';
import { isWithheld } from '../dom/entries.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { childElements, holdsText, isRendered } from '../dom/tree.ts';
import type { PageNode, PageRange } from '../model/page-node.ts';
import { type Renderer, Traversal } from '../model/traversal.ts';
import { buildOf } from './cards.ts';

/** What one cell, or one part of a card, shows. */
export interface Value {
  element: Element;
  /** Its way down from the card. */
  path: string;
  text: string;
  links: string[];
  image?: string;
}

interface RecordReader {
  wants(element: Element): boolean;
  take(element: Element, values: Value[]): void;
}

/** Words in another style inside a sentence are no value of their own. */
function isRunning({ element, tag, display }: PageNode): boolean {
  if (tag === 'sup' || tag === 'sub') return true;
  if (display !== 'inline' || !element.parentElement || !holdsText(element.parentElement)) return false;
  const [before, after] = [element.previousSibling, element.nextSibling].map((node) =>
    node?.nodeValue?.trim(),
  );
  return element.classList.length === 0 || Boolean(before && after);
}

class RecordRenderer implements Renderer {
  readonly traversal: Traversal;
  private readonly end = performance.now() + SLICE_MS;
  private values: Value[] | undefined;
  private value: Value | undefined;

  constructor(
    range: PageRange,
    private readonly items: Set<Element>,
    private readonly byCells: boolean,
    private readonly reader: RecordReader,
  ) {
    this.traversal = new Traversal(range, this);
  }

  isFull = (nodesVisited: number): boolean =>
    !this.values && nodesVisited > 100 && performance.now() > this.end;
  frame(): void {}
  tooDeep(): void {}

  text(text: string): void {
    if (this.value) this.value.text += text;
  }

  element(node: PageNode): void {
    const { element } = node;
    if (this.values) this.part(node);
    else if (!this.items.has(element)) this.traversal.children(node);
    else if (!node.unseen && !node.invisible && this.reader.wants(element)) {
      const values: Value[] = [];
      this.values = values;
      if (this.byCells) this.cells(node);
      else this.gather(element, '', () => this.content(node));
      this.values = undefined;
      this.reader.take(element, values);
    }
  }

  private gather(element: Element, path: string, read: () => void): Value {
    const [outer, value] = [this.value, { element, path, text: '', links: [] }];
    this.values?.push(value);
    this.value = value;
    read();
    this.value = outer;
    return Object.assign(value, { text: oneLine(value.text.replace(/[\uE000-\uF8FF]/g, '')) });
  }

  private cells(row: PageNode): void {
    const marked = (): Element[] => (row.tag === 'tr' ? [] : [...row.element.querySelectorAll(CELL_ROLES)]);
    const own = (): Element[] =>
      (marked().length > 0 ? marked() : childElements(row.element)).filter(isRendered);
    for (const cell of row.cells ?? own()) {
      const value = cell && this.gather(cell, '', () => this.traversal.cell(cell, row));
      if (value && !value.text && cell.firstElementChild && !cell.matches('th, [role=columnheader]'))
        value.text = iconOf(cell).replace(/^icon:/, '');
    }
  }

  private part(node: PageNode): void {
    const inFormula = node.element instanceof MathMLElement && node.tag !== 'math';
    const apart = (node.display !== 'inline' && !inFormula) || node.tag === 'br' ? ' ' : '';
    this.text(apart);
    if (this.byCells || inFormula || isRunning(node)) this.content(node);
    else this.gather(node.element, `${this.value?.path} ${buildOf(node.element)}`, () => this.content(node));
    this.text(apart);
  }

  private content(node: PageNode): void {
    const { element, tag } = node;
    const value = this.value as Value;
    const role = controlRole(element) ?? '';
    const shown = !node.unseen && !node.invisible;
    if (
      shown &&
      element instanceof HTMLAnchorElement &&
      /^(https?|mailto|tel):/.test(element.href) &&
      !/^#!?$/.test(element.getAttribute('href') ?? '')
    )
      value.links.push(element.href);
    if (TOGGLE_ROLES.has(role) && !node.invisible) {
      if (!element.closest('thead, [role=columnheader]')) this.text(` ${checkedState(element)} `);
    } else if (FIELD_ROLES.has(role)) {
      if (shown && !isWithheld(element) && !element.closest('thead, [role=columnheader]'))
        this.text(` ${fieldValue(element)} `);
    } else if (tag === 'img' && shown) {
      if (this.byCells) this.text(` ${labelOf(element)} `);
      else if (/^https?:/.test((element as HTMLImageElement).src))
        value.image = (element as HTMLImageElement).src;
    } else if (shown && element.matches('progress, meter'))
      this.text(` ${(element as HTMLMeterElement).value} `);
    else if (shown && !this.byCells && element.matches('[role=img][aria-label]')) this.text(labelOf(element));
    else if (tag !== 'svg') this.traversal.children(node);
  }
}

/** Reads the `items` in a range. Returns the rest of the range, if time ran out. */
export function readRecords(
  range: PageRange,
  items: Set<Element>,
  byCells: boolean,
  reader: RecordReader,
): PageRange | undefined {
  const { traversal } = new RecordRenderer(range, items, byCells, reader);
  traversal.run();
  return (
    traversal.stop && { ...range, from: { nodeId: nodeIdOf(traversal.stop.node), offset: 0, midLine: false } }
  );
}
