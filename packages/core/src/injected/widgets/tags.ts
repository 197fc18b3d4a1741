/** The items that a tag box or a list of several choices shows beside its text field. */

import { fold } from '../../shared/fold.ts';
import { bareName } from '../../shared/names.ts';
import { seenText } from '../aria/names.ts';
import { isDisabled } from '../aria/values.ts';
import { holdsText, isInside, isRendered, parentOf, queryDeep, upFrom } from '../dom/tree.ts';
import { takesText } from '../input/key-guard.ts';
import { resolve, survives, type Target } from '../input/targets.ts';
import { filterOf } from './filter.ts';
import type { Choice } from './matching.ts';
import { choiceOf, itemsIn, optionsOf } from './options.ts';
import { appearedFor, keptFor, NEAR, namedBy, newTexts, targetOf } from './popup.ts';
import { gapBetween, OPTIONS, visibleTexts } from './sight.ts';

const WIDGET_LEVELS = 4;

/** The largest box around a dropdown that holds no other field. It shows what was chosen. */
function widgetOf(dropdown: Element): Element {
  let widget = dropdown;
  for (const around of takesText(dropdown) ? upFrom(parentOf(dropdown), WIDGET_LEVELS) : []) {
    const holdsOther = queryDeep(around, 'input, select, textarea').some(
      (field) =>
        field !== dropdown && field.ariaHidden !== 'true' && isRendered(field) && field.clientWidth > 1,
    );
    if (holdsOther || around.matches('body, form, main') || around.clientHeight > 250) break;
    widget = around;
  }
  return widget;
}

/** Whether the text is all that the element says, but for its button and its cross. */
function isChip(element: Element, text: string): boolean {
  const words = seenText(element, element.querySelector('button, a'));
  const isPart =
    getComputedStyle(element).display === 'inline' &&
    element.matches('b, strong, mark, em') &&
    holdsText(parentOf(element) as Element);
  return (
    bareName(words.replace(/ ?[×✕✖]$/, '')) === bareName(text) &&
    !isPart &&
    !element.closest(`${OPTIONS}, [class*=placeholder i], [aria-live], [aria-hidden=true]`) &&
    !element.matches('label, legend')
  );
}

/** Whether the widget shows the text as an item of its own, and not in its list. */
export function showsChip(target: Target, text: string): boolean {
  const dropdown = resolve(target);
  const lists = [...namedBy(dropdown), ...keptFor(target)];
  return visibleTexts(widgetOf(dropdown)).some(
    (chip) => isChip(chip, text) && !lists.some((list) => isInside(chip, list)),
  );
}

/** Whether the text has left the field, and stands beside it now. `inBox`: only the field's own box counts. */
export function tookTag(target: Target, text: string, inBox: boolean): boolean {
  if (!survives(target) || filterOf(target)?.value) return false;
  const isBeside = (chip: Element): boolean =>
    isChip(chip, text) && gapBetween(chip, resolve(target)) <= NEAR;
  return showsChip(target, text) || (!inBox && newTexts(target).some(isBeside));
}

/** `list`: it says that it holds one of its options. `several`: its list says that it takes several. */
export function natureOf(target: Target): 'list' | 'several' | 'plain' {
  const field = resolve(target);
  if (namedBy(field).some((list) => list.ariaMultiSelectable === 'true')) return 'several';
  return field.matches('[role=combobox], [aria-autocomplete], [aria-haspopup], [type=search]')
    ? 'list'
    : 'plain';
}

/** A lone line that lacks the typed text is a hint, or says that there is nothing. */
export const isOffer = ({ element, label }: Choice, lines: number, text: string): boolean =>
  lines > 1 || element.matches(OPTIONS) || fold(label).includes(fold(text));

/** The labels of what Enter might pick. */
export function offersFor(target: Target, text: string): string[] {
  const all = optionsOf(target, true).filter((option) => !isDisabled(option));
  return all
    .map(choiceOf)
    .filter((choice) => isOffer(choice, all.length, text))
    .map(({ label }) => label);
}

/** The line of the popup that has this very label. One that offers to add a tag often has no role. */
export function findLine(target: Target, label: string): Target | undefined {
  const popups = [...namedBy(resolve(target)), ...appearedFor(target)];
  const line = [...optionsOf(target, true), ...popups.flatMap(itemsIn)].find(
    (one) => choiceOf(one).label === label,
  );
  return line && targetOf(line, 'The option');
}
