/** The row, list item or card around a control: what tells eight "Edit" links apart. */

import { oneLine } from '../../shared/marks.ts';
import { childElements, isElement, isText, parentOf, someChild } from '../dom/tree.ts';

const MAX_LEVELS = 7;
const MAX_PIECES = 10;
const MAX_NODES = 80;
const ROW_TAGS = new Set(['tr', 'li']);
const ROW_ROLES = new Set(['row', 'listitem', 'article']);
const NOT_CONTEXT = new Set(['button', 'select', 'textarea', 'script', 'style', 'ul', 'ol', 'time']);

export interface Row {
  /** How many levels above the control it is; 0 when there is none. */
  level: number;
  /** Its first pieces of text, without the control's own. */
  pieces: string[];
}

export const NO_ROW: Row = { level: 0, pieces: [] };

export function piecesOf(row: Element, except?: Element): string[] {
  const pieces: string[] = [];
  let nodes = 0;
  const add = (node: Node): boolean => {
    if (isText(node)) {
      const piece = oneLine(node.data.slice(0, 200));
      if (piece) pieces.push(piece);
    } else if (isElement(node) && node !== except && !NOT_CONTEXT.has(node.localName)) {
      if (++nodes < MAX_NODES && !node.hasAttribute('contenteditable')) someChild(node, add);
    }
    return pieces.length >= MAX_PIECES || nodes >= MAX_NODES;
  };
  someChild(row, add);
  return pieces;
}

function isRow(element: Element): boolean {
  return ROW_TAGS.has(element.localName) || ROW_ROLES.has(element.getAttribute('role') ?? '');
}

/** Whether a neighbour of `card` is built alike and holds the same control. */
function repeats(card: Element, control: Element): boolean {
  return [card.nextElementSibling, card.previousElementSibling].some((other) => {
    if (other?.localName !== card.localName || other.classList[0] !== card.classList[0]) return false;
    const alike = other.getElementsByTagName(control.localName);
    if (alike.length === 0 || alike.length > MAX_PIECES) return false;
    const face = (element: Element): string =>
      element.textContent?.trim() || `${element.className}${element.innerHTML}`;
    return [...alike].some((twin) => face(twin) === face(control));
  });
}

export function rowOf(control: Element): Row {
  let at = parentOf(control);
  for (let level = 1; at && level <= MAX_LEVELS; level++, at = parentOf(at)) {
    const listed = isRow(at);
    if (!listed && !repeats(at, control)) continue;
    const pieces = piecesOf(at, control);
    if (pieces.length > 0 || at.localName === 'li') return { level, pieces };
  }
  return NO_ROW;
}

export function ancestorAt(control: Element, level: number): Element | null {
  let at: Element | null = control;
  for (let step = 0; at && step < level; step++) at = parentOf(at);
  return at;
}

/** A row is the same one while it opens with the same words, and no other row of its list does. */
export function isSameRow(before: string[], now: string[], row: Element): boolean {
  const differsAt = before.findIndex((piece, index) => piece !== now[index]);
  if (differsAt < 0 && before.length === now.length) return true;
  const shared = differsAt < 0 ? before : before.slice(0, differsAt);
  const list = parentOf(row);
  if (!list || !shared.some((piece) => /\p{L}/u.test(piece))) return false;
  const others = childElements(list).filter((other) => other !== row);
  return !others.some((other) => {
    const pieces = piecesOf(other);
    return shared.every((piece) => pieces.includes(piece));
  });
}
