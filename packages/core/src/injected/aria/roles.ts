import { isDrawnEditor } from '../dom/editors.ts';
import { shadowOf } from '../dom/tree.ts';
import { editContextOf } from './edit-context.ts';
import { ariaOf } from './internals.ts';

const INPUT_ROLES: Record<string, string> = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
};

export const TOGGLE_ROLES: ReadonlySet<string> = new Set([
  'checkbox',
  'menuitemcheckbox',
  'menuitemradio',
  'radio',
  'switch',
]);

/** Controls that hold a value and take no name from their content. */
export const FIELD_ROLES: ReadonlySet<string> = new Set([
  'combobox',
  'listbox',
  'searchbox',
  'slider',
  'spinbutton',
  'textbox',
]);

/** Places to scroll, drop or choose in, whose content is no part of their name. */
export const AREA_ROLES: ReadonlySet<string> = new Set(['dropzone', 'graphic', 'menubar', 'pane', 'region']);

const CONTROL_ROLES = new Set([
  ...TOGGLE_ROLES,
  ...FIELD_ROLES,
  ...['button', 'link', 'menuitem', 'option', 'tab', 'treeitem'],
]);

export const CONTROLS = `a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable], ${[
  ...CONTROL_ROLES,
]
  .map((role) => `[role=${role}]`)
  .join()}`;

export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';

export const GRIDS = '[role=grid], [role=treegrid], [role=table]';
export const TABLES = `table, ${GRIDS}`;
export const CELL_ROLES = '[role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
export const CELLS = `td, th, ${CELL_ROLES}`;
export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';

export function statedRole(element: Element): string | undefined {
  const role = ariaOf(element, 'role');
  // A custom element that is built around a control is worked through that.
  const wraps = role !== null && !element.hasAttribute('role') && shadowOf(element)?.querySelector(CONTROLS);
  return wraps ? undefined : role?.trim().toLowerCase().split(/\s/)[0];
}

/** The ARIA role of a control; nothing for other elements. */
export function controlRole(element: Element): string | undefined {
  const stated = statedRole(element);
  if (stated && CONTROL_ROLES.has(stated)) return stated;
  // A splitter between two panes is worked as a slider is.
  if (stated === 'separator' && element.matches('[tabindex][aria-valuenow]')) return 'slider';
  switch (element.localName) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : undefined;
    case 'button':
    case 'summary':
      return 'button';
    case 'textarea':
      return 'textbox';
    case 'select': {
      const { multiple, size } = element as HTMLSelectElement;
      return multiple || size > 1 ? 'listbox' : 'combobox';
    }
    case 'input': {
      const { type, list } = element as HTMLInputElement;
      const role = INPUT_ROLES[type] ?? 'textbox';
      return list && role.endsWith('box') && role !== 'checkbox' ? 'combobox' : role;
    }
  }
  return isEditableRoot(element) || isDrawnEditor(element) || editContextOf(element) ? 'textbox' : undefined;
}

function isEditableRoot(element: Element): boolean {
  if (element === document.body && document.designMode === 'on') return true;
  return (
    element.hasAttribute('contenteditable') &&
    (element as HTMLElement).isContentEditable &&
    !element.parentElement?.isContentEditable
  );
}

export function headingLevel(element: Element): number {
  const native = /^h[1-6]$/.test(element.localName) ? Number(element.localName[1]) : 0;
  if (!native && element.getAttribute('role') !== 'heading') return 0;
  return Math.min(6, Math.max(1, Math.trunc(Number(element.getAttribute('aria-level'))) || native || 2));
}
