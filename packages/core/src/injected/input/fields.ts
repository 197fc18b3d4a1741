/** Putting text into fields and editors, and reading back what they hold. */

import { findModal } from '../aria/modal.ts';
import { controlRole, isDrawnEditor, TOGGLE_ROLES } from '../aria/roles.ts';
import {
  fieldValue,
  isChecked,
  isDisabled,
  isPassword,
  isReadOnly,
  rememberPassword,
} from '../aria/values.ts';
import { Refusal } from '../dom/refusal.ts';
import { elementAt, focusedElement, isInside, isRendered, queryDeep } from '../dom/tree.ts';
import { coverOf } from './pointer.ts';
import { called, hold, resolve, type Target } from './targets.ts';

export type FieldKind =
  'text' | 'rich' | 'code' | 'formatted' | 'toggle' | 'choice' | 'slider' | 'file' | 'other';

export interface Field {
  kind: FieldKind;
  /** Its ref, role and name, for messages. */
  called: string;
  password: boolean;
  multiline: boolean;
  /** It may offer suggestions for what is typed. */
  suggests: boolean;
  origin: string;
}

const FORMATS: Record<string, string> = {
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
const isTextField = (element: Element): element is TextField =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && TEXT_TYPES.has(element.type));

/** A widget's ref stands for the one text field inside it. */
function editable(element: Element): Element {
  const wraps = /^(combobox|searchbox|textbox|spinbutton)$/.test(controlRole(element) ?? '');
  if (!wraps || isDrawnEditor(element) || (element as HTMLElement).isContentEditable) return element;
  return (
    queryDeep(element, 'input, textarea').find((inner) => isTextField(inner) && isRendered(inner)) ?? element
  );
}

function kindOf(element: Element): FieldKind {
  const role = controlRole(element) ?? '';
  if (TOGGLE_ROLES.has(role) || element.hasAttribute('aria-pressed')) return 'toggle';
  if (isDrawnEditor(element) || element.matches('.cm-content')) return 'code';
  if (isTextField(element)) return role === 'combobox' && element.readOnly ? 'choice' : 'text';
  if (element instanceof HTMLInputElement && element.type === 'file') return 'file';
  if (element instanceof HTMLInputElement && element.type in FORMATS) return 'formatted';
  if ((element as HTMLElement).isContentEditable) return 'rich';
  if (role === 'slider' || role === 'spinbutton') return 'slider';
  return role === 'combobox' || role === 'listbox' ? 'choice' : 'other';
}

export function inspectField(target: Target): Field {
  const element = editable(resolve(target));
  return {
    kind: kindOf(element),
    called: called(target),
    password: isPassword(element),
    multiline: !(element instanceof HTMLInputElement),
    suggests: element.matches('[role=combobox], [type=search], [aria-autocomplete]'),
    origin: origin === 'null' ? 'about:blank' : origin,
  };
}

/** A person could not get at a field that is disabled, hidden or behind a modal. */
export function requireUsable(element: Element, name: string, mayBeHidden = false): void {
  if (isDisabled(element))
    throw new Refusal('not_actionable', `${name} is disabled. Do first what enables it.`, true);
  if (!mayBeHidden && !isRendered(element)) {
    throw new Refusal('not_actionable', `${name} is hidden now. Take a new snapshot.`, true);
  }
  const modal = findModal();
  if (!modal || isInside(element, modal)) return;
  const { x, y, width, height } = element.getBoundingClientRect();
  if (isInside(elementAt(x + width / 2, y + height / 2), element)) return;
  throw new Refusal('not_actionable', `${name} ${coverOf(modal, element)}`, true);
}

function requireWritable(target: Target): Element {
  const element = editable(resolve(target));
  requireUsable(element, called(target));
  if (isReadOnly(element)) {
    throw new Refusal('not_actionable', `${called(target)} is read-only. If it opens a picker, click it.`);
  }
  hold(target);
  return element;
}

function moveFocus(element: Element, name: string): void {
  const inner = isDrawnEditor(element) ? element.querySelector('.native-edit-context, textarea') : null;
  if (!isInside(focusedElement(), element)) ((inner ?? element) as HTMLElement).focus();
  if (isInside(focusedElement(), element)) return;
  throw new Refusal(
    'not_actionable',
    `${name} does not take the focus, so no key was sent. Try clicking it.`,
  );
}

