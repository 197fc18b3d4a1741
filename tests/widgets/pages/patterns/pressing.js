import { report } from '../../data.js';
import { each, flip, on, only } from './markup.js';

const toggling = (html, name) => (root) => {
  root.innerHTML = html;
  on(root, 'click', `[${name}]`, (control) => {
    const panel = document.getElementById(control.getAttribute('aria-controls'));
    const isOn = report(flip(control, name));
    if (panel) panel.hidden = !isOn;
  });
};
const pressing = (html, selector) => (root) => {
  root.innerHTML = html;
  on(root, 'click', selector, (control, event) => {
    event.preventDefault();
    if (control.ariaChecked ?? control.ariaSelected)
      only(control, root.querySelectorAll(selector), control.ariaChecked ? 'aria-checked' : 'aria-selected');
    report(control.ariaLabel ?? control.textContent);
  });
};
const asking = (role) => (root) => {
  root.innerHTML = `<button>Open</button><div hidden style="position:fixed;inset:0;background:#0008">
    <div role=${role} aria-modal=true aria-label=Sure? style="margin:30vh auto;width:300px;background:white"><button id=yes>Confirm</button></div></div>`;
  on(root, 'click', 'button', ({ id }) => (root.lastChild.hidden = report(id === 'yes')));
};

export const accordion = toggling(
  '<h3><button aria-expanded=false aria-controls=panel>Billing</button></h3><div id=panel role=region hidden>Your address</div>',
  'aria-expanded',
);
export const disclosure = toggling(
  '<button aria-expanded=false aria-controls=panel>Billing</button><p id=panel hidden>Your address</p>',
  'aria-expanded',
);
export const button = toggling('<a role=button tabindex=0 aria-pressed=false>Alerts</a>', 'aria-pressed');
export const checkbox = toggling(
  '<div role=checkbox tabindex=0 aria-checked=mixed>Alerts</div>',
  'aria-checked',
);
export const toggle = toggling(
  '<div role=switch tabindex=0 aria-checked=false>Alerts <span aria-hidden=true>Off</span></div>',
  'aria-checked',
);
export const link = pressing('<span role=link tabindex=0>Billing</span>', '[role=link]');
export const breadcrumb = pressing(
  '<nav aria-label=Breadcrumb><ol><li><a href=/a>Billing</a><li><a href=/b aria-current=page>Invoices</a></ol></nav>',
  'a',
);
export const radio = pressing(
  `<div role=radiogroup aria-label=Page>${each(['Profile', 'Billing'], (name) => `<div role=radio tabindex=-1 aria-checked=false>${name}</div>`)}</div>`,
  '[role=radio]',
);
export const tabs = pressing(
  `<div role=tablist>${each(['Profile', 'Billing'], (name) => `<button role=tab aria-selected=false><span>${name}</span></button>`)}</div>`,
  '[role=tab]',
);
export const toolbar = pressing(
  `<div role=toolbar aria-label=Tools>${each(['Profile', 'Billing'], (name) => `<button aria-label=${name}><svg width=16 height=16></svg></button>`)}</div>`,
  'button',
);
export const dialog = asking('dialog');
export const alertdialog = asking('alertdialog');

export function alert(root) {
  root.innerHTML = '<button>Save</button><div role=alert></div>';
  on(root, 'click', 'button', () => (root.lastChild.textContent = report('Saved')));
}

export function tooltip(root) {
  root.innerHTML =
    '<button aria-describedby=tip>Save</button><div id=tip role=tooltip hidden>Keeps a draft</div>';
  on(root, 'mouseover', 'button', () => (root.lastChild.hidden = !report(true)));
}

export function carousel(root) {
  root.innerHTML = `<section aria-roledescription=carousel aria-label=Tours><button aria-label="Next slide">›</button><div aria-live=polite>
    <div role=group aria-label="1 of 2">Fjords</div><div role=group aria-label="2 of 2" hidden>Deserts</div></div></section>`;
  on(root, 'click', 'button', () => {
    for (const slide of root.querySelectorAll('[role=group]')) slide.hidden = !slide.hidden;
    report(2);
  });
}
