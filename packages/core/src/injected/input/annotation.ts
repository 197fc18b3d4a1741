/** Draws refs onto a screenshot. The canvas is off screen, so the page does not change. */

import { labelsOf } from '../dom/labels.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { closest, elementAt, isInside, parentOf } from '../dom/tree.ts';
import { controlLine } from '../refs/controls.ts';
import { markOf, type RefRecord } from '../refs/identity.ts';
import { listControls } from '../render/snapshot.ts';
import { canvasOf, pictureOf } from './canvas.ts';
import { frameGeometry, type Point } from './pointer.ts';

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
  const boxOf = (element: Element): Box => element.getBoundingClientRect().toJSON();
  return {
    controls: controls.flatMap(({ element, record, role, label, covered }) => {
      const face = [element, ...labelsOf(element)].find(
        (one) => boxOf(one).width > 1 && boxOf(one).height > 1,
      );
      if (!face || covered || !shows(face, boxOf(face))) return [];
      const mark = markOf(record as RefRecord);
      return { box: boxOf(face), mark, line: controlLine(mark, role, { label }) };
    }),
    frames: frames
      .filter((frame) => shows(frame, boxOf(frame)))
      .map((frame) => ({ nodeId: nodeIdOf(frame), box: boxOf(frame), ...frameGeometry(frame) })),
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
