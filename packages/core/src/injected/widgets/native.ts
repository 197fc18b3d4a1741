import { oneLine } from '../../shared/marks.ts';
import { fieldValue } from '../aria/values.ts';
import { announceValue, requireUsable, requireWritable } from '../input/fields.ts';
import { called, hold, Refusal, resolve, survives, type Target } from '../input/targets.ts';
import { choose } from './options.ts';

/** The browser draws these suggestions outside the page, where no click reaches them. */
function fromDatalist(
  input: HTMLInputElement,
  list: HTMLDataListElement,
  target: Target,
  wanted: string,
): string[] | undefined {
  if (list.options.length === 0) return undefined;
  requireWritable(target);
  const choices = [...list.options].map((element) => ({
    element,
    label: element.value,
    value: element.value,
    names: [element.label],
  }));
  input.focus();
  input.value = choose(choices, wanted, called(target)).value;
  announceValue(input);
  return [input.value];
}

/** Chooses in a `<select>`, and returns the labels chosen; nothing if the target is no `<select>`. */
export function selectNative(target: Target, wanted: string[]): string[] | undefined {
  const select = resolve(target);
  if (select instanceof HTMLInputElement && select.list && wanted.length === 1)
    return fromDatalist(select, select.list, target, wanted[0] as string);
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
  announceValue(select);
  return choices.filter(({ element }) => chosen.includes(element)).map(({ label }) => label);
}

/** Nothing if the choice took the `<select>` off the page. */
export function readNative(target: Target): string | undefined {
  return survives(target) ? fieldValue(resolve(target)) : undefined;
}
