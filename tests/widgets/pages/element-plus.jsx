import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import { CITIES, FIELDS, FRUITS, ROOMS } from '../data.js';
import { show } from '../vue.js';

const field = (label, control) =>
  `<el-form style="width:400px"><el-form-item label="${label}">${control}</el-form-item></el-form>`;
const fruits = '<el-option v-for="name in FRUITS" :value="name" :label="name" />';
const options = (all) => all.map((value) => ({ value, label: value }));

show(
  ElementPlus,
  {
    select: field('Fruit', `<el-select v-model="value">${fruits}</el-select>`),
    long: field('Room', '<el-select-v2 v-model="value" :options="rooms" />'),
    multi: [field('Fruits', `<el-select v-model="value" multiple>${fruits}</el-select>`), []],
    tags: [field('Tags', '<el-input-tag v-model="value" />'), []],
    cascade: field('Place', '<el-cascader v-model="value" :options="places" :props="{ emitPath: false }" />'),
    autocomplete: field(
      'City',
      '<el-autocomplete v-model="open" :fetch-suggestions="suggest" :trigger-on-focus="false" @select="report($event.value)" />',
    ),
    date: field('Due', '<el-date-picker v-model="value" value-format="YYYY-MM-DD" />'),
    calendar: field('Due', '<el-date-picker v-model="value" value-format="YYYY-MM-DD" :editable="false" />'),
    slider: ['<el-slider v-model="value" aria-label="Volume" />', 30],
    number: field('Amount', '<el-input-number v-model="value" />'),
    toggle: [field('Alerts', '<el-switch v-model="value" />'), false],
    menu: `<el-dropdown @command="report"><el-button>Actions</el-button><template #dropdown><el-dropdown-menu>
      <el-dropdown-item command="Rename">Rename</el-dropdown-item><el-dropdown-item command="Archive">Archive</el-dropdown-item></el-dropdown-menu></template></el-dropdown>`,
    dialog:
      '<el-button @click="open = true">Open</el-button><el-dialog v-model="open" title="Sure?"><el-button @click="open = !report(true)">Confirm</el-button></el-dialog>',
    tabs: [
      '<el-tabs v-model="value"><el-tab-pane label="Profile" name="Profile" /><el-tab-pane label="Billing" name="Billing" /></el-tabs>',
      'Profile',
    ],
    tree: '<el-tree :data="tree" default-expand-all @node-click="report($event.label)" />',
    upload:
      '<el-upload :auto-upload="false" :on-change="(file) => file.raw.text().then(report)"><el-button>Attach</el-button></el-upload>',
    grid: '<el-table-v2 :columns="columns" :data="orders(240)" :width="800" :height="400" fixed />',
    pages: [
      `<el-table :data="orders(238).slice(value * 50 - 50, value * 50)" height="400"><el-table-column v-for="name in FIELDS" :prop="name" :label="name" /></el-table>
      <el-pagination v-model:current-page="value" :page-size="50" :total="238" />`,
      1,
    ],
  },
  {
    rooms: options(ROOMS),
    places: [{ value: 'Norway', label: 'Norway', children: options(CITIES) }],
    tree: [{ label: 'Fruit', children: options(FRUITS) }],
    columns: FIELDS.map((title) => ({ key: title, dataKey: title, title, width: 150 })),
    suggest: (text, give) => give(options(CITIES.filter((city) => city.startsWith(text)))),
  },
);
