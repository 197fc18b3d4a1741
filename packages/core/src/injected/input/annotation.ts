/** What a screenshot needs: where things are, and refs drawn onto it. The canvas is off screen, so the page does not change. */
import { controlRole } from '../aria/roles.ts';
import { pageScroller, roomOf, scrollsAlong } from '../dom/layout.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import {
  closest,
  elementAt,
  isInside,
  isRendered,
  labelsOf,
  parentOf,
  queryDeep,
  rootElement,
} from '../dom/tree.ts';
import { controlLine } from '../refs/descriptions.ts';
import { markOf, type RefRecord, recordFor } from '../refs/identity.ts';
import { listControls } from '../render/snapshot.ts';
import { frameGeometry, type Point } from './pointer.ts';
import { resolve, type Target } from './targets.ts';

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Placed {
  controls: { box: Box; mark: string; line: string }[];
  frames: { nodeId: number; box: Box; corner: Point; scale: number }[];
}

const COLOURS = ['#c2185b', '#1565c0', '#2e7d32', '#bf360c', '#6a1b9a', '#00695c'];
const TAG_HEIGHT = 14;

const rectOf = (element: Element): Box => element.getBoundingClientRect().toJSON();

/** In the window, a hit test tells. Outside it, all that can be told is that no pane cuts the element off. */
function shows(element: Element, { x, y, width, height }: Box): boolean {
  const points = [0.5, 0.1, 0.9].map((share) => ({ x: x + width * share, y: y + height * share }));
  const inWindow = points.filter((at) => at.x >= 0 && at.y >= 0 && at.x < innerWidth && at.y < innerHeight);
  const around = element.matches('input, :disabled, svg *') ? (parentOf(element) ?? element) : element;
  if (inWindow.length > 0) return inWindow.some((at) => isInside(elementAt(at.x, at.y), around));
  return !closest(parentOf(element), (pane) => {
    if (pane.matches('html, body') || getComputedStyle(pane).overflowY === 'visible') return false;
    const { left, right, top, bottom } = pane.getBoundingClientRect();
    return x >= right || y >= bottom || x + width <= left || y + height <= top;
  });
}

/** Where the document's controls and frames show, in the pixels of its window. */
export function placeControls(): Placed {
  const { controls, frames } = listControls();

  return {
    controls: controls.flatMap(({ element, record, role, label, covered }) => {
      const face = [element, ...labelsOf(element)].find(
        (one) => rectOf(one).width > 1 && rectOf(one).height > 1,
      );
      if (!face || covered || !shows(face, rectOf(face))) return [];
      const mark = markOf(record as RefRecord);
      return { box: rectOf(face), mark, line: controlLine(mark, role, { label }) };
    }),
    frames: frames
      .filter((frame) => shows(frame, rectOf(frame)))
      .map((frame) => ({ nodeId: nodeIdOf(frame), box: rectOf(frame), ...frameGeometry(frame) })),
  };
}

/** The picture, in base64, with a frame and a tag for each box. */
export async function drawTags(
  picture: string,
  type: string,
  tags: { box: Box; text: string }[],
): Promise<string> {
  const pen = await canvasOf(picture);
  const { canvas } = pen;
  pen.font = 'bold 12px sans-serif';
  pen.textBaseline = 'middle';
  const colourAt = (index: number): string => COLOURS[index % COLOURS.length] as string;
  for (const [index, { box }] of tags.entries()) {
    pen.strokeStyle = colourAt(index);
    pen.strokeRect(Math.round(box.x) + 0.5, Math.round(box.y) + 0.5, box.width - 1, box.height - 1);
  }
  const taken: Box[] = [];
  for (const [index, { box, text }] of tags.entries()) {
    const width = pen.measureText(text).width + 4;
    // Above its element a tag hides none of it, where that place is free.
    const places = [box.y - TAG_HEIGHT, box.y, box.y + box.height].flatMap((y) =>
      [box.x, box.x + box.width - width].map((x) => ({
        x: Math.max(0, Math.min(x, canvas.width - width)),
        y: Math.max(0, Math.min(y, canvas.height - TAG_HEIGHT)),
        ...{ width, height: TAG_HEIGHT },
      })),
    );
    const isFree = ({ x, y }: Box): boolean =>
      !taken.some(
        (other) => Math.abs(other.y - y) < TAG_HEIGHT && x < other.x + other.width && other.x < x + width,
      );
    const place = places.find(isFree) ?? (places[0] as Box);
    taken.push(place);
    pen.fillStyle = colourAt(index);
    pen.fillRect(place.x, place.y, width, TAG_HEIGHT);
    pen.fillStyle = 'white';
    pen.fillText(text, place.x + 2, place.y + TAG_HEIGHT / 2 + 1);
  }
  return pictureOf(canvas, { type, quality: 0.8 });
}

async function canvasOf(picture: string): Promise<OffscreenCanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(
    new Blob([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))]),
  );
  const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext(
    '2d',
  ) as OffscreenCanvasRenderingContext2D;
  pen.drawImage(bitmap, 0, 0);
  return pen;
}

async function pictureOf(canvas: OffscreenCanvas, options: ImageEncodeOptions): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob(options));
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return String(reader.result).replace(/^[^,]*,/, '');
}

const QUALITIES = [0.8, 0.5, 0.25, 0.1, 0.03];

/** The best JPEG of at most `room` characters, if there is one. It keeps its size, so that its pixels stay the page's. */
export async function compressed(picture: string, room: number): Promise<string | undefined> {
  const { canvas } = await canvasOf(picture);
  for (const quality of QUALITIES) {
    const jpeg = await pictureOf(canvas, { type: 'image/jpeg', quality });
    if (jpeg.length <= room) return jpeg;
  }
  return undefined;
}

export function boxOf(target: Target): Box {
  const element = resolve(target);
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  return rectOf(element);
}

export function pageBox(): Box {
  const { scrollWidth, scrollHeight } = pageScroller();
  return { x: scrollX, y: scrollY, width: scrollWidth, height: scrollHeight };
}

/** A part that scrolls by itself, so that a picture shows only some of it. */
export interface Pane {
  mark: string;
  area: number;
}

const MAX_PANES = 3;
/** Less than this is padding. */
const LEAST_HIDDEN = 20;

/** The largest of them in the target or the document, and the frames there. */
export function panesIn(target: Target | null): { panes: Pane[]; frames: number[] } {
  const root = target ? resolve(target) : rootElement();
  const all = [root, ...queryDeep(root, '*')];
  const areaOf = (pane: Element): number => pane.clientWidth * pane.clientHeight;
  const hidesSome = (pane: Element): boolean =>
    (['y', 'x'] as const).some(
      (axis) =>
        roomOf(pane, axis) > LEAST_HIDDEN &&
        (pane === pageScroller() ? window !== top : scrollsAlong(pane, axis)),
    );
  const panes = all
    .filter((pane) => hidesSome(pane) && isRendered(pane) && areaOf(pane) > 0)
    .sort((a, b) => areaOf(b) - areaOf(a))
    .slice(0, MAX_PANES);
  return {
    panes: panes.map((pane) => ({
      mark: markOf(recordFor(pane, controlRole(pane) ?? 'pane')),
      area: areaOf(pane),
    })),
    frames: all.filter((one) => one.matches('iframe, frame') && isRendered(one)).map(nodeIdOf),
  };
}
