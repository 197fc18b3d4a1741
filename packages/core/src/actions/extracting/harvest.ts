/** All rows of a table or a list over its pages, and why they may not be all. */
import { DocumentGone } from '../../browser/cdp/frame.ts';
import type { Row } from '../../injected/data/cells.ts';
import type { Extent } from '../../injected/data/extraction.ts';
import { TabwardenError } from '../../shared/result.ts';
import { cardTable } from '../../snapshot/data/card-table.ts';
import { type Table, tableOf } from '../../snapshot/data/table.ts';
import type { ActionContext } from '../action.ts';
import { LIMITS } from '../fields.ts';
import { type Budget, MAX_LOADS, PageRows, type Shortfall } from './page-rows.ts';
import { type Found, turnPage } from './pages.ts';

const SHORTFALLS: Record<Shortfall, string> = {
  time: 'Time ran out. Narrow the list with a filter, or go on from the page that is open now.',
  size: `extract stops at ${LIMITS.rows} rows or ${LIMITS.extracted} characters. Narrow the list with a filter.`,
  endless: `The list still grew after ${MAX_LOADS} loads. Call extract again for more.`,
  gap: 'Some rows or cells were not drawn, or changed, while the list scrolled past them.',
  loading: 'Some rows were still loading. Call extract again.',
};

const textOf = ({ cells }: Row): string => JSON.stringify(cells.map(({ text }) => text));

export class Harvest {
  /** Why the page may have more. */
  readonly doubts: string[] = [];
  private headers: Row[] = [];
  private readonly pages: Row[][] = [];
  private readonly footers = new Map<string, Row>();
  private readonly states = new Set<string>();
  private extent: Extent | undefined;

  constructor(
    private readonly context: ActionContext,
    private readonly budget: Budget,
  ) {}

  /** Once there are rows, whatever goes wrong leaves them to be given. */
  async run(first: Found, pages: number): Promise<void> {
    try {
      for (let [found, page] = [first, 1]; await this.takePage(found); page++) {
        if (page === pages)
          return void this.doubts.push(`There is a next page. Give more pages, and start from the first.`);
        found = await turnPage(this.context, found, this.extent as Extent, this.budget.endsAt);
      }
    } catch (error) {
      if (!(error instanceof TabwardenError) || this.context.signal.aborted || !this.pages[0]?.length)
        throw error;
      this.doubts.push(
        error instanceof DocumentGone
          ? 'The page navigated away.'
          : `It stopped after page ${this.pages.length}. ${error.message}`,
      );
    }
  }

  /** True if there is a next page to go on to. */
  private async takePage({ frame }: Found): Promise<boolean> {
    const page = new PageRows(this.context, frame, this.budget);
    const isFirst = this.pages.length === 0;
    try {
      await page.gather();
    } finally {
      this.add(page.rows);
    }
    const extent = await frame.call('endData');
    // A grid that was scrolled to its end has shown how many rows it has.
    this.extent = extent.rows < 0 && page.virtual && extent.scrolls ? { ...extent, rows: 0 } : extent;
    const state = `${extent.state} ${this.pages.at(-1)?.slice(0, 3).map(textOf)}`;
    // The last page's "next" may lead back to the first.
    if (this.states.has(state)) {
      this.pages.pop();
      return false;
    }
    this.states.add(state);
    if (isFirst && extent.hasPrevious)
      this.doubts.push('The list was not on its first page. Go back to that for the earlier rows.');
    if (page.shortfall) this.doubts.push(SHORTFALLS[page.shortfall]);
    return extent.next !== undefined && !page.shortfall;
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
    const { rows = 0, columns = 0, total = 0 } = this.extent ?? {};
    const stated = Math.max(total, rows - (isCards ? 0 : this.headers.length));
    const skips = (page: Row[]): boolean =>
      rows !== 0 &&
      page.some(
        ({ index }, at) => at > 0 && index !== undefined && index > (page[at - 1]?.index ?? index) + 1,
      );
    if (data.length < stated) this.doubts.unshift(`These are ${data.length} of ${stated} rows.`);
    else if (rows < 0) this.doubts.push('The page says that it does not know how many rows there are.');
    else if (all.length > data.length || this.pages.some(skips))
      this.doubts.push(SHORTFALLS[all.length > data.length ? 'size' : 'gap']);
    if (width < columns && !isCards) this.doubts.push(`These are ${width} of ${columns} columns.`);
    if (data.some(({ folded }) => folded))
      this.doubts.push('Some rows are collapsed. Expand them for the rows below.');
    return table;
  }
}
