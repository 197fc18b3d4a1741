/** Which of some options a text names. */
import { clip, oneLine } from '../../../shared/marks.ts';
import { isDisabled, listOptions } from '../../aria/values.ts';
import { Refusal } from '../../dom/refusal.ts';

export interface Choice {
  element: Element;
  label: string;
  value: string;
  /** Its first text, where a description or a shortcut follows. */
  title?: string;
}

export const fold = (text: string): string => oneLine(text).normalize('NFKC').toLowerCase();
const bare = (text: string): string => fold(text).replace(/\.+$/, '');

/** The options that `wanted` names: by their label, else their value, else, unless `exact`, a part of their label. */
export function fitting(choices: Choice[], wanted: string, exact: boolean): Choice[] {
  const tests: ((choice: Choice) => boolean)[] = [
    ({ label }) => label === oneLine(wanted),
    ({ label }) => bare(label) === bare(wanted),
    ({ value }) => value === wanted,
    ({ title = '' }) => title !== '' && bare(title) === bare(wanted),
    ({ label }) =>
      !exact &&
      wanted.trim() !== '' &&
      ` ${fold(label).replace(/[(),]/g, ' ')} `.includes(` ${fold(wanted)} `),
  ];
  return tests.map((test) => choices.filter(test)).find((found) => found.length > 0) ?? [];
}

/** The one option that `wanted` names. `name` is the dropdown's. */
export function choose(choices: Choice[], wanted: string, name: string): Choice {
  const found = fitting(choices, wanted, false);
  const [match] = found;
  const quoted = `"${clip(wanted, 80)}"`;
  if (!match) {
    const options = listOptions(choices.map(({ label }) => label)) || 'none';
    throw new Refusal('no_such_option', `${name} has no option ${quoted}. Its options: ${options}.`);
  }
  if (found.some(({ label, value }) => label !== match.label || value !== match.value)) {
    const spelled = found.map(({ label, value }) =>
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
