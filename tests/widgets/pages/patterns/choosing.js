import { CITIES, FRUITS, report } from '../../data.js';
import { each, flip, on, only } from './markup.js';

const options = (all) =>
  each(all, (name, at) => `<li role=option id=option${at} aria-selected=false>${name}</li>`);

function opener(combobox, popup) {
  const setOpen = (isOpen) => {
    combobox.ariaExpanded = isOpen;
    popup.hidden = !isOpen;
  };
  combobox.addEventListener('keydown', ({ key }) => key === 'Escape' && setOpen(false));
  return setOpen;
}

export function select(root) {
  root.innerHTML = `<div id=label>Fruit</div><div role=combobox tabindex=0 aria-labelledby=label aria-controls=list aria-expanded=false>Choose</div><ul id=list role=listbox hidden>${options(FRUITS)}</ul>`;
  const [, combobox, list] = root.children;
  const setOpen = opener(combobox, list);
  combobox.onclick = () => setOpen(list.hidden);
  on(list, 'click', 'li', (option) => {
    combobox.textContent = report(option.textContent);
    setOpen(false);
  });
}

/** It filters when a printable key comes up, and on no other event. */
const suggesting = (role, items, selector) => (root) => {
  root.innerHTML = `<label for=city>City</label><input id=city role=combobox aria-autocomplete=list aria-haspopup=${role} aria-controls=list aria-expanded=false><div id=list role=${role} hidden></div>`;
  const [, input, list] = root.children;
  const setOpen = opener(input, list);
  input.onkeyup = ({ key }) => {
    if (key.length > 1) return;
    list.innerHTML = items(CITIES.filter((city) => city.startsWith(input.value)));
    setOpen(true);
  };
  on(list, 'click', selector, (item) => {
    input.value = report(item.firstChild.textContent);
    setOpen(false);
  });
};
export const autocomplete = suggesting('listbox', options, 'li');
export const gridpopup = suggesting(
  'grid',
  (all) =>
    each(
      all,
      (name) => `<div role=row><div role=gridcell>${name}</div><div role=gridcell>A city</div></div>`,
    ),
  '[role=row]',
);

export function listbox(root) {
  root.innerHTML = `<ul role=listbox tabindex=0 aria-label=Fruit style="height:50px;overflow:auto"><ul role=group aria-label=Ripe>${options(FRUITS)}</ul></ul>`;
  on(
    root,
    'click',
    'li',
    (option) => only(option, root.querySelectorAll('li'), 'aria-selected') ?? report(option.textContent),
  );
}

export function multi(root) {
  root.innerHTML = `<ul role=listbox tabindex=0 aria-label=Fruits aria-multiselectable=true>${options(FRUITS)}</ul>`;
  on(root, 'click', 'li', (option) => {
    flip(option, 'aria-selected');
    report([...root.querySelectorAll('[aria-selected=true]')].map(({ textContent }) => textContent));
  });
}

export function calendar(root) {
  root.innerHTML = `<input aria-label=Day><button aria-label="Choose date">📅</button><div role=dialog aria-modal=true aria-label=Calendar hidden>
    ${each(Object.entries({ 'previous year': -12, 'previous month': -1, 'next month': 1, 'next year': 12 }), ([name, by]) => `<button aria-label="${name}" value=${by}>·</button>`)}
    <h2 aria-live=polite></h2><table role=grid></table></div>`;
  const [input, button, dialog] = root.children;
  const shown = new Date(2026, 7, 1);
  function draw() {
    dialog.querySelector('h2').textContent = shown.toLocaleString('en', { month: 'long', year: 'numeric' });
    const cell = (at) => {
      const day = new Date(shown.getFullYear(), shown.getMonth(), at - shown.getDay() + 1);
      return `${at % 7 ? '' : '<tr>'}<td tabindex=-1>${day.getMonth() === shown.getMonth() ? day.getDate() : ''}`;
    };
    dialog.querySelector('table').innerHTML = each([...Array(42).keys()], cell);
    dialog.hidden = false;
  }
  button.onclick = draw;
  on(dialog, 'click', 'button', ({ value }) => draw(shown.setMonth(shown.getMonth() + Number(value))));
  on(dialog, 'click', 'td', ({ textContent }) => {
    input.value = report(
      new Date(Date.UTC(shown.getFullYear(), shown.getMonth(), textContent)).toISOString().slice(0, 10),
    );
    dialog.hidden = true;
  });
}
