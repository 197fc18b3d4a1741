/** What lies under a point, and whether the page still stands as a screenshot showed it. */

import { clip } from '../../shared/marks.ts';
import { isGraphic } from '../aria/affordances.ts';
import { controlRole } from '../aria/roles.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { closest, elementAt, isRendered, queryDeep } from '../dom/tree.ts';
import { controlLine, descriptionOf } from '../refs/descriptions.ts';
import { markOf, recordFor, recordOf } from '../refs/identity.ts';
import { frameGeometry, type Point } from './pointer.ts';
import { notActionable, Refusal } from './targets.ts';

interface View {
  url: string;
  size: string;
  page: Point;
  panes: Map<Element, string>;
}

type Hit = { record: number; mark: string; line: string } | { frame: number; inner: Point };

let pictured: View | undefined;

const sizeOfWindow = (): string => [innerWidth, innerHeight, visualViewport?.scale].join();
const positionOf = ({ scrollLeft, scrollTop }: Element): string => `${scrollLeft},${scrollTop}`;
const isFrame = (element: Element): boolean => element.matches('iframe, frame');

/** Notes how the document stands. Returns how far it is scrolled, and its frames. */
export function noteView(): { page: Point; frames: number[] } {
  const all = queryDeep(document, '*');
  const panes = all.filter(
    (element) => element !== document.scrollingElement && (element.scrollTop || element.scrollLeft),
  );
  const page = { x: scrollX, y: scrollY };
  pictured = {
    url: location.href,
    size: sizeOfWindow(),
    page,
    panes: new Map(panes.map((pane) => [pane, positionOf(pane)])),
  };
  return { page, frames: all.filter((element) => isFrame(element) && isRendered(element)).map(nodeIdOf) };
}

function stale(what: string): Refusal {
  return new Refusal(
    'stale_screenshot',
    `${what} since the last screenshot, so nothing was done. Take a new one.`,
  );
}

function requireView(): View {
  if (pictured?.url !== location.href) throw stale('The page has navigated');
  if (pictured.size !== sizeOfWindow()) throw stale('The window has been resized');
  if (pictured.page.x !== scrollX || pictured.page.y !== scrollY) throw stale('The page has scrolled');
  return pictured;
}

/** From a point on the page to one in the window. A picture may reach beyond the window, which then scrolls. */
export function bringIntoWindow({ x, y }: Point): Point {
  const view = requireView();
  const outside = (at: number, size: number): number => (at < 0 || at >= size ? at - size / 2 : 0);
  scrollBy({
    left: outside(x - scrollX, innerWidth),
    top: outside(y - scrollY, innerHeight),
    behavior: 'instant',
  });
  view.page = { x: scrollX, y: scrollY };
  return { x: x - scrollX, y: y - scrollY };
}

/** A part of a control counts as the control, but something that only lies in a pane does not count as the pane. */
function subjectOf(hit: Element): { element: Element; role: string } {
  const isSubject = (at: Element): boolean =>
    controlRole(at) !== undefined ||
    /^(clickable|hoverable|draggable|graphic)$/.test(recordOf(at)?.role ?? '');
  const element = closest(hit, isSubject) ?? hit;
  const plain = element.matches('canvas, svg, img, video') && isGraphic(element) ? 'graphic' : 'text';
  const isBare = element.matches('html, body') || (plain === 'text' && element.childElementCount > 3);
  return { element, role: controlRole(element) ?? recordOf(element)?.role ?? (isBare ? 'region' : plain) };
}

/** `asPictured`: the point is a screenshot's, so nothing under it may have scrolled since. */
export function hitAt({ x, y }: Point, asPictured: boolean): Hit {
  const hit = elementAt(x, y);
  if (asPictured) {
    const { panes } = requireView();
    const hasMoved = (at: Element): boolean =>
      at !== document.scrollingElement && positionOf(at) !== (panes.get(at) ?? '0,0');
    if (closest(hit, hasMoved)) throw stale('A pane at that point has scrolled');
  }
  if (!hit) throw notActionable('That point is outside the page, so nothing was done.');
  if (isFrame(hit)) {
    const { corner, scale } = frameGeometry(hit);
    return { frame: nodeIdOf(hit), inner: { x: (x - corner.x) / scale, y: (y - corner.y) / scale } };
  }
  const { element, role } = subjectOf(hit);
  const record = recordFor(element, role);
  const label = clip(descriptionOf(element, role, record.name).label, 80) || `<${element.localName}>`;
  return {
    record: record.id,
    mark: markOf(record),
    line: controlLine(markOf(record), role, { label }),
  };
}
