/** Finding a point at which the pointer really reaches an element. */

import { clip, oneLine } from '../../shared/marks.ts';
import { clickedPartOf, visibleControls } from '../aria/affordances.ts';
import { findModal } from '../aria/modal.ts';
import { labelOf, seenText } from '../aria/names.ts';
import { controlRole } from '../aria/roles.ts';
import { generatedBoxes } from '../dom/generated-boxes.ts';
import { nodeAt } from '../dom/node-ids.ts';
import { closest, elementAt, isInside, isRendered, labelsOf, parentOf, shadowOf } from '../dom/tree.ts';
import { lineFor } from '../refs/descriptions.ts';
import { called, notActionable, Refusal, requireEnabled, resolve, type Target } from './targets.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Aim {
  /** From the element's top left corner; otherwise any point in it. */
  offset?: Partial<Point> | undefined;
  /** A disabled control can be hovered, but not clicked. */
  enabled?: boolean;
  /** During a drag, what is dragged may lie over the target. */
  through?: boolean;
}

const SHARES = [0.5, 0.15, 0.85];
const MAX_DRAWN_PARTS = 4;
const ALIGNMENTS: ScrollLogicalPosition[] = ['center', 'end', 'start'];

/** Whether pointing at `hit` is pointing at `element`, and not at another control inside it. */
export function reaches(hit: Element | null, element: Element, strict: boolean): boolean {
  const surfaces = [element, ...labelsOf(element), clickedPartOf(element)];
  const owner = closest(hit, (at) => surfaces.includes(at) || (strict && controlRole(at) !== undefined));
  return owner !== undefined && surfaces.includes(owner);
}

function pointsInBox(box: DOMRect): Point[] {
  const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  if (right - left < 1 || bottom - top < 1) return [];
  return SHARES.flatMap((down) =>
    SHARES.map((across) => ({ x: left + (right - left) * across, y: top + (bottom - top) * down })),
  );
}

function pointsIn(element: Element, offset?: Partial<Point>): Point[] {
  if (offset) {
    const box = element.getBoundingClientRect();
    return [{ x: box.x + (offset.x ?? box.width / 2), y: box.y + (offset.y ?? box.height / 2) }];
  }
  const range = document.createRange();
  range.selectNodeContents(element);
  const [outer, inner] = [[...element.getClientRects()], [...range.getClientRects()].slice(0, 4)];
  // The middle of an open branch of a tree is among its children.
  const isBranch = element.matches('[role=treeitem]:has([role=treeitem])');
  const boxes = (isBranch ? [...inner, ...outer] : [...outer, ...inner]).slice(0, 8);
  const inBoxes = boxes.flatMap(pointsInBox);
  if (element instanceof SVGGeometryElement) return [...inBoxes, ...outlinePoints(element)];
  if (inBoxes.length > 0) return inBoxes;
  // An element with no area may show by what CSS draws for it, or for the icon inside it.
  const parts = [element, ...element.querySelectorAll('*')].slice(0, MAX_DRAWN_PARTS);
  return parts
    .flatMap((part) => [part.getBoundingClientRect(), ...generatedBoxes(part).map(({ box }) => box)])
    .flatMap(pointsInBox);
}

/** A line or a ring takes the pointer only on its stroke. */
function outlinePoints(shape: SVGGeometryElement): Point[] {
  return SHARES.map((share) => {
    const { x, y } = shape.getPointAtLength(shape.getTotalLength() * share);
    return new DOMPoint(x, y).matrixTransform(shape.getScreenCTM() ?? undefined).toJSON();
  });
}

function areaPoints(area: HTMLAreaElement): Point[] {
  const image = document.querySelector(`img[usemap="#${CSS.escape(area.closest('map')?.name ?? '')}"]`);
  if (!image) return [];
  image.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  const corners = area.shape.startsWith('circ') ? numbers.slice(0, 2) : numbers;
  const mean = (axis: number): number =>
    corners.reduce((sum, value, index) => (index % 2 === axis ? sum + value : sum), 0) / (corners.length / 2);
  return pointsIn(image, { x: mean(0), y: mean(1) });
}

