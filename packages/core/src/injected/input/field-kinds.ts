/** What kind of field a ref stands for. */
import { visibleControls } from '../aria/affordances.ts';
import { editContextOf } from '../aria/edit-context.ts';
import { controlRole, TOGGLE_ROLES } from '../aria/roles.ts';
import { dateFieldOf } from '../aria/segments.ts';
import { editorOf, isCodeEditor } from '../dom/editors.ts';
import { isRendered, parentOf, queryDeep } from '../dom/tree.ts';

/** `keys`: it passes keys on and keeps no text, as a terminal does. */
export type FieldKind =
  | 'text'
  | 'rich'
  | 'code'
  | 'keys'
  | 'formatted'
  | 'toggle'
  | 'choice'
  | 'slider'
  | 'date'
  | 'file'
  | 'other';

export const FORMATS: Record<string, string> = {
  date: 'a date as YYYY-MM-DD, such as 2026-01-15',
  time: 'a time as HH:MM on the 24-hour clock, such as 14:30',
  'datetime-local': 'a date and time as YYYY-MM-DDTHH:MM, such as 2026-01-15T14:30',
  month: 'a month as YYYY-MM, such as 2026-01',
  week: 'a week as YYYY-Www, such as 2026-W03',
  color: 'a colour as #rrggbb, such as #ff8800',
  range: 'a number in digits, such as 7',
  number: 'a number in digits, with a point for decimals, such as 1234.5',
};
const TEXT_TYPES = new Set(['text', 'search', 'email', 'url', 'tel', 'password', 'number']);

type TextField = HTMLInputElement | HTMLTextAreaElement;
export const isTextField = (element: Element): element is TextField =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && TEXT_TYPES.has(element.type));

/** A widget's or a wrapper's ref stands for the one text field inside it. */
export function editable(element: Element): Element {
  const role = controlRole(element);
  const editor = editorOf(element);
  if (editor || (element as HTMLElement).isContentEditable) return editor ?? element;
  const wraps = role ? /^(combobox|searchbox|textbox|spinbutton)$/.test(role) : false;
  if (!wraps) return element;
  return (
    queryDeep(element, 'input, textarea').find((inner) => isTextField(inner) && isRendered(inner)) ?? element
  );
}

/** As `editable`, and also for a box with no role around a lone text field. Only text goes to that field. */
export function textFieldOf(element: Element): Element {
  if (
    controlRole(element) ||
    dateFieldOf(element) ||
    element.matches('tr, [role=row], [tabindex]:has(button)')
  )
    return editable(element);
  const [only, ...others] = visibleControls(element).filter((control) => !control.matches('button'));
  return only && others.length === 0 && /^(text|search|combo)box$/.test(controlRole(only) ?? '')
    ? editable(only)
    : element;
}

/** Terminals and editors that draw their own text take keys through a textarea that nobody sees. */
function isKeyProxy(field: Element): boolean {
  if (!(field instanceof HTMLTextAreaElement)) return false;
  const { width, height, right } = field.getBoundingClientRect();
  if (!isRendered(field)) return false;
  if (right + scrollX < -500) return true;
  const holder = parentOf(field);
  const cutOff = holder?.clientHeight === 0 && getComputedStyle(holder).overflowY === 'hidden';
  return (
    cutOff ||
    Math.max(width, height) <= 10 ||
    (Math.min(width, height * 4) < 40 && getComputedStyle(field).opacity === '0')
  );
}

export function kindOf(element: Element): FieldKind {
  const role = controlRole(element) ?? '';
  if (TOGGLE_ROLES.has(role) || element.hasAttribute('aria-pressed')) return 'toggle';
  if (isCodeEditor(element)) return 'code';
  if (editContextOf(element)) return 'rich';
  if (!element.matches('input') && dateFieldOf(element)) return 'date';
  if (
    isKeyProxy(element) ||
    element.matches('canvas[tabindex], [role=application][tabindex], [tabindex]:has(> canvas)')
  )
    return 'keys';
  if (isTextField(element)) return role === 'combobox' && element.readOnly ? 'choice' : 'text';
  if (element instanceof HTMLInputElement && element.type === 'file') return 'file';
  if (element instanceof HTMLInputElement && element.type in FORMATS) return 'formatted';
  if ((element as HTMLElement).isContentEditable) return 'rich';
  if (role === 'textbox' && element.hasAttribute('tabindex')) return 'keys';
  if (role === 'slider' || role === 'spinbutton') return 'slider';
  return role === 'combobox' || role === 'listbox' ? 'choice' : 'other';
}
