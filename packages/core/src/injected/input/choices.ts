/** Choosing in native and custom dropdowns. */

import { clip, oneLine } from '../../shared/marks.ts';
import { nameOf, popupsOf, textOf } from '../aria/names.ts';
import { partOf } from '../aria/parts.ts';
import { controlRole } from '../aria/roles.ts';
import { fieldValue, isDisabled, listOptions } from '../aria/values.ts';
import { Refusal } from '../dom/refusal.ts';
import {
  closest,
  focusedElement,
  isInside,
  isRendered,
  isText,
  parentOf,
  queryDeep,
  someChild,
} from '../dom/tree.ts';
import { identify, type RefRecord } from '../refs/identity.ts';
import { requireUsable } from './fields.ts';
import { aimKeys, takesText } from './key-guard.ts';
import { called, hold, resolve, type Target } from './targets.ts';

export const OPTIONS =
  '[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]';
const MARKED =
  '[aria-selected], [aria-checked], [role=menuitemradio], [role=menuitemcheckbox], :has(input[type=checkbox])';
const MAX_LOOSE_ELEMENTS = 20_000;

interface Choice {
  element: Element;
  label: string;
  value: string;
}

export const fold = (text: string): string => oneLine(text).normalize('NFKC').toLowerCase();

/** The one option that `wanted` names: by its label, else its value, else a part of its label. */
function choose(choices: Choice[], wanted: string, name: string): Choice {
  const tests: ((choice: Choice) => boolean)[] = [
    ({ label }) => label === oneLine(wanted),
    ({ label }) => fold(label) === fold(wanted),
    ({ value }) => value === wanted,
    ({ label }) =>
      wanted.trim() !== '' && ` ${fold(label).replace(/[(),]/g, ' ')} `.includes(` ${fold(wanted)} `),
  ];
  const fitting = tests.map((test) => choices.filter(test)).find((found) => found.length > 0) ?? [];
  const [match] = fitting;
  const quoted = `"${clip(wanted, 80)}"`;
  if (!match) {
    const options = listOptions(choices.map(({ label }) => label)) || 'none';
    const drawn = closest(choices[0]?.element ?? null, (at) => partOf(at)) !== undefined;
    const message = drawn
      ? `${name} draws only a part of its options, and ${quoted} is not among them: ${options}. Open it and scroll for the rest.`
      : `${name} has no option ${quoted}. Its options: ${options}.`;
    throw new Refusal('no_such_option', message);
  }
  if (fitting.some(({ label, value }) => label !== match.label || value !== match.value)) {
    const spelled = fitting.map(({ label, value }) =>
      value && value !== label ? `${label} (value ${value})` : label,
    );
    throw new Refusal(
      'no_such_option',
      `${quoted} is ambiguous in ${name}. Give one of: ${listOptions(spelled)}.`,
    );
  }
  if (isDisabled(match.element))
    throw new Refusal('not_actionable', `The option ${quoted} of ${name} is disabled.`);
  return match;
}

/** Chooses in a `<select>`, and returns the labels chosen; nothing if the target is no `<select>`. */
export function selectNative(target: Target, wanted: string[]): string[] | undefined {
  const select = resolve(target);
  if (!(select instanceof HTMLSelectElement)) return undefined;
  const name = called(target);
  requireUsable(select, name);
  if (wanted.length > 1 && !select.multiple)
    throw new Refusal('invalid_input', `values: ${name} takes one option.`);
  const choices = [...select.options].map((element) => ({
    element,
    label: oneLine(element.label),
    value: element.value,
  }));
  const chosen = wanted.map((text) => choose(choices, text, name).element);
  hold(target);
  select.focus();
  select.selectedIndex = -1;
  for (const option of chosen) (option as HTMLOptionElement).selected = true;
  select.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  select.dispatchEvent(new Event('change', { bubbles: true }));
  return choices.filter(({ element }) => chosen.includes(element)).map(({ label }) => label);
}

let shownBefore = new WeakSet<Element>();

const holdsText = (element: Element): boolean =>
  someChild(element, (child) => isText(child) && child.data.trim());

function visibleTexts(): Element[] {
  const elements = queryDeep(document, '*').slice(-MAX_LOOSE_ELEMENTS);
  return elements.filter(
    (element) => (element.matches(`input, ${OPTIONS}`) || holdsText(element)) && isRendered(element),
  );
}

/** The options that belong to the dropdown: by ARIA, by containment, or because opening it showed them. */
export function optionsOf(dropdown: Element, opened: boolean): Element[] {
  const owned = [dropdown, ...popupsOf(dropdown)];
  const all = queryDeep(document, OPTIONS).filter(isRendered);
  const stated = all.filter((option) => owned.some((list) => isInside(option, list)));
  if (stated.length > 0 || !opened) return stated;
  const appeared = all.filter((option) => !shownBefore.has(option));
  if (appeared.length > 0) return appeared;
  return visibleTexts().filter((element) => !shownBefore.has(element) && element.localName !== 'input');
}

