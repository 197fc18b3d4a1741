/** What can be clicked, dragged or scrolled although no role says so. */

import { markStale, tracked } from '../dom/dependencies.ts';
import { selectorFinder } from '../dom/style-sheets.ts';
import { parentOf, shadowOf } from '../dom/tree.ts';
import { iconOf } from './inference.ts';
import { seenText } from './names.ts';
import { CONTROLS } from './roles.ts';

export type Listens = 'click' | 'press' | 'hover' | 'drop';

const MAX_LEAF_TEXT = 120;
const MAX_LEAF_ELEMENTS = 30;
const ROOT_LISTENERS = 12;
const MIN_GRAPHIC = 120;
const GRAB_CURSORS = new Set(['grab', 'move', 'all-scroll']);

const listeners = new WeakMap<Element, Listens[]>();
const holdsListener = new WeakSet<Element>();
const faces = new WeakMap<Element, Element>();
let hoverable = '';

/** Node learns of listeners through the debugger, which sees the page's world as we cannot. */
export function noteListeners(element: Element, kinds: Listens[]): void {
  // A framework's root listens for everything, on behalf of whatever is inside it.
  if (kinds.length >= ROOT_LISTENERS) return;
  listeners.set(element, kinds);
  markStale(element);
  if (!kinds.includes('click') && !kinds.includes('press')) return;
  for (let at = parentOf(element); at && !holdsListener.has(at); at = parentOf(at)) holdsListener.add(at);
}

/** Notes the part of a control, or the frame around it, that takes its clicks, and has no ref of its own. */
export function noteFace(control: Element, face: Element): void {
  faces.set(control, face);
}

export const clickedPartOf = (control: Element): Element | undefined => faces.get(control);

export const listens = (element: Element | null, kind: Listens): boolean =>
  element !== null && listeners.get(element)?.includes(kind) === true;

const findRevealing = selectorFinder((rule) => {
  if (!rule.selectorText.includes(':hover')) return [];
  if (!rule.style.display && !rule.style.visibility && !rule.style.opacity) return [];
  return rule.selectorText
    .split(',')
    .flatMap((selector) => /^([^()&]*[^\s>+~()&]):hover[\s>+~]+\S/.exec(selector)?.[1] ?? []);
});

/** Finds the selector of the elements whose `:hover` style reveals another. */
export function findHoverable(): void {
  hoverable = findRevealing(document).selector;
}

export function visibleControls(element: Element): Element[] {
  const inside = [element, shadowOf(element)].flatMap((root) => [
    ...(root?.querySelectorAll(CONTROLS) ?? []),
  ]);
  return inside.slice(0, 20).filter((control) => control.checkVisibility({ visibilityProperty: true }));
}

/** A wrapper adds nothing to the controls that it holds. */
function onlyWraps(element: Element): boolean {
  const controls = visibleControls(element);
  if (controls.length === 0) return false;
  if (controls.length === 1 && controls[0]?.matches('[type=file]')) return true;
  const words = (part: Element): string => seenText(part).replaceAll(' ', '');
  return (
    (controls.length === 1 && shadowOf(element) !== undefined) ||
    words(element) === controls.map(words).join('')
  );
}

/** A listener on anything larger is taken for delegation. */
export function isLeaf(element: Element): boolean {
  return visibleControls(element).length === 0 && seenText(element).length <= MAX_LEAF_TEXT;
}

const isList = (element: Element): boolean =>
  element.matches('ul, ol, tbody, table') && element.childElementCount > 0;

/** Whether a listener is for the element itself, and not for the items or pointer targets inside it. */
function listensForItself(element: Element): boolean {
  const inner = element.getElementsByTagName('*');
  if (holdsListener.has(element) || isList(element) || inner.length > MAX_LEAF_ELEMENTS) return false;
  const own = getComputedStyle(element).cursor;
  return (
    isLeaf(element) &&
    (own === 'pointer' ||
      ![...inner].some((part) => part.checkVisibility() && getComputedStyle(part).cursor === 'pointer'))
  );
}

export function scrolls(element: Element, style: CSSStyleDeclaration): boolean {
  // The shorthand is slow to read. An element that scrolls either way is not `visible` in the other.
  if (
    style.overflowY === 'visible' ||
    !/auto|scroll/.test(style.overflow) ||
    element === document.documentElement
  )
    return false;
  return tracked(() =>
    element.scrollHeight > element.clientHeight + 8
      ? element.clientHeight > 0
      : element.localName !== 'pre' && element.scrollWidth > element.clientWidth * 2,
  );
}

/** Whether a canvas or SVG is more than an icon. */
export function isGraphic(element: Element): boolean {
  return tracked(() => {
    const { width, height } = element.getBoundingClientRect();
    return width >= MIN_GRAPHIC && height >= MIN_GRAPHIC;
  });
}

/** A role of our own for an element that has none. `cursor` is its own, not one that it inherits. */
export function looseRole(
  element: Element,
  cursor: string | undefined,
  inControl: boolean,
): string | undefined {
  const parent = parentOf(element);
  const sorted = listens(parent, 'drop') && listens(parent, 'press') && parent !== document.body;
  if (element.getAttribute('draggable') === 'true' && element.localName !== 'img') return 'draggable';
  if (listens(element, 'drop')) return 'dropzone';
  if (sorted && !holdsListener.has(element)) return 'draggable';
  if (cursor && GRAB_CURSORS.has(cursor)) return 'draggable';
  if (cursor === 'pointer' && !inControl) return onlyWraps(element) ? undefined : 'clickable';
  const clicked = listens(element, 'click') || listens(element, 'press');
  if (clicked && element.localName === 'tr') return 'clickable';
  const delegated =
    parent !== null && (listens(parent, 'click') || listens(parent, 'press')) && isList(parent);
  if ((clicked || (delegated && !inControl)) && listensForItself(element)) {
    // Inside a control, only a part that looks different is a control of its own.
    return inControl && !cursor && !listens(element, 'click') ? undefined : 'clickable';
  }
  if (inControl || !(listens(element, 'hover') || (hoverable && element.matches(hoverable))))
    return undefined;
  const bare = !element.firstElementChild && !element.textContent?.trim() && !iconOf(element);
  return !bare && listensForItself(element) ? 'hoverable' : undefined;
}
