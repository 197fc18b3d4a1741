/** Scrolls a table or a list so that each of its rows and columns is drawn once. */

import { beginAction, nextFrame, quiet } from '../activity/activity.ts';
import { CELLS } from '../aria/roles.ts';
import { pageScroller, paneOf, roomOf, viewOf } from '../dom/layout.ts';
import { closest, isInside } from '../dom/tree.ts';
import { columnOf } from '../model/tables.ts';
import { isHeaderRow, type Source } from './sources.ts';

/** Cells that stay at an edge are placed before and after all that scroll. */
const PINNED = 1e7;

export class Sweep {
  readonly down: Element;
  /** Where to scroll sideways to see every column. One place if all are always drawn. */
  stops: number[] = [];
  private readonly across: Element | undefined;
  private readonly start: [number, number];

  constructor(private readonly source: Source) {
    const rows = this.rows();
    const find = (axis: 'x' | 'y'): Element | undefined => {
      const panes = [rows[0], rows[rows.length >> 1], rows.at(-1)].map((row) =>
        paneOf(row ?? source.root, axis, axis === 'y'),
      );
      return panes.find((pane) => pane && isInside(pane, source.root)) ?? panes[1];
    };
    this.down = find('y') ?? pageScroller();
    this.across = source.kind === 'grid' ? find('x') : undefined;
    this.start = [this.across?.scrollLeft ?? 0, this.down.scrollTop];
  }

  rows(): Element[] {
    const { kind, items } = this.source;
    return kind === 'grid' ? items().filter((row) => !isHeaderRow(row)) : items();
  }

  /** Returns whether anything moved. */
  async moveTo(left: number | undefined, top: number | undefined): Promise<boolean> {
    const { across, down } = this;
    const position = (): string => `${across?.scrollLeft} ${down.scrollTop}`;
    const before = position();
    beginAction();
    across?.scrollTo({ left, behavior: 'instant' });
    down.scrollTo({ top, behavior: 'instant' });
    if (position() === before) return false;
    await nextFrame();
    await quiet({ timerMs: 20, boundMs: 500 });
    return true;
  }

  /** Goes to the top left, and finds out whether columns come and go. */
  async begin(): Promise<void> {
    const { across, down } = this;
    if (down !== pageScroller()) down.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    await this.moveTo(0, 0);
    const room = across ? roomOf(across, 'x') : 0;
    const words = (): string =>
      this.rows()
        .slice(0, 3)
        .map(({ textContent }) => textContent)
        .join();
    const atLeft = words();
    if (!across || !(await this.moveTo(room, undefined))) return;
    // How many more are drawn beside the view may depend on which way it last moved.
    const isInView = (cell: Element): boolean => {
      const [{ left, right }, view] = [cell.getBoundingClientRect(), viewOf(across)];
      return right > view.left + 4 && left < view.right - 4;
    };
    const seen: { left: number; columns: number[] }[] = [];
    for (
      let left = words() === atLeft ? -1 : 0;
      left >= 0;
      left = left < room ? Math.min(room, left + across.clientWidth / 4) : -1
    ) {
      await this.moveTo(left, undefined);
      const [first, ...others] = this.rows();
      const pieces = [
        first,
        ...others.filter((row) => row.ariaRowIndex && row.ariaRowIndex === first?.ariaRowIndex),
      ];
      seen.push({
        left,
        columns: pieces
          .flatMap((row) => [...(row?.querySelectorAll(CELLS) ?? [])])
          .filter(isInView)
          .map((cell) => this.placeOf(cell)),
      });
    }
    const covered = new Set<number>();
    for (const [at, { left, columns }] of seen.entries()) {
      const next = seen[at + 1]?.columns ?? [];
      if (columns.every((column) => covered.has(column) || next.includes(column))) continue;
      this.stops.push(left);
      for (const column of columns) covered.add(column);
    }
    await this.moveTo(this.stops[0] ?? 0, undefined);
  }

  /** A number that is the same for a column wherever the grid is scrolled to, and grows to the right. */
  placeOf(cell: Element): number {
    const stated = columnOf(cell);
    if (stated || !this.across) return stated;
    const [{ left }, view] = [cell.getBoundingClientRect(), viewOf(this.across)];
    const sticks =
      getComputedStyle(cell).position === 'sticky' &&
      getComputedStyle(cell).left + getComputedStyle(cell).right !== 'autoauto';
    const shift = sticks ? Math.sign(left - view.left - view.width / 2) * PINNED : this.across.scrollLeft;
    return Math.round((left - view.left + shift) / 4);
  }

  /** How far down the rows in view reach without a gap, and where the last of them begins. */
  private run(): { last: number; end: number } {
    const view = viewOf(this.down);
    const boxes = this.rows()
      .filter((row) => isInside(row, this.down) && !closest(row, (at) => at.matches('tfoot')))
      .map((row) => row.getBoundingClientRect())
      .filter(({ bottom }) => bottom > view.top)
      .sort((a, b) => a.top - b.top);
    const gap = boxes.findIndex(
      (box, at) => at > 0 && box.top - (boxes[at - 1] as DOMRect).bottom > view.height,
    );
    const run = gap < 0 ? boxes : boxes.slice(0, gap);
    const last = run.at(-3) ?? run[0];
    return { last: (last?.top ?? view.top) - view.top, end: (run.at(-1)?.bottom ?? view.top) - view.top };
  }

  /** Whether the rows reach the bottom of the view. At the end of a list they need not. */
  fillsView(): boolean {
    return this.run().end >= this.down.clientHeight - 30;
  }

  /** Scrolls on so that a few of the rows that are drawn stay so. False at the end of the rows. */
  async onward(): Promise<boolean> {
    const { last, end } = this.run();
    const { scrollTop, clientHeight } = this.down;
    return end > 0 && this.moveTo(undefined, scrollTop + Math.max(last, clientHeight / 2));
  }

  async back(): Promise<void> {
    await this.moveTo(undefined, this.down.scrollTop - this.down.clientHeight / 2);
  }

  async restore(): Promise<void> {
    await this.moveTo(...this.start);
  }
}