/** True if the dropdown's options already show. Otherwise notes what shows, to tell them when they do. */
export function isOpen(target: Target): boolean {
  const dropdown = resolve(target);
  if (optionsOf(dropdown, false).length > 0) {
    shownBefore = new WeakSet(visibleTexts());
    return true;
  }
  const role = controlRole(dropdown) ?? 'button';
  const opens = dropdown.matches('[aria-haspopup], [aria-expanded], input[readonly]');
  const submits = (dropdown as HTMLButtonElement).type === 'submit' && (dropdown as HTMLButtonElement).form;
  if (!opens && (submits || !/^(combobox|listbox|button|textbox|searchbox)$/.test(role))) {
    throw new Refusal('not_actionable', `${called(target)} is not a dropdown. Use click or fill on it.`);
  }
  shownBefore = new WeakSet(visibleTexts());
  return false;
}

export interface FoundOption {
  option: Target;
  label: string;
  /** It is chosen already, and a click would undo that. */
  chosen: boolean;
  /** `command`: choosing it runs it. `marked`: it says whether it is chosen. */
  kind: 'command' | 'marked' | 'plain';
  /** It is in a list that is always open, where a plain click may drop the other choices. */
  standing: boolean;
  /** The labels of the other options. */
  others: string[];
}

function isCommand(option: Element, dropdown: Element, labels: string[]): boolean {
  const picks = dropdown.matches('input, [role=combobox], [role=listbox], [aria-haspopup=listbox]');
  if (picks || option.matches(`${MARKED}, [role=option], [role=treeitem]`)) return false;
  const face = fold(fieldValue(dropdown));
  // A menu that shows one of its items on its face is a picker.
  if (labels.some((label) => fold(label) === face)) return false;
  const pressed = option.closest('[role=menuitem], a, button') !== null;
  return pressed || dropdown.matches('[aria-haspopup=menu], [aria-haspopup=true]');
}

export function findOption(target: Target, wanted: string): FoundOption {
  const dropdown = resolve(target);
  const choices = optionsOf(dropdown, true).map((element) => ({
    element,
    label: textOf(element, { seen: true }) || nameOf(element, 'option'),
    value: element.getAttribute('data-value') ?? element.getAttribute('value') ?? '',
  }));
  const { element, label } = choose(choices, wanted, called(target));
  const role = controlRole(element) ?? 'clickable';
  const [record] = identify([{ element, role, name: nameOf(element, role) }], false) as [RefRecord];
  const standing = controlRole(dropdown) === 'listbox' && isInside(element, dropdown);
  const several =
    element.closest('[aria-multiselectable=true]') !== null && !element.matches('[class*=highlighted]');
  const ticked = element.matches('[aria-checked=true], :has(input[type=checkbox]:checked)');
  const labels = choices.map((choice) => choice.label);
  return {
    option: { record: record.id, ref: 'The option' },
    label,
    chosen: ticked || ((several || standing) && element.ariaSelected === 'true'),
    kind: isCommand(element, dropdown, labels) ? 'command' : element.matches(MARKED) ? 'marked' : 'plain',
    standing,
    others: labels.filter((other) => fold(other) !== fold(label)),
  };
}

export const showsOptions = (target: Target): boolean => optionsOf(resolve(target), true).length > 0;

/** Whether a field is the dropdown's own search field, and not some other that has taken the focus. */
function isFilterOf(field: Element, dropdown: Element): boolean {
  const popups = [dropdown, ...popupsOf(dropdown)];
  if (!shownBefore.has(field) || popups.some((popup) => isInside(field, popup))) return true;
  const widget = parentOf(dropdown);
  if (!widget || !isInside(field, widget) || widget.matches('body, form')) return false;
  const words = ['type', 'role', 'class', 'placeholder', 'aria-label'].map((name) =>
    field.getAttribute(name),
  );
  const searches =
    field.matches('[aria-autocomplete], [aria-controls]') || /search|filter/i.test(words.join());
  return (
    searches &&
    queryDeep(widget, 'input').filter((input) => input !== dropdown && isRendered(input)).length === 1
  );
}

/** Selects the text of the dropdown's search field, and aims the keys at it, if it has one that has the focus. */
export function prepareFilter(target: Target): boolean {
  const field = focusedElement();
  if (!(field instanceof HTMLInputElement) || field.readOnly || !/^(text|search)$/.test(field.type))
    return false;
  if (!isFilterOf(field, resolve(target))) return false;
  field.select();
  aimKeys((focused) => focused === field);
  return true;
}

/** Aims the keys at anything but another text field: an open list may keep the focus anywhere. */
export function aimAtDropdown(target: Target): void {
  const dropdown = resolve(target);
  aimKeys((focused) => !takesText(focused) || isFilterOf(focused, dropdown));
}

/** The texts that have come into view since the dropdown was last about to be opened. */
export const newTexts = (): Element[] => visibleTexts().filter((text) => !shownBefore.has(text));
