/** One thing that a person would do, as one call, and what the library's own state must then be. */
import { FIELDS, orders } from './data.js';

export interface Task {
  /** A function gets the page's snapshot, and takes a ref from it. */
  call: Record<string, unknown> | ((refAfter: (line: RegExp) => string) => Record<string, unknown>);
  state?: unknown;
  /** What the result's text must show. */
  shows?: RegExp;
  /** For `extract`: the rows that it must give. */
  rows?: Record<string, string>[];
}

export const UPLOADED = 'The bytes of the file';

export const batch = (...steps: object[]): Task['call'] => ({ action: 'batch', steps });
export const click = (target: string, more: object = {}): Record<string, unknown> => ({
  action: 'click',
  target,
  ...more,
});
export const select = (target: string, text: string, state: unknown = text): Task => ({
  call: { action: 'select', target, text },
  state,
});
const several = (target: string, values: string[]): Task => ({
  call: { action: 'select', target, values },
  state: values,
});
export const fill = (target: string, state: unknown): Task => ({
  call: { action: 'fill', target, text: String(state) },
  state,
});
export const extract = (count: number, pages = 1): Task => ({
  call: { action: 'extract', pages, filename: 'rows.json' },
  rows: orders(count),
});

/** The tasks that are the same for every library. */
export const TASKS: Record<string, Task> = {
  select: select('Fruit', 'Plum'),
  long: select('Room', 'Room 250'),
  multi: several('Fruits', ['Pear', 'Plum']),
  tags: several('Tags', ['red', 'dark blue']),
  cascade: select('Place', 'Norway > Oslo', 'Oslo'),
  autocomplete: select('City', 'Oslo'),
  date: fill('Due', '2025-03-15'),
  calendar: fill('Due', '2025-03-15'),
  slider: fill('Volume', 72),
  number: fill('Amount', 7),
  code: {
    call: (refAfter) => ({ action: 'type', ref: refAfter(/textbox/), text: '493027' }),
    state: '493027',
  },
  toggle: fill('Alerts', true),
  menu: select('Actions', 'Archive'),
  submenu: select('Actions', 'Share > Email', 'Email'),
  menubar: select('Main', 'Email'),
  dialog: { call: batch(click('Open'), click('Confirm')), state: true },
  tabs: { call: click('Billing'), state: 'Billing' },
  tree: { call: click('Pear'), state: 'Pear' },
  upload: { call: { action: 'upload_file', target: 'Attach', paths: ['note.txt'] }, state: UPLOADED },
  grid: extract(240),
  pages: extract(238, 5),
  loaded: extract(240),
  large: extract(10_000),
  edit: {
    call: batch(
      click('Customer 3', { role: 'cell', within: 'A-1003', double_click: true }),
      ...['Control+a', 'Z', 'Enter'].map((key) => ({ action: 'press_key', key })),
    ),
    state: `A-1003 ${FIELDS[1]} Z`,
  },
};
