/** Where an element lies, and what scrolls it. */
import { closest, elementAt, rootElement } from './tree.ts';

export type Axis = 'x' | 'y';

export const pageScroller = (): Element => document.scrollingElement ?? rootElement();

export function roomOf(pane: Element, axis: Axis): number {
  return axis === 'y' ? pane.scrollHeight - pane.clientHeight : pane.scrollWidth - pane.clientWidth;
}

/** `hidden`: also one that draws a bar of its own, and is scrolled by a script. */
export function scrollsAlong(element: Element, axis: Axis, hidden = false): boolean {
  if (element === pageScroller() || element === document.documentElement || roomOf(element, axis) <= 1)
    return false;
  const { overflowX, overflowY } = getComputedStyle(element);
  const overflow = axis === 'y' ? overflowY : overflowX;
  // Where the root has no overflow of its own, that of the body is the window's.
  if (element === document.body && getComputedStyle(rootElement()).overflow === 'visible') return false;
  return /auto|scroll/.test(overflow) || (hidden && overflow === 'hidden' && roomOf(element, axis) > 20);
}

export const paneOf = (element: Element, axis: Axis, hidden = false): Element | undefined =>
  closest(element, (at) => scrollsAlong(at, axis, hidden));

/** The box in which a pane, or the page, shows its content. */
export function viewOf(pane: Element): DOMRect {
  return pane === pageScroller() ? new DOMRect(0, 0, innerWidth, innerHeight) : pane.getBoundingClientRect();
}

export const floats = (element: Element): boolean =>
  /absolute|fixed/.test(getComputedStyle(element).position);

/** What the pointer would reach in the middle of an element. */
export function hitInMiddleOf(element: Element): Element | null {
  const { x, y, width, height } = element.getBoundingClientRect();
  return elementAt(x + width / 2, y + height / 2);
}
