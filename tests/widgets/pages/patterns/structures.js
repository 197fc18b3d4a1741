import { FIELDS, FRUITS, orders, report } from '../../data.js';
import { each, flip, on, only } from './markup.js';

const [header, cell] = ['columnheader', 'cell'].map(
  (role) => (text) => `<span role=${role} style="display:table-cell">${text}</span>`,
);
const row = (cells) => `<div role=row style="display:table-row">${cells}</div>`;

export function table(root) {
  root.innerHTML = `<div role=table aria-label=Orders><div role=rowgroup>${row(each(FIELDS, header))}</div>
    <div role=rowgroup>${each(orders(24), (order) => row(each(Object.values(order), cell)))}</div></div>`;
}

export function grid(root) {
  root.innerHTML = `<table role=grid><tr><th aria-sort=none><span role=button tabindex=-1>Order</span><th>City</tr>${each(orders(3), ({ Order, City }) => `<tr><td tabindex=-1>${Order}<td tabindex=-1>${City}`)}</table>`;
  on(root, 'click', 'th', (column) => (column.ariaSort = report('ascending')));
}

export function treegrid(root) {
  root.innerHTML = `<table role=treegrid aria-label=Inbox><thead><tr><th>Subject<th>From<tbody>
    <tr role=row aria-level=1 aria-expanded=false tabindex=0><td role=gridcell>Lunch<td role=gridcell>Ann
    <tr role=row aria-level=2 tabindex=-1 hidden><td role=gridcell>Re: Lunch<td role=gridcell>Bob</table>`;
  on(root, 'keydown', '[aria-expanded]', (parent, { key }) => {
    if (key === 'ArrowRight') parent.nextElementSibling.hidden = !report(flip(parent, 'aria-expanded'));
  });
}

export function tree(root) {
  const leaves = each(FRUITS, (name) => `<li role=treeitem aria-selected=false>${name}</li>`);
  root.innerHTML = `<ul role=tree aria-label=Food><li role=treeitem aria-expanded=true aria-selected=false><span>Fruit</span><ul role=group>${leaves}</ul></li></ul>`;
  on(
    root,
    'click',
    'li',
    (chosen) =>
      only(chosen, root.querySelectorAll('li'), 'aria-selected') ?? report(chosen.firstChild.textContent),
  );
}

export { tree as branch };

export function feed(root) {
  root.innerHTML = '<div role=feed aria-label=Orders></div>';
  const left = orders(40);
  const article = ({ Order, City }) =>
    `<div role=article tabindex=0 style="height:120px"><div class=Order>${Order}</div><div class=City>${City}</div></div>`;
  const load = () => root.firstChild.insertAdjacentHTML('beforeend', each(left.splice(0, 10), article));
  window.onscroll = () => innerHeight + scrollY > document.body.offsetHeight - 300 && setTimeout(load, 200);
  load();
}

export function landmarks(root) {
  root.innerHTML = each(
    ['Primary', 'Legal'],
    (name) => `<div role=navigation aria-label=${name}><a href=#${name}>Home</a></div>`,
  );
  window.onhashchange = () => report(location.hash);
}
