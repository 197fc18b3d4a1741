import { report } from '../../data.js';
import { each, on, only } from './markup.js';

const item = (name, role = 'menuitem') =>
  `<li role=${role} tabindex=-1 ${role === 'menuitem' ? '' : 'aria-checked=false'}>${name}</li>`;
const branch = (name, items) =>
  `<li role=none style="position:relative"><span role=menuitem tabindex=-1 aria-haspopup=true aria-expanded=false>${name}</span>
  <ul role=menu aria-label=${name} hidden style="position:absolute;left:30px;background:white">${items}</ul></li>`;

function work(root) {
  const setOpen = (opener, isOpen) => {
    opener.ariaExpanded = isOpen;
    opener.nextElementSibling.hidden = !isOpen;
  };
  const closeBeside = (kept) => {
    for (const opener of root.querySelectorAll('[aria-expanded=true]'))
      if (!opener.parentNode.contains(kept)) setOpen(opener, false);
  };
  // Once one menu is open, pointing at another opens that, and a click would close it again.
  on(root, 'pointerover', '[role=menuitem][aria-haspopup]', (opener) => {
    if (!root.querySelector('[aria-expanded=true]')) return;
    closeBeside(opener);
    setOpen(opener, true);
  });
  on(root, 'click', '[aria-haspopup]', (opener) => setOpen(opener, opener.ariaExpanded !== 'true'));
  on(root, 'click', '[role^=menuitem]:not([aria-haspopup])', (chosen) => {
    if (chosen.ariaChecked) only(chosen, chosen.parentNode.children, 'aria-checked');
    report(chosen.textContent);
    closeBeside(null);
  });
  addEventListener('keydown', ({ key }) => key === 'Escape' && closeBeside(null));
}

export function menu(root) {
  root.innerHTML = `<div><button aria-haspopup=true aria-controls=menu aria-expanded=false>Actions</button><ul id=menu role=menu hidden>${item('Rename')}${item('Archive')}</ul></div>`;
  work(root);
}

export function menubar(root) {
  const sizes = each(['Small', 'Large'], (name) => item(name, 'menuitemradio'));
  root.innerHTML = `<ul role=menubar aria-label=Main style="display:flex;gap:90px">${branch('Size', sizes)}${branch('Actions', item('Archive') + branch('Share', item('Email')))}</ul>`;
  work(root);
}

export { menubar as menuradio, menubar as submenu };
