/** Tells a list that draws only what is in view by the blank room that a script keeps for the rest. */

import { dependOn } from './dependencies.ts';
import { childElements, hasChildren, isText, someChild, upFrom } from './tree.ts';

const MIN_ROWS = 3;
const MAX_ROWS = 1000;
/** How far above its rows a list's pane may be. */
const MAX_LEVELS = 7;
const MIN_BLANK = 60;
/** An inline style that could place rows or keep room. Most lists have none near them, and cost no layout. */
const PLACING = /translate|matrix|(top|left) ?:|\d\dpx|\d\.\d+px/;

const DOWN = { start: 'top', end: 'bottom', size: 'height', overflow: 'overflow-y' } as const;
const ACROSS = { start: 'left', end: 'right', size: 'width', overflow: 'overflow-x' } as const;
type Axis = typeof DOWN | typeof ACROSS;

interface Span {
  start: number;
  end: number;
}

/** Rows that follow each other without a gap. `room` reaches to the nearest other content of the list. */
interface Run extends Span {
  rows: number;
  pitch: number;
  room: Span;
}

interface Windowed {
  /** What scrolls it; nothing if the page does. */
  pane: Element | undefined;
  /** How many items are drawn; nothing for running text. */
  drawn: number | undefined;
}

const inline = (element: Element | null | undefined, name: string): string =>
  element?.hasAttribute('style') ? ((element as HTMLElement).style?.getPropertyValue(name) ?? '') : '';
const pixels = (value: string): number => (value.endsWith('px') ? Number.parseFloat(value) || 0 : 0);

const hasContent = (element: Element): boolean =>
  /\S/.test(element.textContent) ||
  element.shadowRoot !== null ||
  element.matches('img, input, svg, canvas, video, iframe, :has(img, input, svg, canvas, video, iframe)');

function spanOf(measured: Element | Range, axis: Axis): Span {
  const box = measured.getBoundingClientRect();
  return { start: box[axis.start], end: box[axis.end] };
}

function viewOf(pane: Element, axis: Axis): { view: Span; content: Span } {
  const [size, scrolled, whole] =
    axis === DOWN
      ? [pane.clientHeight, pane.scrollTop, pane.scrollHeight]
      : [pane.clientWidth, pane.scrollLeft, pane.scrollWidth];
  const { start } = spanOf(pane, axis);
  return {
    view: { start, end: start + size },
    content: { start: start - scrolled, end: start - scrolled + whole },
  };
}

const sizeOf = ({ start, end }: Span): number => end - start;
const UNBOUNDED = { start: Number.NEGATIVE_INFINITY, end: Number.POSITIVE_INFINITY };

function longestRun(list: Element, axis: Axis): Run | undefined {
  const children = childElements(list)
    .map((child) => ({ ...spanOf(child, axis), filled: hasContent(child) }))
    .filter((child) => sizeOf(child) > 0);
  const sizes = children.flatMap((child) => (child.filled ? sizeOf(child) : [])).sort((a, b) => a - b);
  if (sizes.length < MIN_ROWS) return undefined;
  const usual = sizes[sizes.length >> 1] as number;
  const runs: (Span & { rows: number; lines: Set<number> })[] = [];
  // An empty child of a row's size is a blank line, and no spacer.
  const rows = children.filter((child) => child.filled || sizeOf(child) < usual * 1.5);
  for (const { start, end } of rows.sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && start - last.end < usual * 1.5) {
      Object.assign(last, { end: Math.max(last.end, end), rows: last.rows + 1 }).lines.add(start);
    } else runs.push({ start, end, rows: 1, lines: new Set([start]) });
  }
  const run = runs.reduce((best, other) => (other.rows > best.rows ? other : best));
  if (run.lines.size < MIN_ROWS) return undefined;
  const index = runs.indexOf(run);
  const room = {
    start: runs[index - 1]?.end ?? UNBOUNDED.start,
    end: runs[index + 1]?.start ?? UNBOUNDED.end,
  };
  return { ...run, room, pitch: (Math.max(...run.lines) - run.start) / (run.lines.size - 1) };
}

/** The lines of an editor that draws them as one text. */
function textRun(list: Element): Run | undefined {
  const field = list instanceof HTMLTextAreaElement;
  if (!field && !someChild(list, (child) => isText(child) && child.data.trim())) return undefined;
  if ((field ? list.value : ((list as HTMLElement).innerText ?? '')).split('\n').length < 5) return undefined;
  const range = document.createRange();
  range.selectNodeContents(list);
  const style = getComputedStyle(list);
  const pitch = pixels(style.lineHeight) || pixels(style.fontSize) * 1.2;
  return { ...spanOf(field ? list : range, DOWN), rows: 0, pitch, room: UNBOUNDED };
}

/** How much empty room lies before and after the run, inside the outermost of `holders`. */
function blankAround(run: Run, holders: Element[], pane: Element | undefined, axis: Axis): number {
  const limit = { ...run.room };
  const room = { start: run.start, end: run.end };
  for (const [level, holder] of holders.entries()) {
    for (const other of level > 0 ? childElements(holder) : []) {
      if (other === holders[level - 1]) continue;
      const { start, end } = spanOf(other, axis);
      const [before, after] = [start < run.start - run.pitch, end > run.end + run.pitch];
      if (end === start || !(before || after) || !hasContent(other)) continue;
      if (before) limit.start = Math.max(limit.start, Math.min(end, room.start));
      if (after) limit.end = Math.min(limit.end, Math.max(start, room.end));
    }
    const box = holder === pane ? viewOf(holder, axis).content : spanOf(holder, axis);
    if (sizeOf(box) === 0) continue;
    room.start = Math.max(limit.start, Math.min(room.start, box.start));
    room.end = Math.min(limit.end, Math.max(room.end, box.end));
  }
  return sizeOf(room) - sizeOf(run);
}

