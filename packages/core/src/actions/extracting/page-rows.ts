/** Gathers all rows of one page of a table or a list, scrolling as far as that takes. */
import type { Frame } from '../../browser/cdp/frame.ts';
import type { Row } from '../../injected/data/cells.ts';
import type { View } from '../../injected/data/extraction.ts';
import { BLANK_ROWS_MS, FIRST_ROWS_MS, POLL_MS } from '../../shared/time-limits.ts';
import { sleep, until } from '../../shared/waiting.ts';
import type { ActionContext } from '../action.ts';

/** What is left for the rows still to come. */
export interface Budget {
  rows: number;
  characters: number;
  endsAt: number;
}

/** How often a list may grow at its end. A feed would do so for ever. */
export const MAX_LOADS = 20;
const MAX_STEPS_BACK = 4;
/** A list that keeps moving and draws nothing new has lost its place. */
const MAX_IDLE_STEPS = 10;

export type Shortfall = 'time' | 'size' | 'endless' | 'gap' | 'loading';

const sizeOf = (row: Row | undefined): number =>
  row?.cells.reduce((sum, { text, links = [] }) => sum + text.length + links.join().length + 1, 0) ?? 0;

/** Whether a row of several cells lacks one that another row has. */
function hasHoles(rows: Row[]): boolean {
  const widths = rows
    .filter(
      ({ kind, cells }) =>
        kind === 'data' && cells.length > 1 && cells.every(({ across, down }) => !across && !down),
    )
    .map(({ cells }) => cells.length);
  const spans = rows.some(({ kind, cells }) => kind === 'data' && cells.some(({ down }) => down));
  return !spans && widths.some((width) => width !== widths[0]);
}

export class PageRows {
  shortfall: Shortfall | undefined;
  private readonly byKey = new Map<number, Row>();
  /** It draws only the rows near the view. */
  virtual = false;
  private stops = 1;
  private leftwards = false;
  private count = 0;

  constructor(
    private readonly context: ActionContext,
    private readonly frame: Frame,
    private readonly budget: Budget,
  ) {}

  /** The header's rows, then the others in the order seen. */
  get rows(): Row[] {
    const all = [...this.byKey.values()];
    const [headers, others] = [all.filter(({ key }) => key < 0), all.filter(({ key }) => key >= 0)];
    if (this.virtual && others.every(({ index }) => index !== undefined))
      others.sort((a, b) => (a.index as number) - (b.index as number));
    return [...headers, ...others];
  }

  async gather(): Promise<void> {
    const { frame } = this;
    if ((await frame.call('glanceAtData')) === undefined) await this.awaitRows();
    this.stops = await frame.call('beginData');
    await this.readLine();
    for (let [loads, idle] = [0, 0]; !this.isSpent(); ) {
      const before = this.count;
      const moved = await frame.call('moveData', 'onward');
      let view = await this.readLine();
      if (!view.fillsView || !moved || this.count === before)
        view = (await this.afterWaiting(!moved && this.count === before)) ?? view;
      for (
        let back = 0;
        !view.joins && view.rows.some(({ key }) => key >= 0) && !this.followsOn(view);
        back++
      ) {
        if (back === MAX_STEPS_BACK) this.shortfall ??= 'gap';
        if (back === MAX_STEPS_BACK || this.isSpent()) break;
        await frame.call('moveData', 'back');
        view = await this.readLine();
      }
      idle = this.count === before ? idle + 1 : 0;
      if (idle > MAX_IDLE_STEPS && this.virtual) this.shortfall ??= 'gap';
      if (idle > (moved ? MAX_IDLE_STEPS : 0)) break;
      if (this.count > before && !this.virtual && ++loads >= MAX_LOADS) this.shortfall = 'endless';
      if (this.shortfall === 'endless') break;
    }
    if (this.rows.some(({ loading }) => loading)) this.shortfall ??= 'loading';
    if (this.stops > 1 && hasHoles(this.rows)) this.shortfall ??= 'gap';
  }

  /** A list that has only just been asked for shows blank rows, or none. */
  private async awaitRows(): Promise<void> {
    const hasRows = async (): Promise<boolean> => (await this.frame.call('glanceAtData')) !== undefined;
    await until(hasRows, Math.min(FIRST_ROWS_MS, this.budget.endsAt - Date.now()), this.context.signal);
  }

