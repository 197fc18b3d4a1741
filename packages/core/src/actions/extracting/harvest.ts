/** All rows of a table or a list over its pages, and why they may not be all. */
import { DocumentGone } from '../../browser/cdp/frame.ts';
import type { Row } from '../../injected/data/cells.ts';
import type { Extent } from '../../injected/data/extraction.ts';
import type { Candidate } from '../../injected/data/pager.ts';
import { TabwardenError } from '../../shared/result.ts';
import { cardTable, type Table, tableOf } from '../../snapshot/data/table.ts';
import type { ActionContext } from '../action.ts';
import { LIMITS } from '../fields.ts';
import { FailedWrite, type Way } from './next.ts';
import { type Budget, MAX_LOADS, PageRows, type Shortfall } from './page-rows.ts';
import { type Found, turnPage } from './pages.ts';

const SHORTFALLS: Record<Shortfall, string> = {
  time: 'Time ran out. Narrow the list with a filter, or go on from the page that is open now.',
  size: `extract stops at ${LIMITS.rows} rows or ${LIMITS.extracted} characters. Narrow the list with a filter.`,
  endless: `The list still grew after ${MAX_LOADS} loads. Call extract again for more.`,
  gap: 'Some rows or cells were not drawn, or changed, while the list scrolled past them.',
  loading: 'Some rows were still loading. Call extract again.',
};

const MAX_LISTED = 6;
const NOT_FIRST = 'The list was not on its first page. Go back to that for the earlier rows.';

const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);
const textOf = ({ cells }: Row): string => JSON.stringify(cells.map(({ text }) => text));

export class Harvest {
  /** Why the page may have more. */
  readonly doubts: string[] = [];
  private headers: Row[] = [];
  private readonly pages: Row[][] = [];
  private readonly footers = new Map<string, Row>();
  private readonly states = new Set<string>();
  private extent: Extent | undefined;
  /** What may lead to more rows. A stated total that was reached outweighs it. */
  private mayGoOn: string | undefined;
  private total = 0;
  /** The total is known to count rows, so reaching it proves that there are no more. */
  private countsRows = false;

  constructor(
    private readonly context: ActionContext,
    private readonly budget: Budget,
  ) {}

  /** Once there are rows, whatever goes wrong but a write leaves them to be given. */
  async run(first: Found, pages: number, way: Way): Promise<void> {
    let turns = 0;
    try {
      for (let found = first; ; turns++) {
        const [earlier, kept] = [this.extent, this.pages.length];
        if (!(await this.takePage(found))) return;
        const extent = this.extent as Extent;
        const grew = this.pages.length === kept;
        if (earlier && !grew) this.compare(earlier, extent, turns === 1);
        const next = this.hasTotal() ? undefined : await way.find(found.frame, extent);
        if (!next) return this.noteUntried(extent, earlier, grew);
        if (turns + 1 === pages) {
          this.mayGoOn = `There is a next page, by ${next.line}. Give more pages, and start from the first.`;
          return;
        }
        const before = { ...found, state: extent.state, count: this.pages.at(-1)?.length ?? 0 };
        if (await next.frame.call('leaveField')) await this.context.settle();
        found = await way.run(next, (check) =>
          turnPage(this.context, before, next, this.budget.endsAt, check),
        );
      }
    } catch (error) {
      if (!(error instanceof TabwardenError) || this.context.signal.aborted || !this.pages[0]?.length)
        throw error;
      const stopped = `It stopped after page ${turns + 1}. ${error.message}`;
      if (error instanceof FailedWrite) throw new TabwardenError(error.code, stopped);
      this.doubts.push(error instanceof DocumentGone ? 'The page navigated away.' : stopped);
    }
  }

  private hasTotal(): boolean {
    return this.countsRows && this.pages.reduce((sum, page) => sum + page.length, 0) === this.total;
  }

  /** Tells by the numbers of two pages whether any lie between them, or before them. */
  private compare(earlier: Extent, { page, state }: Extent, isSecond: boolean): void {
    if (page !== undefined && earlier.page !== undefined && page !== earlier.page + 1)
      this.doubts.push(`Page ${page} came after page ${earlier.page}.`);
    const [old, now] = [numbersIn(earlier.state), numbersIn(state)];
    const counted = old.length === now.length ? old.filter((number, at) => now[at] === number + 1) : [];
    const isKnown = earlier.page !== undefined || earlier.total !== undefined;
    if (isSecond && !isKnown && counted.length > 0 && counted.every((number) => number > 1))
      this.doubts.push(NOT_FIRST);
  }

