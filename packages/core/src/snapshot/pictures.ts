/** What ties a screenshot to its page: the refs that are drawn on it, and the way back from its pixels. */
import type { Frame } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Box, Pane, Placed } from '../injected/input/annotation.ts';
import type { Point } from '../injected/input/pointer.ts';
import type { Target } from '../injected/input/targets.ts';
import { invalid, TabwardenError } from '../shared/result.ts';
import { enter } from './text.ts';

/** A screenshot, as the part of a document that it shows. */
export interface Picture {
  document: number;
  area: Box;
}

/** What lies at a point of the window. */
export interface Pointed {
  point: Point;
  element: Element;
  mark: string;
  line: string;
}

/** Has each document note how it stands. Returns how far the page is scrolled. */
export async function noteView(tab: Tab, frame: Frame = tab.main): Promise<Point> {
  const { page, frames } = await frame.call('noteView');
  await Promise.all(frames.map((nodeId) => enter(tab, frame, nodeId, (child) => noteView(tab, child))));
  return page;
}

/** What scrolls by itself in the target or the document, through all frames. The largest comes first. */
export async function panesIn(tab: Tab, frame: Frame, target: Target | null = null): Promise<Pane[]> {
  const { panes, frames } = await frame.call('panesIn', target);
  const framed = await Promise.all(
    frames.map((nodeId) => enter(tab, frame, nodeId, (child) => panesIn(tab, child))),
  );
  return [panes, ...framed.filter((inner) => typeof inner !== 'string')]
    .flat()
    .sort((a, b) => b.area - a.area);
}

function overlap(a: Box, b: Box): Box | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return right > x && bottom > y ? { x, y, width: right - x, height: bottom - y } : undefined;
}

/** The controls of all frames that show in `area`. Both are in the pixels of the frame's window. */
export async function controlsIn(tab: Tab, area: Box, frame: Frame = tab.main): Promise<Placed['controls']> {
  const { controls, frames } = await frame.call('placeControls');
  const framed = frames.map(async ({ nodeId, box, corner, scale }) => {
    const shown = overlap(box, area);
    if (!shown) return [];
    const scaled = ({ x, y, width, height }: Box, by: number): Box => ({
      x: x * by,
      y: y * by,
      width: width * by,
      height: height * by,
    });
    const moved = (one: Box, by: number): Box => ({
      ...one,
      x: one.x + corner.x * by,
      y: one.y + corner.y * by,
    });
    const inner = await enter(tab, frame, nodeId, (child) =>
      controlsIn(tab, scaled(moved(shown, -1), 1 / scale), child),
    );
    return typeof inner === 'string'
      ? []
      : inner.map((control) => ({ ...control, box: moved(scaled(control.box, scale), 1) }));
  });
  const own = controls.flatMap((control) => {
    const box = overlap(control.box, area);
    return box ? { ...control, box } : [];
  });
  return [...own, ...(await Promise.all(framed)).flat()];
}

/** Follows a point of the window down through the frames. */
export async function pointedAt(tab: Tab, point: Point, asPictured: boolean): Promise<Pointed> {
  let [frame, inner] = [tab.main, point];
  for (;;) {
    const hit = await frame.call('hitAt', inner, asPictured);
    if ('record' in hit)
      return { point, element: { frame, target: { record: hit.record, ref: hit.mark } }, ...hit };
    const child = await enter(tab, frame, hit.frame, async (entered) => entered);
    if (typeof child === 'string')
      throw new TabwardenError(
        'not_actionable',
        'The frame at that point has not loaded, so nothing was done.',
      );
    [frame, inner] = [child, hit.inner];
  }
}

/** What lies at a pixel of the last screenshot, if the page still stands as it did. */
export async function pointedIn(tab: Tab, picture: Picture | undefined, { x, y }: Point): Promise<Pointed> {
  if (picture?.document !== tab.main.number) {
    const why = picture
      ? 'The last screenshot shows another page'
      : 'There is no screenshot for x and y to refer to';
    throw new TabwardenError(
      'stale_screenshot',
      `${why}, so nothing was done. Take a screenshot, or add a ref.`,
    );
  }
  const { area } = picture;
  if (x >= area.width || y >= area.height)
    throw invalid(
      `x and y must lie inside the last screenshot, which is ${Math.round(area.width)} by ${Math.round(area.height)} px.`,
    );
  const point = await tab.main.call('bringIntoWindow', { x: area.x + x, y: area.y + y });
  await tab.main.call('nextFrame');
  return pointedAt(tab, point, true);
}
