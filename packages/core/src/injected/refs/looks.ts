/** Reads the parts of the page that stand for records, and tells whether one still shows what it did. */

import { cached } from '../../shared/objects.ts';
import { CONTROLS, DIALOGS, GRIDS, HEADINGS, headingLevel } from '../aria/roles.ts';
import {
  childElements,
  closest,
  isElement,
  keptForLongLists,
  parentOf,
  shadowOf,
  someChild,
} from '../dom/tree.ts';
import { BUTTONS, differenceOf, type Facts, factsOf, readAlike, SHARED, type Word } from './facts.ts';

/**
 * How a part of the page stands for a record.
 * - `row`: a table's row, a list's item or one of several cards.
 * - `run`: a row that has no element of its own, and reaches from one like control to the next.
 * - `box`: a card, a form or a dialog that stands alone.
 * - `lead`: the text that comes before the part.
 * - `caption`: the text that opens the box in which the part, a list or a row, stands.
 * - A number: the heading of that level over the part.
 */
export type Kind = 'row' | 'run' | 'box' | 'lead' | 'caption' | number;

/** One record, as it was shown. The controls of a record share it, and the caller's own input updates it. */
export interface Look {
  facts: Facts;
  /** Input inside this element is input in the record. */
  home: WeakRef<Element>;
  /** The length of its list, if a neighbour reads just the same. */
  amongTwins: number;
}

export const ROWS = 'tr, li, [role=row], [role=listitem], [role=option], [role=treeitem]';
export const ARTICLES = 'article, [role=article]';
export const PAGE = 'html, body, main, [role=main]';

const MAX_SIBLINGS = 16;
const MAX_HEADER = 300;
const HEADING_REACH = 30;

/** The last look of each part, so that controls which are shown at different times share it. */
const shown = new Map<Kind, WeakMap<Element, Look>>();

export const areAlike = (a: Element | null, b: Element | null): boolean =>
  a?.localName === b?.localName && a?.classList[0] === b?.classList[0];

const listsIn = keptForLongLists((parent) => Map.groupBy(childElements(parent), (row) => row.localName));

/** How many of its like the part's parent holds. */
export function lengthOfList(part: Element): number {
  const parent = parentOf(part);
  return (parent && listsIn(parent).get(part.localName)?.length) ?? 0;
}

export const neighboursOf = (part: Element): Element[] =>
  [part.previousElementSibling, part.nextElementSibling].filter(
    (other): other is Element => other?.localName === part.localName,
  );

/** A heading, or the one in a small header. */
function headingIn(part: Element | undefined, depth = 0): Element | undefined {
  if (!part || part.matches(HEADINGS)) return part?.checkVisibility() ? part : undefined;
  const isHeader =
    depth < 3 &&
    !part.matches(`${ROWS}, ${ARTICLES}, ${DIALOGS}, section`) &&
    !part.getElementsByTagName('*')[30] &&
    part.textContent.length < MAX_HEADER;
  return isHeader ? headingOf(part, depth + 1) : undefined;
}

/** The heading that opens a part of the page. */
export function headingOf(part: Element, depth = 0): Element | undefined {
  const children = shadowOf(part) ? childElements(part) : part.children;
  return headingIn(children[0], depth) ?? headingIn(children[1], depth) ?? headingIn(children[2], depth);
}

function siblingsOf(part: Element, way: 'before' | 'after', ends: (node: Element) => boolean): Node[] {
  const step = (node: Node): Node | null => (way === 'before' ? node.previousSibling : node.nextSibling);
  const nodes: Node[] = [];
  for (let at = step(part); at && nodes.length < MAX_SIBLINGS; at = step(at)) {
    if (isElement(at) && ends(at)) break;
    nodes.push(at);
  }
  return way === 'before' ? nodes.reverse() : nodes;
}

/** The siblings up to the like ones on both sides, since the record's name may stand on either. */
function runAround(part: Element): Facts {
  const isLike = (other: Element): boolean =>
    other.localName === part.localName && other.textContent === part.textContent;
  return factsOf([...siblingsOf(part, 'before', isLike), part, ...siblingsOf(part, 'after', isLike)]);
}

/** The text before a part, back to a heading or a list of other records. What opens its box goes by the next text. */
function leadOf(part: Element): Facts {
  const isApart = (other: Element): boolean =>
    other.matches(`${HEADINGS}, ${SHARED}, ${PAGE}, ${DIALOGS}`) ||
    other.querySelectorAll(BUTTONS).length > 1;
  const texts = (way: 'before' | 'after'): Node[] =>
    siblingsOf(part, way, isApart).filter((node) => !isElement(node) || !node.matches(BUTTONS));
  const before = factsOf(texts('before'));
  return before.words.length > 0 || parentOf(part)?.matches(PAGE) ? before : factsOf(texts('after'), 1);
}

/** What stands in the part's parent before the first row. */
function captionOf(part: Element): Facts {
  const isListed = (other: Element): boolean =>
    other === part ||
    other.matches(`${ROWS}, thead`) ||
    (areAlike(other, part) && headingOf(other) !== undefined) ||
    (areAlike(other, part) && (other.matches(CONTROLS) || other.querySelector(CONTROLS) !== null));
  const nodes: Node[] = [];
  someChild(
    parentOf(part) ?? part,
    (child) => (isElement(child) && isListed(child)) || nodes.push(child) >= MAX_SIBLINGS,
  );
  return factsOf(nodes.filter((node) => !isElement(node) || !node.matches(SHARED)));
}

