/** Reading back what a custom dropdown holds. */

import { fold } from '../../shared/fold.ts';
import { NAMED_ITEM } from '../../shared/lexicon.ts';
import { clip } from '../../shared/marks.ts';
import { seenText } from '../aria/names.ts';
import { controlRole } from '../aria/roles.ts';
import { fieldValue } from '../aria/values.ts';
import { isInside, parentOf } from '../dom/tree.ts';
import { resolve, survives, type Target } from '../input/targets.ts';
import { recordAt } from '../refs/identity.ts';
import { type FoundOption, looksSelected } from './choices.ts';
import { optionsOf } from './options.ts';
import { newTexts } from './popup.ts';
import { OPTIONS } from './sight.ts';
import { showsChip } from './tags.ts';

const CHOSEN = '[aria-checked=true], :has(input:checked)';

interface Reading {
  /** `elsewhere`: the page shows the choice, but not in the dropdown. `closed`: only its list could tell. */
  verdict: 'shown' | 'elsewhere' | 'closed' | 'not';
  holds: string;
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
  const clicked = recordAt(found.option.record).element.deref();
  if (clicked?.isConnected && clicked.ariaChecked === 'true') return { verdict: 'shown', holds: found.label };
  const options = optionsOf(target, dropdown.ariaExpanded !== 'false').filter(
    (option) => option.closest(`${OPTIONS}, ${NAMED_ITEM}, li`) || looksSelected(option),
  );
  const marked = options.filter((option) => option.matches(CHOSEN) || looksSelected(option));
  const isList = dropdown.matches('[role=menubar]') || controlRole(dropdown) === 'listbox';
  const value = isList ? '' : fieldValue(dropdown);
  // What was typed to find the option proves nothing while the list is still open.
  const own = value === found.typed && clicked && options.includes(clicked) ? '' : value;
  const texts = [own, ...marked.map((option) => seenText(option))];
  const isInput = dropdown.localName === 'input';
  // A widget with a bare input shows its choice beside it.
  let holder = dropdown;
  for (let level = 0; level < 3 && !texts.some(Boolean) && isInput; level++) {
    holder = parentOf(holder) ?? holder;
    if (!options.some((option) => isInside(option, holder))) texts.push(seenText(holder));
  }
  const holds = clip(value || texts.filter(Boolean).join(', '), 200);
  if (texts.some((text) => shows(fold(text), found)) || showsChip(target, found.label))
    return { verdict: 'shown', holds };
  // Some menus keep their caption, and put the choice elsewhere on the page.
  const elsewhere = newTexts(target).some(
    (text) =>
      !options.some((option) => isInside(text, option)) &&
      !(clicked && isInside(text, clicked)) &&
      fold(text.textContent) === fold(found.label),
  );
  if (elsewhere) return { verdict: 'elsewhere', holds };
  const listed = options.some(
    (option) => option.matches(OPTIONS) && fold(option.textContent).includes(fold(found.label)),
  );
  const silent = !listed && !isInput && !found.others.some((other) => fold(other) === fold(own));
  return { verdict: silent && found.kind === 'marked' ? 'closed' : 'not', holds };
}
