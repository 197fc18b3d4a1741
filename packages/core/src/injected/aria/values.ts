/** The value and the states of a control. */
import { CURRENT_CLASS } from '../../shared/lexicon.ts';
import { clip, MARK, oneLine, printable } from '../../shared/marks.ts';
import { trackedElements, trackState } from '../dom/dependencies.ts';
import { documentOf, drawnLines, editorOf } from '../dom/editors.ts';
import { isWithheld } from '../dom/entries.ts';
import { isMasked } from '../dom/passwords.ts';
import { closest, parentOf } from '../dom/tree.ts';
import { editContextOf, textOfEditor } from './edit-context.ts';
import { cellStates, selectionInField, standsOutBold } from './emphasis.ts';
import { purposeOf } from './inference.ts';
import { ariaOf } from './internals.ts';
import { faceOf, seenText } from './names.ts';
import { partOfField } from './parts.ts';
import { FIELD_ROLES, TOGGLE_ROLES } from './roles.ts';
import { apparentState } from './switches.ts';
import { isStruck } from './text-styles.ts';

export const MAX_VALUE = 500;
const MAX_OPTIONS_TEXT = 4000;
const PLAIN_TYPES = new Set(['text', 'search', 'password', 'number', 'range', 'checkbox', 'radio']);

export function fieldValue(element: Element): string {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => oneLine(option.label)).join(', ');
  }
  if (element instanceof HTMLInputElement && element.files) {
    return [...element.files].map((file) => file.name).join(', ');
  }
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  const stated = ariaOf(element, 'aria-valuetext') ?? ariaOf(element, 'aria-valuenow');
  if (stated !== null) return stated;
  const editor = editorOf(element);
  if (editor) return documentOf(editor)?.text ?? drawnLines(editor);
  const context = editContextOf(element);
  if (context) return textOfEditor(element as HTMLElement, context);
  if (!(element as HTMLElement).isContentEditable) return faceOf(element);
  if (isMasked(element)) return element.textContent.replaceAll('\xA0', ' ');
  const text = (element as HTMLElement).innerText.replaceAll('\xA0', ' ').replace(/\n+$/, '');
  return element.querySelector('p') ? text.replaceAll('\n\n', '\n') : text;
}

const tickOf = (element: Element): (string | null)[] => [
  ariaOf(element, 'aria-checked'),
  ariaOf(element, 'aria-pressed'),
];

function isChecked(element: Element): boolean {
  // An input that is given a role and a state of its own may only carry them.
  if (element instanceof HTMLInputElement && !element.matches('[role=switch][aria-checked]'))
    return element.checked;
  return tickOf(element).includes('true');
}

export function checkedState(element: Element): boolean | 'mixed' {
  const mixed = (element as HTMLInputElement).indeterminate || tickOf(element).includes('mixed');
  return mixed ? 'mixed' : isChecked(element);
}

export function isDisabled(element: Element): boolean {
  return (
    element.matches(':disabled') ||
    ariaOf(element, 'aria-disabled') === 'true' ||
    element.closest('[aria-disabled=true]') !== null
  );
}

export function isReadOnly(element: Element): boolean {
  if ((element as HTMLInputElement).readOnly === true || ariaOf(element, 'aria-readonly') === 'true')
    return true;
  return documentOf(element)?.readOnly === true;
}

export function listOptions(labels: string[]): string {
  let size = 0;
  const shown = labels.filter((label) => {
    size += label.length + 2;
    return size <= MAX_OPTIONS_TEXT;
  });
  const more = labels.length - shown.length;
  return shown.join(', ') + (more ? `, and ${more} more` : '');
}

function looksChosen(element: Element): boolean {
  const parent = parentOf(element);
  const classes = `${element.getAttribute('class')} ${parent?.localName === 'li' ? parent.className : ''}`;
  return CURRENT_CLASS.test(classes);
}

function levelOf(item: Element): number {
  const above = closest(parentOf(item), (at) => at.matches('[role=treeitem], [role=group]'));
  const parent = above?.closest('[role=treeitem]');
  return Number(item.ariaLevel) || (parent ? levelOf(parent) + 1 : above ? 2 : 1);
}

