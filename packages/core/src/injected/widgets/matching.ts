/** Which of some options a text names. */

import { clip } from '../../shared/marks.ts';
import { nearest, testsFor } from '../../shared/names.ts';
import { isDisabled, listOptions } from '../aria/values.ts';
import { notActionable, Refusal } from '../dom/refusal.ts';
import { lineFor } from '../refs/controls.ts';

export interface Choice {
  element: Element;
  label: string;
  value: string;
  /** What else it is called as a whole, such as its name for screen readers. */
  names?: string[];
}

const MAX_NEAREST = 5;

/** The options that `wanted` names: by their label, else another name, else their value, else, unless `exact`, by `*`. */
export function fitting(choices: Choice[], wanted: string, exact: boolean): Choice[] {
  const [same, alike, pattern] = testsFor(wanted);
  const tests: ((choice: Choice) => unknown)[] = [
    ({ label }) => same?.(label),
    ({ label }) => alike?.(label),
    ({ names = [] }) => names.some((name) => name && alike?.(name)),
    ({ value, element }) => value === wanted && (value !== '' || element.localName === 'option'),
    ({ label }) => !exact && pattern?.(label),
  ];
  return tests.map((test) => choices.filter(test)).find((found) => found.length > 0) ?? [];
}

/** The one option that `wanted` names. `name` is the dropdown's. */
export function choose(choices: Choice[], wanted: string, name: string): Choice {
  const found = fitting(choices, wanted, false);
  const [match, ...others] = found;
  const quoted = `"${clip(wanted, 80)}"`;
  if (!match) {
    const labels = choices.map(({ label }) => label);
    const near = nearest(labels, wanted, (label) => label).slice(0, MAX_NEAREST);
    const hint = near.length > 0 ? ` The nearest: ${listOptions(near.map((label) => `"${label}"`))}.` : '';
    const all =
      near.length > 0 && near.length === labels.length
        ? ''
        : ` Its options: ${listOptions(labels) || 'none'}.`;
    throw new Refusal('no_such_option', `${name} has no option ${quoted}.${hint}${all}`);
  }
  if (others.some(({ label, value }) => label !== match.label || value !== match.value || value === '')) {
    const spelled = found.map(({ element, label, value }) => {
      if (value && value !== label) return `${label} (value ${value})`;
      return found.filter((other) => other.label === label).length > 1 ? lineFor(element) : label;
    });
    throw new Refusal(
      'no_such_option',
      `${quoted} is ambiguous in ${name}. Choose one of: ${listOptions(spelled)}.`,
    );
  }
  if (isDisabled(match.element)) throw notActionable(`The option ${quoted} of ${name} is disabled.`);
  return match;
}