  /** Before a pager was followed, any control near the list may be one. After that, only one that seems to go on. */
  private noteUntried({ candidates }: Extent, earlier: Extent | undefined, grew: boolean): void {
    const isNew = ({ label }: Candidate): boolean => !earlier?.candidates.some((old) => old.label === label);
    const untried = candidates.filter((one) => !earlier || one.onward || (grew && isNew(one)));
    const lines = untried.slice(0, MAX_LISTED).map(({ line }) => line);
    const more = untried.length > lines.length ? ', and others' : '';
    if (lines.length > 0)
      this.mayGoOn = `There may be more rows. If one of these leads to them, give it as next: ${lines.join(', ')}${more}.`;
  }

  /** False if there is no use in going on. */
  private async takePage({ frame }: Found): Promise<boolean> {
    const page = new PageRows(this.context, frame, this.budget);
    const isFirst = this.pages.length === 0;
    try {
      await page.gather();
    } finally {
      this.add(page.rows);
    }
    const extent = await frame.call('endData', this.pages.at(-1)?.length ?? 0);
    // A grid that was scrolled to its end has shown how many rows it has.
    this.extent = extent.rows < 0 && page.virtual && extent.scrolls ? { ...extent, rows: 0 } : extent;
    const showsAll = this.pages.length === 1;
    this.countsRows ||=
      extent.total !== undefined || (showsAll && !isFirst && extent.hintedTotal === this.total);
    this.total = extent.total ?? (showsAll ? extent.hintedTotal : undefined) ?? this.total;
    const rows = this.pages.at(-1) ?? [];
    const state = `${extent.state} ${rows.length} ${rows.slice(0, 3).map(textOf)}`;
    // The last page's "next" may lead back to the first.
    if (this.states.has(state)) {
      this.pages.pop();
      if (state !== [...this.states][0]) this.mayGoOn = 'The pager led to rows that were read before.';
      return false;
    }
    this.states.add(state);
    if (isFirst && extent.hasPrevious) this.doubts.push(NOT_FIRST);
    if (page.shortfall) this.doubts.push(SHORTFALLS[page.shortfall]);
    return !page.shortfall;
  }

  private add(rows: Row[]): void {
    const headers = rows.filter(({ kind }) => kind === 'header');
    if (this.headers.length === 0) this.headers = headers;
    const repeats = new Set(headers.map(textOf));
    for (const footer of rows.filter(({ kind }) => kind === 'footer'))
      this.footers.set(textOf(footer), footer);
    const isBlank = ({ cells, index }: Row): boolean =>
      index === undefined && cells.every(({ text, links }) => !text && !links);
    const data = rows.filter(
      (row) => row.kind === 'data' && !row.loading && !isBlank(row) && !repeats.has(textOf(row)),
    );
    // "Load more" keeps the rows that were there.
    const last = this.pages.at(-1);
    if (last && data.length > last.length && last.every((row, at) => textOf(row) === textOf(data[at] as Row)))
      this.budget.rows += this.pages.pop()?.length ?? 0;
    this.pages.push(data);
  }

  /** Also compares what was got with what the page says that it has. */
  finish(): Table {
    const all = [...this.pages.flat(), ...this.footers.values()];
    const data = all.slice(0, LIMITS.rows);
    const isCards = data.some(({ cells }) => cells[0]?.slot);
    const { width, ...table } = isCards ? { ...cardTable(data), width: 0 } : tableOf(this.headers, data);
    const { rows = 0, columns = 0 } = this.extent ?? {};
    const stated = Math.max(this.total, rows - (isCards ? 0 : this.headers.length));
    const skips = (page: Row[]): boolean =>
      rows !== 0 &&
      page.some(
        ({ index }, at) => at > 0 && index !== undefined && index > (page[at - 1]?.index ?? index) + 1,
      );
    if (data.length < stated) this.doubts.unshift(`These are ${data.length} of ${stated} rows.`);
    else if (rows < 0) this.doubts.push('The page says that it does not know how many rows there are.');
    else if (all.length > data.length || this.pages.some(skips))
      this.doubts.push(SHORTFALLS[all.length > data.length ? 'size' : 'gap']);
    // A grid may state the rows of one page as its count, so only one without a known pager is taken at its word.
    const isCounted =
      rows > 0 &&
      data.length === stated &&
      !this.extent?.next &&
      !this.extent?.candidates.some(({ onward }) => onward);
    if (this.mayGoOn && !this.hasTotal() && !isCounted) this.doubts.push(this.mayGoOn);
    if (width < columns && !isCards) this.doubts.push(`These are ${width} of ${columns} columns.`);
    if (data.some(({ folded }) => folded))
      this.doubts.push('Some rows are collapsed. Expand them for the rows below.');
    return table;
  }
}