  /** Rows that state their places need not overlap those read before. */
  private followsOn({ rows }: View): boolean {
    return rows.every(({ key, index }) => key < 0 || index !== undefined);
  }

  private isSpent(): boolean {
    const { budget } = this;
    if (budget.rows < 0 || budget.characters < 0) this.shortfall = 'size';
    else if (Date.now() > budget.endsAt) this.shortfall = 'time';
    return this.shortfall === 'size' || this.shortfall === 'time';
  }

  /** Waits for what the scrolling has set off, and reads again. At the end, a list may take its time to grow. */
  private async afterWaiting(atEnd: boolean): Promise<View | undefined> {
    if (this.isSpent()) return undefined;
    await this.settle(atEnd ? 1500 : 600);
    return this.readLine();
  }

  private async settle(timerMs: number): Promise<void> {
    const { tab, tabs, settings, signal } = this.context;
    const left = (): number =>
      Math.max(0, Math.min(this.budget.endsAt - Date.now(), settings.elementTimeout * 1000));
    await this.frame.call('quiet', { timerMs, boundMs: Math.min(left(), timerMs * 2), frame: true });
    if (!tab.traffic.busy) return;
    await tabs.watcher.until(() => !tab.traffic.busy, left(), signal);
    await this.frame.call('quiet', { timerMs: 100, boundMs: Math.min(left(), 500), frame: true });
  }

  /** Reads what is drawn at this height, from the side that it stands at to the other. */
  private async readLine(): Promise<View> {
    let first: View | undefined;
    for (let stop = 0; stop < this.stops; stop++) {
      if (this.stops > 1) await this.frame.call('moveData', this.leftwards ? this.stops - 1 - stop : stop);
      const view = await this.readLoaded();
      first ??= view;
    }
    this.leftwards = !this.leftwards;
    return first as View;
  }

  private async readLoaded(): Promise<View> {
    const { tab, settings, signal } = this.context;
    const giveUpAt = Date.now() + settings.elementTimeout * 1000;
    let first = await this.read();
    if (first.rows.some(({ key, cells }) => key >= 0 && cells.every(({ text }) => !text))) {
      await this.settle(BLANK_ROWS_MS);
      first = { ...(await this.read()), joins: first.joins };
    }
    const waits = ({ rows }: View): boolean =>
      rows.some(({ loading, cells }) => loading || (tab.traffic.busy && cells.every(({ text }) => !text)));
    for (let view = first; waits(view) && !this.shortfall && !this.isSpent(); view = await this.read()) {
      if (Date.now() > giveUpAt) this.shortfall = 'loading';
      await sleep(POLL_MS, signal);
    }
    return first;
  }

  private async read(): Promise<View> {
    let view = await this.frame.call('readData', null, this.stops > 1);
    const { joins } = view;
    for (;;) {
      this.virtual = view.virtual;
      for (const row of view.rows) this.keep(row);
      if (!view.rest || this.isSpent()) return { ...view, joins: joins || view.joins };
      view = await this.frame.call('readData', view.rest, false);
    }
  }

  private keep(row: Row): void {
    const old = this.byKey.get(row.key);
    const others =
      this.stops > 1 && !old?.loading
        ? old?.cells.filter(({ column }) => !row.cells.some((cell) => cell.column === column && cell.text))
        : undefined;
    const kept =
      row.loading && old
        ? old
        : {
            ...row,
            cells: [
              ...row.cells.filter(({ column }) => !others?.some((cell) => cell.column === column)),
              ...(others ?? []),
            ],
          };
    // Two rows were taken for one, or the list has changed under the reading.
    const [was, now] = [old?.cells[0]?.text, row.cells[0]?.text];
    if (this.stops === 1 && row.key >= 0 && was && now && was !== now && !old?.loading && !row.loading)
      this.shortfall ??= 'gap';
    this.byKey.set(row.key, kept);
    this.budget.characters -= sizeOf(kept) - sizeOf(old);
    if (old || row.key < 0) return;
    this.count++;
    this.budget.rows--;
  }
}
