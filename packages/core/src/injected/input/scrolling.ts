import { nextFrame } from '../activity/activity.ts';
import { scrolls } from '../aria/affordances.ts';
import { type Axis, pageScroller as page, paneOf, roomOf, scrollsAlong } from '../dom/layout.ts';
import { nodeAt, nodeIdOf } from '../dom/node-ids.ts';
import { childElements, closest, elementAt, isRendered, queryDeep } from '../dom/tree.ts';
import { windowOf } from '../dom/windowing.ts';
import type { PageRange } from '../model/page-node.ts';
import { firstInView, startAt } from '../render/sections.ts';
import type { Point } from './pointer.ts';
import { resolve, type Target } from './targets.ts';

const isPane = (element: Element): boolean =>
  scrolls(element, getComputedStyle(element)) ||
  (/auto|scroll/.test(getComputedStyle(element).overflowX) && element.scrollWidth > element.clientWidth);

/** The page, or its main pane where the page itself does not scroll. */
function defaultPane(): Element {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = page();
  if (scrollHeight > clientHeight + 8 || scrollWidth > clientWidth + 8) return page();
  const area = (pane: Element): number => pane.clientWidth * pane.clientHeight;
  const central = closest(elementAt(innerWidth / 2, innerHeight / 2), isPane);
  return (
    central ??
    queryDeep(document, '*')
      .filter(isPane)
      .sort((a, b) => area(b) - area(a))[0] ??
    page()
  );
}

let scrolled: Element | undefined;

function canMove(pane: Element, axis: Axis, by: number): boolean {
  const before = { left: pane.scrollLeft, top: pane.scrollTop };
  pane.scrollBy({ [axis === 'y' ? 'top' : 'left']: Math.sign(by) * 2, behavior: 'instant' });
  const moved = pane.scrollLeft !== before.left || pane.scrollTop !== before.top;
  pane.scrollTo({ ...before, behavior: 'instant' });
  return moved;
}

/** The nearest pane that can move that way. A pane that is named itself, or the only one, stays the one at its end. */
function paneFor(element: Element, axis: Axis, by: number): Element {
  if (scrollsAlong(element, axis)) return element;
  const around = closest(element, (at) => scrollsAlong(at, axis) && canMove(at, axis, by));
  const inside = (): Element | undefined => queryDeep(element, '*').find((at) => scrollsAlong(at, axis));
  const isItem = element.closest('[role=listbox], [role=grid], [role=tree], [role=table]') !== null;
  const scripted = (): Element | undefined =>
    paneOf(element, axis, isItem || closest(element, windowOf) !== undefined);
  return around ?? inside() ?? scripted() ?? page();
}

/**
 * Scrolls the pane of an element or a frame, or the page, and returns how far it really moved.
 * `passes`: nothing in this document scrolls that way.
 */
export async function scrollBy(
  target: Target | number | null,
  by: Point,
): Promise<Point & { passes: boolean }> {
  const element = typeof target === 'number' ? (nodeAt(target) as Element) : target && resolve(target);
  const moved = { x: 0, y: 0, passes: true };
  for (const axis of ['x', 'y'] as const) {
    if (by[axis] === 0 && (axis === 'x' || by.x !== 0)) continue;
    const pane = element ? paneFor(element, axis, by[axis]) : defaultPane();
    // A pane that is out of sight may not draw what it scrolls to.
    if (element && pane !== page())
      pane.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const position = (): number => (axis === 'y' ? pane.scrollTop : pane.scrollLeft);
    const before = position();
    pane.scrollBy({ [axis === 'y' ? 'top' : 'left']: by[axis], behavior: 'instant' });
    moved[axis] = Math.round(position() - before);
    moved.passes &&= pane === page() && roomOf(pane, axis) <= 1;
    scrolled = pane;
  }
  await nextFrame();
  return moved;
}

function firstBelow(container: Element, edge: number): Element | undefined {
  for (const child of childElements(container)) {
    const { top, bottom } = child.getBoundingClientRect();
    if (bottom <= edge || !isRendered(child) || /fixed|sticky/.test(getComputedStyle(child).position))
      continue;
    if (top >= edge) return child;
    const inner = child.localName === 'tr' ? undefined : firstBelow(child, edge);
    if (inner && getComputedStyle(inner).display !== 'inline') return inner;
  }
  return undefined;
}

/** What the window, or the pane that was last scrolled, shows now, and whether that is its end. */
export function inView(inPane: boolean): { range: PageRange; atTop: boolean; atEnd: boolean } {
  const pane = inPane && scrolled?.isConnected ? scrolled : page();
  const whole = pane === page();
  const root = whole ? (document.body ?? pane) : pane;
  const box = whole ? { top: 0, bottom: innerHeight } : pane.getBoundingClientRect();
  const first = whole ? firstInView() : firstBelow(pane, box.top - 10);
  const last = firstBelow(root, box.bottom);
  return {
    range: {
      root: nodeIdOf(root),
      ...(first && { from: startAt(first) }),
      ...(last && last !== first && { until: nodeIdOf(last) }),
    },
    atTop: pane.scrollTop < 1,
    atEnd: pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1,
  };
}
