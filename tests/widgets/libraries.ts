import { PATTERNS } from './patterns.ts';
import { batch, click, fill, TASKS, type Task } from './tasks.ts';

export interface Library {
  name: string;
  page: string;
  tasks: Record<string, Task>;
}

const usual = (names: string): Record<string, Task> =>
  Object.fromEntries(names.split(' ').map((name) => [name, TASKS[name] as Task]));

const draw =
  (tool: string, stroke: object): Task['call'] =>
  (refAfter) => {
    const canvas = refAfter(/graphic/);
    return batch(click(tool), {
      action: 'drag',
      source_ref: canvas,
      target_ref: canvas,
      from_x: 500,
      from_y: 200,
      ...stroke,
    }) as Record<string, unknown>;
  };

export const LIBRARIES: Library[] = [
  {
    name: 'Ant Design',
    page: 'antd',
    tasks: usual(
      'select long multi tags cascade autocomplete date calendar slider number code toggle menu submenu dialog tabs tree upload grid pages',
    ),
  },
  {
    name: 'MUI',
    page: 'mui',
    tasks: usual('select long multi tags autocomplete date slider toggle menu dialog tabs tree upload pages'),
  },
  {
    name: 'Radix',
    page: 'radix',
    tasks: usual('select long slider code toggle menu submenu menubar dialog tabs'),
  },
  {
    name: 'Headless UI',
    page: 'headless-ui',
    tasks: usual('select long multi autocomplete toggle menu dialog tabs'),
  },
  {
    name: 'React Aria',
    page: 'react-aria',
    tasks: usual(
      'select long multi autocomplete date slider number toggle menu submenu dialog tabs tree upload grid',
    ),
  },
  {
    name: 'Vuetify',
    page: 'vuetify',
    tasks: usual(
      'select long multi tags autocomplete date slider number code toggle menu dialog tabs tree upload grid pages',
    ),
  },
  {
    name: 'Element Plus',
    page: 'element-plus',
    tasks: usual(
      'select long multi tags cascade autocomplete date calendar slider number toggle menu dialog tabs tree upload grid pages',
    ),
  },
  {
    name: 'Bootstrap',
    page: 'bootstrap',
    tasks: usual('select multi autocomplete date slider toggle menu dialog tabs upload grid'),
  },
  { name: 'react-select', page: 'react-select', tasks: usual('select long multi tags autocomplete') },
  { name: 'AG Grid', page: 'ag-grid', tasks: usual('grid pages loaded edit') },
  { name: 'Handsontable', page: 'handsontable', tasks: usual('grid edit') },
  { name: 'TanStack Table', page: 'tanstack', tasks: usual('grid pages large') },
  {
    name: 'Leaflet',
    page: 'leaflet',
    tasks: {
      marker: { call: click('Depot'), state: 'Depot' },
      circle: { call: click('red circle'), state: 'circle' },
      spot: { call: click('Map', { x: 120, y: 300 }), state: [120, 300] },
      pan: {
        call: (refAfter) => ({
          action: 'drag',
          source_ref: refAfter(/\w+: Map/),
          target_ref: refAfter(/\w+: Map/),
          from_x: 500,
          from_y: 100,
          x: 300,
          y: 100,
        }),
        state: true,
      },
    },
  },
  {
    name: 'jQuery UI and Select2',
    page: 'jquery',
    tasks: {
      ...usual('select autocomplete date number'),
      select2: TASKS.select as Task,
      'select2-multi': TASKS.multi as Task,
    },
  },
  {
    name: 'Draft.js',
    page: 'draft',
    tasks: {
      editor: fill('Message', 'Hej\ndå'),
      toolbar: { call: { action: 'type', target: 'Message', text: 'Тверь' }, state: 'Тверь' },
    },
  },
  {
    name: 'xterm.js',
    page: 'xterm',
    tasks: {
      keys: {
        call: { action: 'type', target: 'Terminal input', text: 'ls -l', submit: true },
        state: 'ls -l\r',
      },
    },
  },
  {
    name: 'Excalidraw',
    page: 'excalidraw',
    tasks: {
      rectangle: { call: draw('Rectangle', { x: 700, y: 300 }), state: ['rectangle 200x100'] },
      stroke: {
        call: draw('Draw', { path: ['600,200', '600,350', '550,350'] }),
        state: ['freedraw 100x150'],
      },
      text: {
        call: (refAfter) =>
          batch(
            { action: 'click', ref: refAfter(/graphic/), x: 500, y: 200, double_click: true },
            ...[...'Hi', 'Escape'].map((key) => ({ action: 'press_key', key })),
          ) as Record<string, unknown>,
        state: ['Hi'],
      },
    },
  },
  { name: 'ARIA Authoring Practices', page: 'patterns', tasks: PATTERNS },
];
