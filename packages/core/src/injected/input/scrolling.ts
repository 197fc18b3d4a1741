import { nextFrame } from '../activity/activity.ts';
import { scrolls } from '../aria/affordances.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { childElements, closest, elementAt, isRendered, queryDeep, rootElement } from '../dom/tree.ts';
import type { PageRange } from '../model/range.ts';
import { firstInView, startAt } from '../render/sections.ts';
import type { Point } from './pointer.ts';
import { resolve, type Target } from './targets.ts';

const isPane = (element: Element): boolean =>
  scrolls(element, getComputedStyle(element)) ||
  (/auto|scroll/.test(getComputedStyle(element).overflowX) && element.scrollWidth > element.clientWidth);

const page = (): Element => document.scrollingElement ?? rootElement();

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

/** Scrolls the target's pane, or the page, and returns how far it really moved. */
export async function scrollBy(target: Target | null, by: Point): Promise<Point> {
  const element = target && resolve(target);
  element?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const pane = element ? (closest(element, isPane) ?? page()) : defaultPane();
  scrolled = pane;
  const [x, y] = [pane.scrollLeft, pane.scrollTop];
  pane.scrollBy({ left: by.x, top: by.y, behavior: 'instant' });
  const moved = { x: Math.round(pane.scrollLeft - x), y: Math.round(pane.scrollTop - y) };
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