function freePoint(element: Element, surfaces: Element[], { offset, through }: Aim): Point | undefined {
  const points = surfaces.flatMap((surface) =>
    surface instanceof HTMLAreaElement ? areaPoints(surface) : pointsIn(surface, offset),
  );
  const hitsAt = ({ x, y }: Point): (Element | null)[] => [
    elementAt(x, y),
    ...(through ? document.elementsFromPoint(x, y).slice(0, 6) : []),
  ];
  const fits = (strict: boolean) => (point: Point) =>
    hitsAt(point).some((hit) => reaches(hit, element, strict));
  // A point on an inner control will do only where that control is the element's whole face.
  const lenient = offset || through || visibleControls(element).length <= 1;
  return points.find(fits(true)) ?? (lenient ? points.find(fits(false)) : undefined);
}

/** As much of its start tag as finds it in the source. */
export function tagOf(element: Element): string {
  const named = ['id', 'class'].filter((name) => element.getAttribute(name));
  const attributes = named.map(
    (name) => ` ${name}="${clip(oneLine(element.getAttribute(name) as string), 80)}"`,
  );
  return `<${element.localName}${attributes.join('')}>`;
}

export function coverOf(hit: Element, element: Element): string {
  let cover = hit;
  for (let at: Element | null = hit; at && !isInside(element, at); at = parentOf(at)) {
    if (/fixed|sticky|absolute/.test(getComputedStyle(at).position)) cover = at;
  }
  const modal = findModal();
  if (modal && !isInside(element, modal)) cover = modal;
  const words = clip(labelOf(cover) || seenText(cover), 100);
  const controls = controlRole(cover) ? [cover] : visibleControls(cover).slice(0, 6);
  const what = words ? `"${words}"` : `a ${tagOf(cover)}`;
  const next = controls.length
    ? `Deal with that first: ${controls.map((control) => lineFor(control)).join(', ')}.`
    : 'Wait for it to go, or press Escape.';
  return `is covered by ${what}. ${next}`;
}

/** A control that is styled out of sight is worked through its label, or the box that is drawn for it. */
function surfacesOf(element: Element): Element[] {
  const face = clickedPartOf(element);
  const own = [element, ...labelsOf(element)];
  const all = face && isInside(face, element) ? [face, ...own] : [...own, face ?? []];
  return all.flat().filter((at) => at.localName === 'area' || isRendered(at));
}

function scrollTo(surface: Element, block: ScrollLogicalPosition, offset?: Partial<Point>): void {
  if (!offset) {
    surface.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
    return;
  }
  // The point of a large drawing may be in a corner of it that no alignment of the whole would show.
  for (let pane = parentOf(surface); pane; pane = parentOf(pane)) {
    const [point] = pointsIn(surface, offset) as [Point];
    const page = pane === document.scrollingElement;
    const box = page ? new DOMRect(0, 0, innerWidth, innerHeight) : pane.getBoundingClientRect();
    const [left, top] = [point.x - box.x - box.width / 2, point.y - box.y - box.height / 2];
    pane.scrollBy({ left, top, behavior: 'instant' });
  }
}

function requireWithin(element: Element, name: string, { x = 0, y = 0 }: Partial<Point> = {}): void {
  const { width, height } = element.getBoundingClientRect();
  if (x <= width && y <= height) return;
  const size = `${Math.round(width)} by ${Math.round(height)} px`;
  throw new Refusal(
    'invalid_input',
    `x and y must lie inside ${name}, which is ${size}, and ${x},${y} does not.`,
  );
}

/** Checks all points of a path before the first is gone to. A missing one comes as null. */
export function requireInside(target: Target, offsets: (Partial<Point> | undefined)[]): void {
  for (const offset of offsets) requireWithin(resolve(target), called(target), offset ?? {});
}

/** A point on the element, or why there is none, as the rest of a sentence that opens with the element. */
function findPoint(
  element: Element,
  surfaces: Element[],
  aim: Aim,
): (Point & { scrolled: boolean }) | string {
  const surface = mainOf(surfaces) ?? element;
  let point = freePoint(element, surfaces, aim);
  if (point) return { ...point, scrolled: false };
  for (const block of ALIGNMENTS) {
    scrollTo(surface, block, aim.offset);
    point = freePoint(element, surfaces, aim);
    if (point) return { ...point, scrolled: true };
  }
  const [blocked] = pointsIn(surface, aim.offset);
  const hit = blocked && elementAt(blocked.x, blocked.y);
  if (hit && isDrawnFor(hit, element)) return { ...blocked, scrolled: true };
  // A field may be a speck beside the box that is drawn for it.
  const [middle] = aim.offset ? [] : pointsIn(parentOf(element) ?? element);
  const face = middle && elementAt(middle.x, middle.y);
  if (face && surface.getBoundingClientRect().width <= 2 && isDrawnFor(face, element))
    return { ...middle, scrolled: true };
  return hit && !isInside(element, hit) ? coverOf(hit, element) : outOfReach(element, surface);
}

