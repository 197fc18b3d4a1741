/** Putting text into fields and editors, and reading back what they hold. */

import { editContextOf } from '../aria/edit-context.ts';
import { findModal } from '../aria/modal.ts';
import { popupsOf } from '../aria/names.ts';
import { partOfField } from '../aria/parts.ts';
import { fieldValue, isReadOnly } from '../aria/values.ts';
import { documentOf, isCodeEditor, isDrawnEditor, setDocument } from '../dom/editors.ts';
import { hitInMiddleOf } from '../dom/layout.ts';
import { concealAround, isPassword, rememberPassword } from '../dom/passwords.ts';
import { closest, focusedElement, isInside, isRendered } from '../dom/tree.ts';
import { noteEntry, watchEchoes } from './entered-text.ts';
import { editable, FORMATS, isTextField, kindOf, textFieldOf } from './field-kinds.ts';
import { aimKeys, isAimed, sendClipboard, takesText } from './key-guard.ts';
import { coverOf, obstacleTo } from './pointer.ts';
import {
  called,
  hold,
  notActionable,
  Refusal,
  requireEnabled,
  resolve,
  survives,
  type Target,
} from './targets.ts';

/** Longer secrets are not drawn one character to a box. */
const MAX_CODE = 12;

/** A person could not get at a field that is disabled, hidden or behind a modal. */
export function requireUsable(element: Element, name: string): void {
  requireEnabled(element, name);
  if (!isRendered(element)) {
    throw notActionable(`${name} is hidden now. Take a new snapshot.`, true);
  }
  const modal = findModal();
  if (!modal || isInside(element, modal) || isInside(hitInMiddleOf(element), element)) return;
  throw notActionable(`${name} ${coverOf(modal, element)}`, true);
}

export function requireWritable(target: Target): Element {
  const element = textFieldOf(resolve(target));
  requireUsable(element, called(target));
  if (isReadOnly(element)) {
    throw notActionable(`${called(target)} is read-only. If it opens a picker, click it.`);
  }
  hold(target);
  return element;
}

/** The field that the running action writes to. It is not the ref's own after a hand-over. */
let receiver: Element | undefined;

/** A field inside a rich editor, such as an image's caption, is another field. */
function isPartOf(focused: Element, element: Element): boolean {
  if (!isInside(focused, element)) return false;
  return (
    focused === element || !(element as HTMLElement).isContentEditable || !focused.matches('input, textarea')
  );
}

function tryFocus(element: Element): void {
  const inner = isDrawnEditor(element) ? element.querySelector('.native-edit-context, textarea') : null;
  const focused = focusedElement();
  if (!focused || !isPartOf(focused, element)) ((inner ?? element) as HTMLElement).focus();
}

/** The search field of the popup that a combobox says it controls, if that has taken the focus. */
function handedTo(element: Element): Element | undefined {
  const focused = focusedElement();
  const opens = element.matches('[role=combobox], [aria-haspopup]');
  if (!focused || !opens || !takesText(focused) || isPassword(focused)) return undefined;
  return popupsOf(element).some((popup) => isInside(focused, popup)) ? focused : undefined;
}

/** Focuses the element, and aims the keys at it. Returns where they will go. */
function moveFocus(element: Element, target: Target, mayHandOver: boolean): Element {
  tryFocus(element);
  const field = (mayHandOver && handedTo(element)) || element;
  // A page may draw the field anew after each key.
  const successor = (focused: Element): boolean =>
    !field.isConnected && survives(target) && isPartOf(focused, textFieldOf(resolve(target)));
  aimKeys((focused) => isPartOf(focused, field) || successor(focused));
  if (isAimed()) return field;
  const obstacle = obstacleTo(element);
  const advice = obstacle ? `It ${obstacle}` : 'Try clicking it.';
  throw notActionable(`${called(target)} does not take the focus, so no key was sent. ${advice}`);
}