export function focus(target: Target): void {
  const element = editable(resolve(target));
  requireUsable(element, called(target));
  hold(target);
  moveFocus(element, called(target));
}

function standardForm(input: HTMLInputElement, text: string, name: string): string {
  if (!(input.type in FORMATS) || text === '') return text;
  const probe = Object.assign(document.createElement('input'), {
    type: input.type === 'range' ? 'number' : input.type,
  });
  probe.value = text.trim();
  if (input.type === 'color' ? /^#[\da-f]{6}$/i.test(text.trim()) : probe.value !== '') return probe.value;
  throw new Refusal(
    'value_rejected',
    `${name} takes ${FORMATS[input.type]}. It still holds "${input.value}".`,
  );
}

/** Focuses a text field and selects what `text` will replace. Returns the text to send and what stays before it. */
export function prepareText(
  target: Target,
  text: string,
  replace: boolean,
  secret: boolean,
): { text: string; kept: string } {
  const element = requireWritable(target);
  if (secret) rememberPassword(element);
  const standard =
    element instanceof HTMLInputElement && replace ? standardForm(element, text, called(target)) : text;
  moveFocus(element, called(target));
  if (isTextField(element)) element.select();
  else if (kindOf(element) === 'rich') getSelection()?.selectAllChildren(element);
  if (!replace && isTextField(element)) getSelection()?.modify('move', 'forward', 'documentboundary');
  else if (!replace && kindOf(element) === 'rich') getSelection()?.modify('move', 'forward', 'character');
  return { text: standard, kept: replace ? '' : fieldValue(element) };
}

export function hasFocus(target: Target): boolean {
  return isInside(focusedElement(), editable(resolve(target)));
}

/** Keys go to whichever frame has the focus when they arrive. This text can land only in this document. */
export function insertHere(target: Target, text: string): void {
  if (!hasFocus(target)) {
    throw new Refusal(
      'not_actionable',
      `The page moved the focus away from ${called(target)}, so nothing was typed. Take a snapshot.`,
    );
  }
  document.execCommand('insertText', false, text);
}

/** Sets a date, colour or range, which take no text from the keyboard. Returns its standard form. */
export function setFormatted(target: Target, text: string): string {
  const input = requireWritable(target) as HTMLInputElement;
  const value = standardForm(input, text, called(target));
  input.focus();
  input.value = value;
  input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  input.dispatchEvent(new Event('change', { bubbles: true }));
  return value;
}

/** Sends the `change` that a browser holds back until the focus leaves, and drops the browser's own. */
export function commit(target: Target): void {
  const field = editable(resolve(target));
  if (!isTextField(field) || focusedElement() !== field) return;
  const { value } = field;
  field.dispatchEvent(new Event('change', { bubbles: true }));
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };

  const dropRepeat = (event: Event): void => {
    if (event.isTrusted && event.target === field && field.value === value) event.stopImmediatePropagation();
  };
  addEventListener('change', dropRepeat, options);
  for (const type of ['focusout', 'input']) addEventListener(type, () => stop.abort(), options);
}

function clipboardEvent(type: 'copy' | 'paste', clipboardData: DataTransfer): boolean {
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  focusedElement()?.dispatchEvent(event);
  return event.defaultPrevented;
}

/** Offers text as a paste, which editors take whole and unindented. False if the page has no use for it. */
export function paste(text: string): boolean {
  const data = new DataTransfer();
  data.setData('text/plain', text);
  return clipboardEvent('paste', data);
}

/** The selection as the focused editor's own model has it; editors draw only the lines in view. */
export function copy(): string | undefined {
  const data = new DataTransfer();
  if (clipboardEvent('copy', data)) return data.getData('text/plain');
  const field = focusedElement();
  return field instanceof HTMLTextAreaElement && field.value ? field.value : undefined;
}

export function readField(target: Target): { value: string; checked: boolean } {
  const element = editable(resolve(target));
  return { value: fieldValue(element), checked: isChecked(element) };
}

/** What has the focus here, where a key would go. Nothing if the focus is inside a frame or nowhere. */
export function focusedField(copying: boolean): { password: boolean; selection: string } | undefined {
  const element = focusedElement();
  if (!element || element.localName === 'iframe' || !document.hasFocus()) return undefined;
  const password = isPassword(element);
  return { password, selection: password || !copying ? '' : String(getSelection()) };
}
