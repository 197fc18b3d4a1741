/** Reading back what a dropdown holds. */
import { clip } from '../../shared/marks.ts';
import { textOf } from '../aria/names.ts';
import { controlRole } from '../aria/roles.ts';
import { fieldValue } from '../aria/values.ts';
import { isInside, parentOf } from '../dom/tree.ts';
import { type FoundOption, fold, newTexts, OPTIONS, optionsOf } from './choices.ts';
import { resolve, survives, type Target } from './targets.ts';

const CHOSEN = '[aria-selected=true], [aria-checked=true], .checked, .selected, :has(input:checked)';

export interface Reading {
  /** `elsewhere`: the page shows the choice, but not in the dropdown. `closed`: only its list could tell. */
  verdict: 'shown' | 'elsewhere' | 'closed' | 'not';
  holds: string;
}

/** Nothing if the choice took the `<select>` off the page. */
export function readNative(target: Target): string | undefined {
  return survives(target) ? fieldValue(resolve(target)) : undefined;
}

/** "Dark red" does not show "Red" where both are options. A face may cut a long label short. */
function shows(text: string, { label, others }: FoundOption): boolean {
  const [wanted, rivals] = [fold(label), others.map(fold)];
  if (!text || rivals.includes(text)) return false;
  const rest = rivals
    .filter((rival) => rival.includes(wanted))
    .reduce((left, rival) => left.replace(rival, ''), text);
  return rest.includes(wanted) || wanted.startsWith(text);
}

/** Nothing if the choice took the dropdown off the page. */
export function readChoice(target: Target, found: FoundOption): Reading | undefined {
  if (!survives(target)) return undefined;
  const dropdown = resolve(target);
  const options = optionsOf(dropdown, true).filter((option) =>
    option.matches(`${OPTIONS}, [class*=item], li`),
  );
  const marked = options.filter((option) => option.matches(CHOSEN));
  const own = controlRole(dropdown) === 'listbox' ? '' : fieldValue(dropdown);
  const texts = [own, ...marked.map((option) => textOf(option, { seen: true }))];
  const isInput = dropdown.localName === 'input';
  // A widget with a bare input shows its choice beside it.
  let holder = dropdown;
  for (let level = 0; level < 3 && !texts.some(Boolean) && isInput; level++) {
    holder = parentOf(holder) ?? holder;
    texts.push(textOf(holder, { seen: true }));
  }
  const holds = clip(own || texts.filter(Boolean).join(', '), 200);
  if (texts.some((text) => shows(fold(text), found))) return { verdict: 'shown', holds };
  // Some menus keep their caption, and put the choice elsewhere on the page.
  const elsewhere = newTexts().some(
    (text) =>
      !options.some((option) => isInside(text, option)) && fold(text.textContent) === fold(found.label),
  );
  if (elsewhere) return { verdict: 'elsewhere', holds };
  const listed = options.some((option) => option.matches(OPTIONS));
  const silent = !listed && !isInput && !found.others.some((other) => fold(other) === fold(own));
  return { verdict: silent && found.kind === 'marked' ? 'closed' : 'not', holds };
}
