/** What a person who has taken over does in a document: the fields that they fill in, and the dropdown that they open. */
import { lettersOf } from '../../shared/fold.ts';
import { oneLine } from '../../shared/marks.ts';
import { markStale } from '../dom/dependencies.ts';
import { namingOf, TEXT_FIELDS, textIn, typedInto } from '../dom/entries.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { concealAround, isPassword } from '../dom/passwords.ts';
import { focusedElement, queryDeep } from '../dom/tree.ts';
import { announceValue } from './fields.ts';

export interface TypedField {
  id: number;
  origin: string;
  naming: string;
  /** What a request may call it. */
  names: string[];
  value: string;
  password: boolean;
  focused: boolean;
}

/** How the fields stood before the person's first key. */
let before = new WeakMap<Element, string>();

function add(field: Element): void {
  typedInto.add(field);
  markStale(field);
}

/**
 * The fields that hold the person's text, of which `given` is the latest. `edits`: the focused one is about to get more.
 * A page may spread a pasted code over boxes, or gather it from them in a hidden field, so those count too.
 */
export function typedFields(given: string, edits: boolean): TypedField[] {
  const all = queryDeep(document, TEXT_FIELDS);
  const focused = focusedElement();
  if (edits && typedInto.size === 0) before = new WeakMap(all.map((field) => [field, textIn(field)]));
  if (edits && focused?.matches(TEXT_FIELDS) && !typedInto.has(focused)) {
    add(focused);
    concealAround(focused);
  }
  const entered = [given, [...typedInto].map(textIn).join('')].map(lettersOf);
  for (const field of typedInto.size > 0 ? all : []) {
    const letters = lettersOf(textIn(field));
    if (letters && textIn(field) !== before.get(field) && entered.some((text) => text.includes(letters)))
      add(field);
  }
  return [...typedInto].map((field) => ({
    id: nodeIdOf(field),
    origin,
    naming: namingOf(field),
    names: [field.getAttribute('name'), field.id].filter((name): name is string => Boolean(name)),
    value: textIn(field),
    password: isPassword(field),
    focused: field === focused,
  }));
}

export interface DropdownOption {
  label: string;
  selected: boolean;
  disabled: boolean;
}

let dropdown: HTMLSelectElement | undefined;
let offered: HTMLOptionElement[] = [];

/** The options of a `<select>` whose list is open. The browser draws that outside the page, where no picture shows it. */
export function openDropdown(): DropdownOption[] | undefined {
  const focused = focusedElement();
  dropdown = focused instanceof HTMLSelectElement && focused.matches(':is(:open)') ? focused : undefined;
  offered = [...(dropdown?.options ?? [])].filter(({ hidden }) => !hidden);
  if (!dropdown) return undefined;
  return offered.map((option) => ({
    label: oneLine([option.closest('optgroup')?.label, option.label].filter(Boolean).join(': ')),
    selected: option.selected,
    disabled: option.matches(':disabled'),
  }));
}

/** Closes that list, with the option at `index` chosen. */
export function closeDropdown(index: number | null): void {
  const option = offered[index ?? -1];
  // Only the loss of the focus closes it.
  dropdown?.blur();
  dropdown?.focus();
  if (!dropdown?.contains(option ?? null) || !option || option.selected || option.matches(':disabled'))
    return;
  option.selected = true;
  announceValue(dropdown);
}