function statesOf(element: Element, role: string): string[] {
  const aria = (name: string): string | null => ariaOf(element, `aria-${name}`);
  const states: string[] = [];
  const note = (state: string, holds: unknown): unknown => holds && states.push(state);
  if (element instanceof HTMLInputElement) {
    note(element.type, !PLAIN_TYPES.has(element.type) && (role !== 'button' || element.type === 'file'));
    note(`${element.min || 0} to ${element.max || 100}`, element.type === 'range');
  }
  if ((role === 'slider' || role === 'spinbutton') && (element as HTMLInputElement).type !== 'range') {
    const [min, max] = ['min', 'max'].map((end) => aria(`value${end}`) ?? element.getAttribute(end));
    note(`${min ?? 0} to ${max ?? 100}`, role === 'slider' || (min && max));
  }
  if (role === 'treeitem') note(`level ${levelOf(element)}`, levelOf(element) > 1);
  if (role === 'textbox' && !isWithheld(element) && !editorOf(element))
    note(selectionInField(element) ?? '', selectionInField(element));
  states.push(...cellStates(element).filter((state) => state !== 'selected'));
  if (/^(clickable|option|treeitem)$/.test(role) && element.localName !== 'td')
    note('bold', standsOutBold(element));
  if (TOGGLE_ROLES.has(role)) {
    const state = checkedState(element);
    note(state === 'mixed' ? 'mixed' : 'checked', state);
  } else if (!FIELD_ROLES.has(role)) {
    note('pressed', aria('pressed') === 'true');
    note('mixed', aria('pressed') === 'mixed');
    note('selected', aria('selected') === 'true');
    const isPressed = role === 'button' || role === 'clickable';
    const isStated = ['pressed', 'checked', 'selected', 'expanded'].some((name) => aria(name) !== null);
    const looks = isPressed && !isStated ? apparentState(element) : undefined;
    const purpose = isPressed ? purposeOf(element) : '';
    note(purpose, purpose);
    note(looks ?? '', looks && !seenText(element).toLowerCase().split(' ').includes(looks));
    note('checked', (!looks && element.classList.contains('checked')) || aria('checked') === 'true');
    note(
      'current',
      aria('current') ? aria('current') !== 'false' : !aria('selected') && !looks && looksChosen(element),
    );
    note('struck out', isStruck(element));
  }
  const open =
    element.localName === 'summary' ? String(parentOf(element)?.hasAttribute('open')) : aria('expanded');
  note(open === 'true' ? 'expanded' : 'collapsed', open === 'true' || (open && role !== 'combobox'));
  note('required', (element as HTMLInputElement).required || aria('required') === 'true');
  note('invalid', aria('invalid') === 'true');
  note('read-only', FIELD_ROLES.has(role) && isReadOnly(element));
  note('disabled', role === 'link' ? aria('disabled') === 'true' : isDisabled(element));
  return states;
}

/** What to say of a value that is too long for its line. */
function lengthNotes(element: Element, value: string, edit: string): string[] {
  const lines = value.split('\n').length;
  const size = `${lines > 1 ? `${lines} lines, ` : ''}${value.length} characters`;
  // A part changes whenever it is scrolled, which is no edit.
  if (partOfField(element)) return [`${size} drawn; read gives those`];
  return [`${size}; read gives all`, ...(edit ? [edit] : [])];
}

function suggestionsOf(field: Element): readonly HTMLDataListElement[] {
  if (!(field instanceof HTMLInputElement) || !field.hasAttribute('list')) return [];
  return trackedElements(() => (field.list ? [field.list] : []));
}

/** What follows a control's name: ` = "value" (states)`. */
export function valueAndStates(element: Element, role: string, notes: string[]): string {
  trackState(element);
  const states = [...notes, ...statesOf(element, role)];
  const holdsValue = FIELD_ROLES.has(role) && (role !== 'listbox' || element.localName === 'select');
  let value = holdsValue || (element as HTMLInputElement).files ? printable(fieldValue(element)) : '';
  if (isWithheld(element) && value) {
    states.unshift('filled');
    value = '';
  }
  const long = value.length > MAX_VALUE;
  const edit = role === 'textbox' ? lastEdit(element, value) : '';
  if (long) states.push(...lengthNotes(element, value, edit));
  const [choices] = element instanceof HTMLSelectElement ? [element] : suggestionsOf(element);
  const labels = [...(choices?.options ?? [])].filter((option) => !option.hidden);
  const options = `options: ${listOptions(labels.map((option) => oneLine(option.label || option.value)))}`;
  const quoted = value ? ` = ${JSON.stringify(clip(value, MAX_VALUE))}` : '';
  const held = long ? detail(quoted) : quoted;
  const listed = states.join(', ');
  if (labels.length > 0)
    return held + (listed ? ` (${listed}${detail(`, ${options}`)})` : detail(` (${options})`));
  return held + (listed === 'required' ? detail(' (required)') : listed && ` (${listed})`);
}

const detail = (text: string): string => MARK.detail + text + MARK.detailEnd;

/** Where each long text last changed. A snapshot shows only its start, so an edit further down would go unreported. */
const lastEdits = new WeakMap<Element, { value: string; edits: number; note: string }>();

function changedLines(old: string, value: string): string {
  const [before, after] = [old.split('\n'), value.split('\n')];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const last = after.length - tail;
  return last > head + 1 ? `lines ${head + 1} to ${last}` : `line ${Math.min(head + 1, after.length)}`;
}

/** Such as "edit 2 was at line 300". Empty until the value differs from the one that was last looked at. */
function lastEdit(field: Element, value: string): string {
  const last = lastEdits.get(field) ?? { value, edits: 0, note: '' };
  if (last.value !== value) last.note = `edit ${++last.edits} was at ${changedLines(last.value, value)}`;
  lastEdits.set(field, Object.assign(last, { value }));
  return last.note;
}