/** What a script has written into `style` attributes around the list, as it must to follow the scrolling. */
function scripting(
  list: Element,
  holders: Element[],
  axis: Axis,
): { placed: boolean; track: number; kept: number; paired: boolean } {
  const near = holders.slice(0, 3);
  const row = list.firstElementChild?.nextElementSibling;
  const moves = (at: Element | null | undefined): boolean =>
    /translate|matrix/.test(inline(at, 'transform')) ||
    inline(at, 'translate') !== '' ||
    (inline(at, axis.start).endsWith('px') && getComputedStyle(at as Element).position !== 'sticky');
  const sides = (at: Element, kind: string): string[] =>
    [axis.start, axis.end].map((side) => inline(at, `${kind}-${side}`));
  const paddings = near.flatMap((at) => [sides(at, 'padding'), sides(at, 'margin')]);
  const neighbours = near.flatMap((at) => [at.previousElementSibling, at.nextElementSibling]);
  const spacers = [list.firstElementChild, list.lastElementChild, ...neighbours].flatMap((at) => {
    const size = inline(at, axis.size) || inline(at?.firstElementChild, axis.size);
    return at && size.endsWith('px') && !hasContent(at) ? [{ at, size: pixels(size) }] : [];
  });
  const across = axis === DOWN ? 'left' : 'top';
  const offsets = (at: Element, kind: string): boolean =>
    inline(at, `${kind}-${axis.start}`) !== '' && inline(at, `${kind}-${across}`) === '';
  return {
    placed: [row, ...near].some(moves),
    track: Math.max(
      ...holders.map((at) => pixels(inline(at, axis.size) || inline(at, `min-${axis.size}`))),
      ...spacers.map(({ size }) => size),
    ),
    kept: [...paddings.flat().map(pixels), ...spacers.map(({ size }) => size)].reduce(
      (sum, size) => sum + size,
    ),
    paired:
      spacers.length > 1 ||
      spacers.some(({ at }) => at.matches('tr, li')) ||
      row?.hasAttribute('data-index') === true ||
      near.some((at) => offsets(at, 'padding') || offsets(at, 'margin')),
  };
}

function scrollsAlong(element: Element, axis: Axis): boolean {
  if (element === document.documentElement || element instanceof HTMLTextAreaElement) return false;
  const { view, content } = viewOf(element, axis);
  const overflow = (): string => getComputedStyle(element).getPropertyValue(axis.overflow);
  return (
    sizeOf(content) > sizeOf(view) + 8 &&
    (axis === DOWN ? /auto|scroll|hidden/ : /auto|scroll/).test(overflow())
  );
}

function windowedAlong(list: Element, chain: Element[], axis: Axis): Windowed | undefined {
  const { placed, track, kept, paired } = scripting(list, chain, axis);
  if (!placed && !paired && kept < MIN_BLANK) return undefined;
  const pane = chain.find((at) => scrollsAlong(at, axis));
  if (!pane && axis === ACROSS) return undefined;
  const run = longestRun(list, axis) ?? (axis === DOWN ? textRun(list) : undefined);
  if (!run) return undefined;
  const view = pane ? viewOf(pane, axis).view : { start: 0, end: innerHeight };
  // Such a list always draws enough to fill the view.
  const inView = pane ? Math.min(run.end, view.end) - Math.max(run.start, view.start) : sizeOf(run);
  if (inView < sizeOf(view) * 0.6) return undefined;
  const holders = chain.slice(0, pane ? chain.indexOf(pane) + 1 : 3);
  const blank = blankAround(run, holders, pane, axis);
  if (blank < Math.max(MIN_BLANK, run.pitch * 1.5)) return undefined;
  const tracked = track > sizeOf(run) + blank / 2;
  const sticks = holders.some((at) => at !== pane && getComputedStyle(at).position === 'sticky');
  const wholeRows = Math.abs(kept / run.pitch - Math.round(kept / run.pitch)) < 0.01 && blank > sizeOf(view);
  // One spacer or padding may be mere room after the content, so it takes a second sign.
  const spaced = kept > blank / 2 && (paired || wholeRows || blank > sizeOf(view) * 15);
  const moved = placed || sticks || paired;
  const found = spaced || (moved && tracked) || (placed && pane !== undefined && blank > sizeOf(view));
  return found ? { pane, drawn: run.rows || undefined } : undefined;
}

/** Nothing unless the children of `list`, or its lines, are a window onto more. */
export function windowOf(list: Element): Windowed | undefined {
  const parent = list.parentElement;
  const styled = (at: Element | null | undefined): boolean => PLACING.test(at?.getAttribute('style') ?? '');
  if (!hasChildren(list, MIN_ROWS)) {
    if (!styled(list) && !styled(parent)) return undefined;
    if (!list.matches('textarea') && !list.firstChild?.nodeValue?.includes('\n')) return undefined;
  } else {
    const last = list.lastElementChild;
    const near = [list, parent, parent?.parentElement, list.firstElementChild, last, last?.firstElementChild];
    if (![...near, list.nextElementSibling].some(styled) || hasChildren(list, MAX_ROWS + 1)) return undefined;
  }
  dependOn();
  const chain = upFrom(list, MAX_LEVELS);
  return windowedAlong(list, chain, DOWN) ?? windowedAlong(list, chain, ACROSS);
}