const mainOf = (surfaces: Element[]): Element | undefined =>
  surfaces.find(({ clientWidth }) => clientWidth > 1) ?? surfaces[0];

function pointOn(element: Element, name: string, aim: Aim = {}): Point & { scrolled: boolean } {
  const surfaces = aim.offset ? [element].filter(isRendered) : surfacesOf(element);
  const surface = mainOf(surfaces);
  if (!surface) throw notActionable(`${name} is hidden now. Take a new snapshot.`, true);
  if (aim.enabled) requireEnabled(element, name);
  requireWithin(surface, name, aim.offset);
  const found = findPoint(element, surfaces, aim);
  if (typeof found === 'string') throw notActionable(`${name} ${found}`, true);
  return found;
}

/** What would keep a click from the element, if anything. */
export function obstacleTo(element: Element): string | undefined {
  const found = findPoint(element, surfacesOf(element), {});
  return typeof found === 'string' ? found : undefined;
}

/** Call it once scrolling has been tried. It names only the ways that are open. */
function outOfReach(element: Element, surface: Element): string {
  const modal = findModal();
  if (modal && !isInside(element, modal)) return coverOf(modal, element);
  const { left, top, right, bottom } = surface.getBoundingClientRect();
  const isBeyond = left >= innerWidth || top >= innerHeight;
  const isOutside = isBeyond || right < 0 || bottom < 0;
  const size = `${Math.ceil(Math.max(right, innerWidth))} by ${Math.ceil(Math.max(bottom, innerHeight))}`;
  const way = !isOutside
    ? 'Open or hover over what holds it'
    : isBeyond && window === window.top
      ? `Use resize to make the window at least ${size} px`
      : 'Use resize for a larger window';
  const takesFocus = element.hasAttribute('tabindex') || (element as HTMLElement).tabIndex >= 0;
  const fault = isOutside
    ? 'lies outside the window, and nothing scrolls it into view'
    : 'is out of the pointer’s reach';
  return `${fault}. ${way}${takesFocus && !element.closest('[inert]') ? ', or use press_key with its ref' : ''}.`;
}

/** Whether `hit` is the face of a widget, such as a styled dropdown, that keeps its real field under it. */
export function isDrawnFor(hit: Element, element: Element): boolean {
  if (element.localName !== 'input') return false;
  const holder = [parentOf(element), parentOf(parentOf(element) ?? element)].find(
    (at) => at && isInside(hit, at),
  );
  if (!holder || holder.clientHeight > 80 || shadowOf(hit)) return false;
  return visibleControls(holder).length === 1 && getComputedStyle(hit).position !== 'fixed';
}

export function locate(target: Target, aim: Aim): Point & { scrolled: boolean } {
  return pointOn(resolve(target), called(target), aim);
}

/** Where a frame's document begins, and how large a transform or a zoom draws one of its pixels. */
export function frameGeometry(frame: Element): { corner: Point; scale: number } {
  const { x, y, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = width / (frame as HTMLElement).offsetWidth;
  const corner = {
    x: x + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: y + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
  };
  return { corner, scale };
}

export const frameGeometryAt = (nodeId: number): { corner: Point; scale: number } =>
  frameGeometry(nodeAt(nodeId) as Element);

/** Takes a point in a frame's document to this one, and checks that nothing covers the frame there. */
export function throughFrame(nodeId: number, inner: Point, name: string): Point & { scrolled: boolean } {
  const frame = nodeAt(nodeId) as HTMLElement | undefined;
  if (!frame) throw new Refusal('unknown_ref', `The frame of ${name} has gone. Take a new snapshot.`);
  const { corner, scale } = frameGeometry(frame);
  const { x, y } = frame.getBoundingClientRect();
  const offset = { x: corner.x - x + inner.x * scale, y: corner.y - y + inner.y * scale };
  return pointOn(frame, name, { offset });
}
