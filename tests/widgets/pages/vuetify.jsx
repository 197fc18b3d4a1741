import { createVuetify } from 'vuetify';
import * as components from 'vuetify/components';
import * as directives from 'vuetify/directives';
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg';
import 'vuetify/styles';
import { FIELDS, FRUITS, orders } from '../data.js';
import { show } from '../vue.js';

show(
  createVuetify({ components, directives, icons: { aliases, sets: { mdi } } }),
  {
    select: '<v-select label="Fruit" v-model="value" :items="FRUITS" />',
    long: '<v-select label="Room" v-model="value" :items="ROOMS" />',
    multi: ['<v-select label="Fruits" v-model="value" :items="FRUITS" multiple chips />', []],
    tags: ['<v-combobox label="Tags" v-model="value" multiple chips />', []],
    autocomplete: '<v-autocomplete label="City" v-model="value" :items="CITIES" />',
    date: '<v-date-input label="Due" v-model="picked" @update:model-value="report(day($event))" />',
    slider: ['<v-slider label="Volume" v-model="value" :step="1" />', 30],
    number: '<v-number-input label="Amount" v-model="value" />',
    code: ['<v-otp-input v-model="value" />', ''],
    toggle: ['<v-switch label="Alerts" v-model="value" />', false],
    menu: `<v-menu><template #activator="{ props }"><v-btn v-bind="props">Actions</v-btn></template>
      <v-list><v-list-item v-for="name in ['Rename', 'Archive']" :title="name" @click="report(name)" /></v-list></v-menu>`,
    dialog:
      '<v-btn @click="open = true">Open</v-btn><v-dialog v-model="open" width="300"><v-card title="Sure?"><v-btn @click="open = !report(true)">Confirm</v-btn></v-card></v-dialog>',
    tabs: [
      '<v-tabs v-model="value"><v-tab value="Profile">Profile</v-tab><v-tab value="Billing">Billing</v-tab></v-tabs>',
      'Profile',
    ],
    tree: '<v-treeview :items="tree" item-value="title" open-all activatable @update:activated="report($event[0])" />',
    upload: '<v-file-input label="Attach" @update:model-value="$event.text().then(report)" />',
    grid: '<v-data-table-virtual :headers="headers" :items="some" height="400" fixed-header />',
    pages: '<v-data-table :headers="headers" :items="paged" :items-per-page="50" />',
  },
  {
    picked: null,
    day: (chosen) => chosen?.toLocaleDateString('sv'),
    tree: [{ title: 'Fruit', children: FRUITS.map((title) => ({ title })) }],
    headers: FIELDS.map((title) => ({ title, key: title })),
    some: orders(240),
    paged: orders(238),
  },
);
