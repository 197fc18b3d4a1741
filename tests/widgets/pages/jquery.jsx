import 'jquery-ui/dist/themes/base/jquery-ui.css';
import 'select2/dist/css/select2.css';
import $ from 'jquery';
import select2 from 'select2';
import { CITIES, FRUITS, report, root, widget } from '../data.js';

const field = (label, control) => `<label for=field>${label}</label> ${control}`;
const options = FRUITS.map((name) => `<option>${name}</option>`).join('');
const list = (label, more = '') =>
  field(label, `<select id=field style="width:300px" ${more}>${options}</select>`);
const reportValue = () => report($('#field').val());

const [html, start] = {
  select2: [list('Fruit'), (own) => own.select2().on('change', reportValue)],
  'select2-multi': [list('Fruits', 'multiple'), (own) => own.select2().on('change', reportValue)],
  select: [list('Fruit'), (own) => own.selectmenu({ change: reportValue })],
  autocomplete: [
    field('City', '<input id=field>'),
    (own) => own.autocomplete({ source: CITIES, select: (_, { item }) => void report(item.value) }),
  ],
  date: [
    '<p>Due <input id=field>',
    (own) => own.datepicker({ dateFormat: 'yy-mm-dd' }).on('change', reportValue),
  ],
  number: [
    '<label>Amount</label> <input id=field>',
    (own) => own.spinner().on('change', () => report(own.spinner('value'))),
  ],
}[widget()];

// jQuery UI takes jQuery from the window as it loads.
window.jQuery = $;
require('jquery-ui/dist/jquery-ui.js');
select2(window, $);
root().innerHTML = html;
start($('#field'));
