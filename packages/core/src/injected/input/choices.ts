/** Choosing in native and custom dropdowns. */

import { clip, oneLine } from '../../shared/marks.ts';
import { nameOf, referenced, textOf } from '../aria/names.ts';
import { controlRole } from '../aria/roles.ts';
import { fieldValue, isDisabled, listOptions } from '../aria/values.ts';
import { Refusal } from '../dom/refusal.ts';
import { focusedElement, isInside, isRendered, isText, parentOf, queryDeep, someChild } from '../dom/tree.ts';
import { identify, type RefRecord } from '../refs/identity.ts';
import { requireUsable } from './fields.ts';
import { called, hold, resolve, survives, type Target } from './targets.ts';

const OPTIONS =
  '[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]';
const CHOSEN = '[aria-selected=true], [aria-checked=true], .checked, .selected';
const MAX_LOOSE_ELEMENTS = 20_000;

interface Choice {
  element: Element;
  label: string;
  value: string;
}

const fold = (text: string): string => oneLine(text).normalize('NFKC').toLowerCase();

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
    throw new Refusal('no_such_option', `${name} has no option ${quoted}. Its options: ${options}.`);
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
function optionsOf(dropdown: Element, opened: boolean): Element[] {
  const owned = [dropdown, ...referenced(dropdown, 'aria-controls'), ...referenced(dropdown, 'aria-owns')];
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

export function findOption(
  target: Target,
  wanted: string,
): { option: Target; label: string; chosen: boolean } {
  const choices = optionsOf(resolve(target), true).map((element) => ({
    element,
    label: textOf(element, { seen: true }) || nameOf(element, 'option'),
    value: element.getAttribute('data-value') ?? element.getAttribute('value') ?? '',
  }));
  const { element, label } = choose(choices, wanted, called(target));
  const role = controlRole(element) ?? 'clickable';
  const [record] = identify([{ element, role, name: nameOf(element, role) }], false) as [RefRecord];
  const several =
    element.closest('[aria-multiselectable=true]') !== null && !element.matches('[class*=highlighted]');
  const chosen = several && element.getAttribute('aria-selected') === 'true';
  return { option: { record: record.id, ref: 'The option' }, label, chosen };
}

export const showsOptions = (target: Target): boolean => optionsOf(resolve(target), true).length > 0;

/** Selects the text of the dropdown's search field, if it has one and that has the focus. */
export function prepareFilter(target: Target): boolean {
  const field = focusedElement();
  if (!(field instanceof HTMLInputElement) || field.readOnly || !/^(text|search)$/.test(field.type))
    return false;
  if (shownBefore.has(field) && !isInside(field, parentOf(resolve(target)) as Element)) return false;
  field.select();
  return true;
}

/** What a custom dropdown shows as chosen. `shows` is whether that includes `label`. */
export function readChoice(target: Target, label: string): { shows: boolean; holds: string } | undefined {
  if (!survives(target)) return undefined;
  const dropdown = resolve(target);
  const options = optionsOf(dropdown, true).filter((option) =>
    option.matches(`${OPTIONS}, [class*=item], li`),
  );
  const marked = options.filter((option) => option.matches(CHOSEN));
  const own = controlRole(dropdown) === 'listbox' ? '' : fieldValue(dropdown);
  const texts = [own, ...marked.map((option) => textOf(option, { seen: true }))];
  // A widget with a bare input shows its choice beside it.
  let holder = dropdown;
  for (let level = 0; level < 3 && !texts.some(Boolean) && dropdown.localName === 'input'; level++) {
    holder = parentOf(holder) ?? holder;
    texts.push(textOf(holder, { seen: true }));
  }
  const shows = texts.some(
    (text) => text && (fold(text).includes(fold(label)) || fold(label).startsWith(fold(text))),
  );
  // Some menus keep their caption, and put the choice elsewhere on the page.
  const elsewhere = (): boolean =>
    visibleTexts().some(
      (text) =>
        !shownBefore.has(text) &&
        !options.some((option) => isInside(text, option)) &&
        fold(text.textContent ?? '') === fold(label),
    );
  return { shows: shows || elsewhere(), holds: clip(texts.find(Boolean) ?? '', 200) };
}
