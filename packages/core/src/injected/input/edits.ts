/** Which fields the caller changes, by their labels, for the operator's record. */
import { clip } from '../../shared/marks.ts';
import { nameOf } from '../aria/names.ts';
import { controlRole, FIELD_ROLES, TOGGLE_ROLES } from '../aria/roles.ts';
import { fieldValue } from '../aria/values.ts';
import { isWithheld } from '../dom/entries.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { recordAt } from '../refs/identity.ts';
import { contentOf, fieldsIn, formOf, isToggle } from './attempts.ts';
import type { Target } from './targets.ts';

export interface Edit {
  id: number;
  label: string;
  /** What a request may call it. */
  names: string[];
  /** What a checkbox or a radio button sends while it is checked. */
  option?: string | undefined;
  /** What it would have sent before, and how that read. */
  before: string;
  was: string;
  /** How a dropdown's choice reads, or the text that the caller gave. */
  given?: string | undefined;
  withheld: boolean;
}

const MAX_TEXT = 2000;

/** How each field stood when the caller first touched its form. */
const first = new WeakMap<Element, { state: string; before: string; was: string }>();

/** A list of several choices may also be edited by moving options in and out. */
const stateOf = (field: Element): string =>
  field instanceof HTMLSelectElement && field.multiple
    ? [...field.options].map(({ value, selected }) => `${value} ${selected}`).join()
    : contentOf(field);

function remember(field: Element): void {
  if (first.has(field)) return;
  const before = isWithheld(field) ? '' : contentOf(field);
  const was = isToggle(field) || isWithheld(field) ? before : fieldValue(field);
  first.set(field, { state: stateOf(field), before, was });
}

function editOf(field: Element, label: string): Edit {
  const { before = '', was = '' } = first.get(field) ?? {};
  return {
    id: nodeIdOf(field),
    label,
    names: [field.getAttribute('name'), field.id].filter((name): name is string => Boolean(name)),
    option: isToggle(field) ? (field as HTMLInputElement).value : undefined,
    before: clip(before, MAX_TEXT),
    was: clip(was, MAX_TEXT),
    given: field instanceof HTMLSelectElement ? fieldValue(field) : undefined,
    withheld: isWithheld(field),
  };
}

/**
 * Call it before the target gets input. It gives the target if that is a field, and those fields of its form that
 * have changed by now, also through a widget. `enters`: the step gives it a value, and is no mere press.
 */
export function editsAround(target: Target, enters: boolean): { own?: Edit; inForm?: Edit[] } {
  const { element, role, name } = recordAt(target.record);
  const control = element.deref();
  if (!control) return {};
  const form = formOf(control);
  const fields = form ? fieldsIn(form).filter((field) => field.hasAttribute('name')) : [];
  const isField =
    TOGGLE_ROLES.has(role) || (enters && (FIELD_ROLES.has(role) || control.localName === 'input'));
  for (const field of isField ? [control, ...fields] : fields) remember(field);
  const inForm = fields
    .filter((field) => stateOf(field) !== first.get(field)?.state)
    .filter((field) => !field.matches('[type=radio]:not(:checked)'))
    .map((field) => editOf(field, nameOf(field, controlRole(field) ?? 'textbox')));
  return { ...(isField && { own: editOf(control, name) }), ...(form && { inForm }) };
}
