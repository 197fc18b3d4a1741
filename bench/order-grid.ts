import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installFromNpm } from '../testing/install.ts';
import type { SavedPage } from './pages.ts';

const AG_GRID_VERSION = '36.3.0';
const CITIES = ['Lima', 'Oslo', 'Paris', 'Rome', 'Accra', 'Hanoi', 'Quito'];
const ORDER_ID = /(?=A-\d{4})/;

const ORDERS = Array.from({ length: 240 }, (_, at) => ({
  Order: `A-${1000 + at}`,
  Customer: `Customer ${100 + (at % 37)}`,
  City: CITIES[at % CITIES.length] as string,
  Status: at % 3 ? 'paid' : 'open',
  Price: (20 + ((at * 37.13) % 400)).toFixed(2),
}));

const ROW_PIXELS = 40;
/** Twelve rows are in view, and AG Grid draws ten more on each side. */
const ROWS_IN_VIEW = 12;

export const GRID_PAGE_NAME = '_orders';

/** What a peer is told about the grid, so that it takes the longest steps that skip no row. */
export const GRID = {
  scroller: '.ag-grid-viewport',
  drawnPixels: (ROWS_IN_VIEW + 20) * ROW_PIXELS,
  /** The cell to click before paging down by keys, two screens at a time. */
  firstStop: 'A-1013',
} as const;

/** What a model might write for a peer to run: it scrolls the grid, and returns a line for each row. */
export const GRID_SCRIPT: string = `async () => {
  const pane = document.querySelector('${GRID.scroller}');
  const rows = [];
  for (let top = 0; top < pane.scrollHeight + ${GRID.drawnPixels / 2}; top += ${GRID.drawnPixels}) {
    pane.scrollTop = top;
    await new Promise(requestAnimationFrame);
    do await new Promise(requestAnimationFrame);
    while ([...pane.querySelectorAll('[role=row]')].some((row) => !row.textContent));
    for (const row of pane.querySelectorAll('[role=row]'))
      rows[row.ariaRowIndex] = [...row.querySelectorAll('[role=gridcell]')].map((cell) => cell.textContent).join();
  }
  return rows.filter(Boolean).join('\\n');
}`;

/** 240 orders in AG Grid, which keeps only the rows near the view in the page. It fits every tool's window. */
export async function gridPage(): Promise<SavedPage> {
  const home = await installFromNpm('ag-grid-community', AG_GRID_VERSION);
  const library = await readFile(join(home, 'dist/ag-grid-community.min.js'), 'utf8');
  const options = {
    columnDefs: Object.keys(ORDERS[0] ?? {}).map((field) => ({ field })),
    rowData: ORDERS,
    rowHeight: ROW_PIXELS,
    headerHeight: ROW_PIXELS,
  };
  return {
    name: GRID_PAGE_NAME,
    html: `<!doctype html><html lang="en"><title>Orders</title>
<div id="orders" style="width: 1100px; height: ${(ROWS_IN_VIEW + 1) * ROW_PIXELS + 4}px"></div>
<script>${library}</script>
<script>agGrid.createGrid(orders, ${JSON.stringify(options)});</script>`,
  };
}

/** The orders that a text lacks. An order is there if its cells follow its id, in order, before the next id. */
export function missingOrders(text: string): string[] {
  const stretches = text.split(ORDER_ID);
  return ORDERS.filter((order) => {
    const row = new RegExp(`^${Object.values(order).join('[^]*?').replaceAll('.', '\\.')}`);
    return !stretches.some((stretch) => row.test(stretch));
  }).map(({ Order }) => Order);
}
