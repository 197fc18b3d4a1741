/** A task for each pattern of the W3C's ARIA Authoring Practices. */
import { orders } from './data.js';
import { click, extract, fill, select, TASKS, type Task } from './tasks.ts';

const { dialog, tabs, toggle, tree, menu, menubar, submenu, multi, autocomplete, slider, number } = TASKS;
const opening: Task = { call: click('Billing'), state: true, shows: /Your address/ };

export const PATTERNS = {
  accordion: opening,
  alert: { call: click('Save'), state: 'Saved', shows: /\+ Saved/ },
  alertdialog: dialog,
  breadcrumb: tabs,
  button: toggle,
  carousel: { call: click('Next slide'), state: 2, shows: /Deserts/ },
  checkbox: toggle,
  ...{
    select: TASKS.select,
    autocomplete,
    gridpopup: autocomplete,
    calendar: fill('Choose date', '2025-03-15'),
  },
  dialog,
  disclosure: opening,
  feed: { ...extract(40), rows: orders(40).map(({ Order, City }) => ({ Order, City })) },
  grid: { call: click('Order'), state: 'ascending', shows: /sorted ascending/ },
  landmarks: { call: click('Home', { within: 'Legal' }), state: '#Legal' },
  link: tabs,
  ...{
    listbox: TASKS.select,
    multi,
    menu,
    menubar,
    submenu,
    menuradio: select('Main', 'Size > Large', 'Large'),
  },
  meter: { call: { action: 'snapshot' }, shows: /Disk.*90/ },
  radio: { call: fill('Billing', true).call, state: 'Billing' },
  slider,
  temperature: fill('Heat', 21.5),
  multithumb: { call: fill('Highest', 3333).call, state: [0, 3333] },
  ...{ spinbutton: number, spindate: fill('Due', '2025-03-15'), splitter: fill('Contents', 55) },
  ...{ toggle, table: extract(24), tabs, toolbar: tabs },
  tooltip: { call: { action: 'hover', target: 'Save' }, state: true, shows: /Keeps a draft/ },
  ...{ tree, branch: { call: click('Fruit'), state: 'Fruit' } },
  treegrid: {
    call: { action: 'press_key', target: 'Lunch Ann', key: 'ArrowRight' },
    state: true,
    shows: /Re: Lunch \| Bob \(level 2\)/,
  },
} as Record<string, Task>;