export function focus(target: Target): void {
  const element = editable(resolve(target));
  requireUsable(element, called(target));
  hold(target);
  moveFocus(element, target, true);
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

function requireWhole(element: Element, name: string): void {
  if (!partOfField(element)) return;
  throw notActionable(
    `${name} draws only a part of its text, so replacing the text would destroy what was never shown. Nothing was changed. Edit it in place with click and press_key, or add to it with type.`,
  );
}

/** Focuses a text field and selects what `text` will replace. Returns the text to send and what stays before it. */
export function prepareText(
  target: Target,
  text: string,
  replace: boolean,
  secret: boolean,
): { text: string; kept: string } {
  const own = requireWritable(target);
  if (replace) requireWhole(own, called(target));
  const standard =
    own instanceof HTMLInputElement && replace ? standardForm(own, text, called(target)) : text;
  noteEntry(own);
  const element = moveFocus(own, target, !secret);
  const kind = kindOf(element);
  receiver = element;
  if (secret) rememberPassword(element);
  if (
    secret &&
    text.length <= MAX_CODE &&
    element.matches('[autocomplete=one-time-code], [maxlength], [inputmode]')
  )
    concealAround(element);
  watchEchoes(element);
  if (kind === 'text' && isTextField(element)) {
    element.select();
    if (!replace) getSelection()?.modify('move', 'forward', 'documentboundary');
  } else if (kind === 'rich') {
    getSelection()?.selectAllChildren(element);
    if (!replace) getSelection()?.modify('move', 'forward', 'character');
  }
  const context = editContextOf(element);
  context?.updateSelection(replace ? 0 : context.text.length, context.text.length);
  return { text: standard, kept: replace ? '' : (context?.text ?? fieldValue(element)) };
}

/** Gives a code editor a new document through its API, and aims the keys at it. */
export function writeDocument(target: Target, text: string): void {
  const editor = requireWritable(target);
  receiver = editor;
  tryFocus(editor);
  aimKeys((focused) => isPartOf(focused, editor));
  setDocument(editor, text);
}

export function readDocument(target: Target): string {
  return documentOf(requireWritable(target))?.text ?? '';
}

/** Tells the page of a value that was set, as the browser does of one that a person chose. */
export function announceValue(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Sets a date, colour or range, which take no text from the keyboard. Returns its standard form. */
export function setFormatted(target: Target, text: string): string {
  const input = requireWritable(target) as HTMLInputElement;
  const value = standardForm(input, text, called(target));
  receiver = input;
  input.focus();
  aimKeys((focused) => focused === input);
  input.value = value;
  announceValue(input);
  return value;
}

/** Sends the `change` that a browser holds back until the focus leaves, and drops the browser's own. */
export function commit(): void {
  const field = receiver;
  if (!field || !isTextField(field) || focusedElement() !== field) return;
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

/** What the field that was written to holds. Nothing if the page has taken it away. */
export function readBack(target: Target): { value: string; part: boolean } | undefined {
  const field = receiver?.isConnected ? receiver : survives(target) && textFieldOf(resolve(target));
  return field ? { value: fieldValue(field), part: partOfField(field) !== undefined } : undefined;
}

/** A code editor draws only some of what is selected, and gives all of it to a copy. */
function selectedText(focused: Element): string {
  const clipboardData = new DataTransfer();
  if (closest(focused, isCodeEditor)) sendClipboard('copy', focused, clipboardData);
  return clipboardData.getData('text/plain') || String(getSelection());
}

/** What has the focus here, where a key would go. Nothing if the focus is inside a frame or nowhere. */
export function focusedField(copying: boolean): { password: boolean; selection: string } | undefined {
  const element = focusedElement();
  if (!element || element.localName === 'iframe' || !document.hasFocus()) return undefined;
  const password = isPassword(element);
  return { password, selection: password || !copying ? '' : selectedText(element) };
}
