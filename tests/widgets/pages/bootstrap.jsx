import 'bootstrap';
import 'bootstrap/dist/css/bootstrap.css';
import { CITIES, FIELDS, FRUITS, orders, report, root, widget } from '../data.js';

const field = (label, control) => `<label class=form-label for=field>${label}</label>${control}`;
const each = (all, html) => all.map(html).join('');
const options = (all) => each(all, (name) => `<option>${name}</option>`);

root().innerHTML = {
  select: field('Fruit', `<select id=field class=form-select>${options(FRUITS)}</select>`),
  multi: field('Fruits', `<select id=field class=form-select multiple>${options(FRUITS)}</select>`),
  autocomplete: field(
    'City',
    `<input id=field class=form-control list=cities><datalist id=cities>${options(CITIES)}</datalist>`,
  ),
  date: field('Due', '<input id=field class=form-control type=date>'),
  slider: field('Volume', '<input id=field class=form-range type=range>'),
  toggle: `<div class="form-check form-switch">${field('Alerts', '<input id=field class=form-check-input type=checkbox role=switch>')}</div>`,
  upload: field('Attach', '<input id=field class=form-control type=file>'),
  menu: `<div class=dropdown><button class="btn dropdown-toggle" data-bs-toggle=dropdown aria-expanded=false>Actions</button>
    <ul class=dropdown-menu>${each(['Rename', 'Archive'], (name) => `<li><a class=dropdown-item href=#>${name}</a>`)}</ul></div>`,
  dialog: `<button class=btn data-bs-toggle=modal data-bs-target=#box>Open</button><div id=box class="modal fade" tabindex=-1><div class=modal-dialog>
    <div class=modal-content><h5>Sure?</h5><button class=btn data-bs-dismiss=modal>Confirm</button></div></div></div>`,
  tabs: `<div class="nav nav-tabs" role=tablist><button class="nav-link active" data-bs-toggle=tab>Profile</button><button class=nav-link data-bs-toggle=tab>Billing</button></div>`,
  grid: `<div class=table-responsive><table class=table><thead><tr>${each(FIELDS, (name) => `<th>${name}`)}</thead>
    ${each(orders(240), (row) => `<tr>${each(Object.values(row), (value) => `<td>${value}`)}`)}</table></div>`,
}[widget()];

addEventListener('change', async ({ target }) => {
  if (target.files) report(await target.files[0].text());
  else if (target.multiple) report([...target.selectedOptions].map(({ value }) => value));
  else report({ checkbox: target.checked, range: Number(target.value) }[target.type] ?? target.value);
});
addEventListener('hidden.bs.dropdown', ({ clickEvent }) => report(clickEvent?.target.textContent));
addEventListener('hide.bs.modal', () => report(true));
addEventListener('shown.bs.tab', ({ target }) => report(target.textContent));