const BESIDE = { run: runAround, lead: leadOf, caption: captionOf };

/** Reads records while the page stands still, each of them once. */
export class Reader {
  private readonly facts = new Map<Kind, Map<Element, Facts>>();
  private readonly headings = new Map<Element, Element | undefined>();
  private readonly outlines = new Map<Element, Element[]>();

  private readonly grids = new Map<Element, Map<string | null, Element[]>>();

  factsAt(part: Element, kind: Kind): Facts {
    const subject = this.subjectOf(part, kind);
    const way = typeof kind === 'number' || kind === 'row' ? 'box' : kind;
    if (!subject) return factsOf([]);
    return cached(
      cached(this.facts, way, () => new Map()),
      subject,
      () => (way === 'box' ? factsOf(this.piecesOf(subject)) : BESIDE[way](subject)),
    );
  }

  /** The headings among the part's siblings that it stands under, the nearest first. */
  headingsOver(part: Element): Element[] {
    return cached(this.outlines, part, () => {
      const found: Element[] = [];
      const take = (heading: Element | undefined): void => {
        const last = found.at(-1);
        if (heading && (!last || headingLevel(heading) < headingLevel(last))) found.push(heading);
      };
      let other = part.previousElementSibling;
      for (let step = 0; other && step < HEADING_REACH; step++, other = other.previousElementSibling) {
        take(cached(this.headings, other, () => headingIn(other as Element)));
      }
      // A pane's toolbar may come before its heading.
      const parent = parentOf(part);
      if (parent && (other || !parent.matches(PAGE))) take(headingOf(parent));
      return found;
    });
  }

  /** The record that a part shows now, which is a new one if it is not the one that it showed. */
  lookAt(part: Element, kind: Kind): Look {
    const subject = this.subjectOf(part, kind) ?? part;
    const known = cached(shown, kind, () => new WeakMap());
    const last = known.get(subject);
    if (last && this.stillShows(part, kind, last)) return last;
    const look = this.newLook(part, kind);
    known.set(subject, look);
    return look;
  }

  newLook(part: Element, kind: Kind): Look {
    const facts = this.factsAt(part, kind);
    const home = kind === 'row' || kind === 'box' ? part : (parentOf(part) ?? part);
    const amongTwins = this.hasTwin(part, kind, facts.words) ? lengthOfList(part) : 0;
    return { facts, home: new WeakRef(home), amongTwins };
  }

  /** Whether the part reads as it did. It does not change the look. */
  matches(part: Element, kind: Kind, { facts: before, amongTwins }: Look): boolean {
    const now = this.factsAt(part, kind);
    if (now === before) return true;
    // Of rows that read the same, nothing says which one has gone.
    if (now.key !== before.key || (amongTwins > 0 && lengthOfList(part) < amongTwins)) return false;
    if (readAlike(now.words, before.words)) {
      const ticked = now.words.some(({ text }, at) => text !== before.words[at]?.text);
      // Digits that alone tell a row from its neighbour are its name, however often they change.
      return !ticked || !this.hasTwin(part, kind, now.words);
    }
    // The caller's pointer or focus shows and hides things as it comes and goes.
    const isTouched = now.touch !== before.touch;
    if (isTouched && now.source === before.source) return true;
    // Buttons may come and go with those, and at any time in a toolbar, which has no text of its own.
    const texts = ({ words }: Facts): Word[] => words.filter(({ face }) => face !== 'button');
    if (!isTouched && (kind !== 'box' || texts(now).length > 0)) return false;
    const { gone, come } = differenceOf(before.words, now.words);
    return gone.length * come.length === 0 && readAlike(texts(now), texts(before));
  }

  /** As `matches`, and the look then takes in what did not count. */
  stillShows(part: Element, kind: Kind, look: Look): boolean {
    if (!this.matches(part, kind, look)) return false;
    look.facts = this.factsAt(part, kind);
    return true;
  }

  private subjectOf(part: Element, kind: Kind): Element | undefined {
    if (typeof kind !== 'number') return part;
    return this.headingsOver(part).find((heading) => headingLevel(heading) === kind);
  }

  private hasTwin(part: Element, kind: Kind, words: Word[]): boolean {
    return (
      kind === 'row' && neighboursOf(part).some((other) => readAlike(words, this.factsAt(other, kind).words))
    );
  }

  /** A grid with pinned columns draws one row in several pieces. */
  private piecesOf(row: Element): Element[] {
    const indexOf = (piece: Element): string | null => piece.getAttribute('aria-rowindex');
    const grid = indexOf(row) && row.matches('[role=row]') && closest(row, (at) => at.matches(GRIDS));
    if (!grid) return [row];
    const rows = cached(this.grids, grid, () => Map.groupBy(grid.querySelectorAll('[role=row]'), indexOf));
    return rows.get(indexOf(row)) ?? [row];
  }
}
