/** From the labels that a caller gives to the controls of one form. */

import type { FormControl } from '../../engine/toolkit.ts';
import { invalid, TabwardenError } from '../../shared/result.ts';
import { didYouMean } from '../../shared/spelling.ts';
import { fold } from '../rank/words.ts';

export type Value = string | number | boolean | string[];

export interface Entry {
  label: string;
  control: FormControl;
  value: Value;
}

interface Plan {
  entries: Entry[];
  /** Without one, Enter submits. */
  button: FormControl | undefined;
}

/** `E-mail address *:` and `email address (required)` are the same label. */
const keyOf = (label: string): string =>
  fold(label.replace(/\((required|optional)\)/i, '').replaceAll('-', ''))
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

const labelOf = ({ kind, group, name, aliases }: FormControl): string =>
  (kind === 'radio' && group) || name || aliases[0] || '';

/** The controls that a label names, by the strictest reading that finds any. */
function named(controls: FormControl[], label: string): FormControl[] {
  const key = keyOf(label);
  const readings: ((control: FormControl) => boolean)[] = [
    ({ name }) => name === label,
    ({ name }) => keyOf(name) === key,
    ({ group, kind }) => kind !== 'text' && keyOf(group) === key,
    ({ group, name }) => keyOf(`${group} ${name}`) === key,
    ({ aliases }) => aliases.some((alias) => keyOf(alias) === key),
    ({ name }) => keyOf(name).startsWith(`${key} `),
  ];
  const found = readings.slice(0, key ? undefined : 1).map((fits) => controls.filter(fits));
  return found.find((some) => some.length > 0) ?? [];
}

function refusal(problem: string, controls: FormControl[]): TabwardenError {
  const lines = controls.map((control) => {
    const { kind, group, name, options } = control;
    const radios = controls.filter((other) => other.kind === 'radio' && other.group === group);
    const choices = kind === 'radio' && group ? radios.map((radio) => radio.name) : options;
    const twin =
      kind !== 'radio' && group && controls.some((other) => other !== control && other.name === name);
    const label = twin ? `${group} ${name}` : labelOf(control);
    return `${label} (${kind}${choices.length > 0 ? `: ${choices.join(', ')}` : ''})`;
  });
  const message = `${problem} Nothing was submitted; \`fields\` lists what the page has.`;
  return new TabwardenError('invalid_input', message, { fields: [...new Set(lines)] });
}

/** What to do for one label, or what is wrong with it. */
function entriesFor(fields: FormControl[], label: string, value: Value): Entry[] | string {
  const found = named(fields, label);
  const [first] = found;
  if (!first) return `No field is labelled "${label}".${didYouMean(label, fields.map(labelOf))}`;
  const isToggle = ({ kind }: FormControl): boolean => kind === 'radio' || kind === 'checkbox';
  const isGroup = found.every((control) => isToggle(control) && control.aliases[0] === first.aliases[0]);
  const byOwnName = keyOf(first.name).startsWith(keyOf(label));
  if (found.length === 1 && (!isToggle(first) || byOwnName || typeof value === 'boolean')) {
    return [{ label, control: first, value }];
  }
  const sameGroup = found.every(
    (control) => isToggle(control) && control.group === first.group && !byOwnName,
  );
  if (!isGroup && !sameGroup) return `"${label}" fits ${found.length} fields.`;
  const wanted = [value].flat().map((one) => (typeof one === 'boolean' ? (one ? 'yes' : 'no') : String(one)));
  const chosen = wanted.map((option) => named(found, option));
  const missing = wanted.find((_, index) => chosen[index]?.length !== 1);
  if (missing !== undefined) return `"${label}" has no option "${missing}".`;
  return found
    .map((control) => ({ label, control, value: chosen.flat().includes(control) }))
    .filter(({ control, value: on }) => on || control.kind === 'checkbox');
}

function planFor(form: FormControl[], values: [string, Value][], submit?: string): Plan | string[] {
  const isButton = ({ kind }: FormControl): boolean => kind === 'submit' || kind === 'button';
  const fields = form.filter((control) => !isButton(control));
  const outcomes = values.map(([label, value]) => entriesFor(fields, label, value));
  const problems = outcomes.filter((outcome) => typeof outcome === 'string');
  const submits = form.filter(({ kind }) => kind === 'submit');
  const buttons = submit
    ? named(form.filter(isButton), submit)
    : submits.length > 0
      ? submits
      : form.filter(isButton);
  if (submit && buttons.length === 0) problems.push(`No button of the form is named "${submit}".`);
  // The same button above and below a long form is one button.
  if (new Set(buttons.map(({ name }) => name)).size > 1)
    problems.push('The form has several buttons. Name one in submit.');
  if (buttons.length === 0 && values.length === 0)
    problems.push('The form has no button, and no field was given.');
  if (problems.length > 0) return problems;
  const entries = outcomes.flatMap((outcome) => (typeof outcome === 'string' ? [] : outcome));
  // In the page's order, since a field may depend on those above it.
  entries.sort((a, b) => form.indexOf(a.control) - form.indexOf(b.control));
  return { entries, button: buttons[0] };
}

/** Throws, with a list of the fields, unless exactly one form takes all the values. */
export function planSubmission(controls: FormControl[], values: [string, Value][], submit?: string): Plan {
  if (controls.length === 0) throw invalid('The page has no form. Nothing was submitted.');
  const forms = [...new Set(controls.map(({ form }) => form))].map((id) =>
    controls.filter(({ form }) => form === id),
  );
  const outcomes = forms.map((form) => planFor(form, values, submit));
  const plans = outcomes.filter((outcome): outcome is Plan => !Array.isArray(outcome));
  if (plans.length > 1)
    throw refusal(`${plans.length} forms fit. Name the button in submit, or give more fields.`, controls);
  if (plans[0]) return plans[0];
  const fits = (form: FormControl[]): number =>
    values.filter(([label]) => named(form, label).length > 0).length;
  const [nearest = []] = forms.toSorted((a, b) => fits(b) - fits(a) || b.length - a.length);
  const problems = outcomes[forms.indexOf(nearest)] as string[];
  throw refusal(problems.slice(0, 5).join(' '), [...new Set([...nearest, ...controls])]);
}
