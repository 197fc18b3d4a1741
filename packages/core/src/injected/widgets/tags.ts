/** The text field of a dropdown or a tag box, and the items that it shows beside that field. */

import { fold } from '../../shared/fold.ts';
import { PLACEHOLDERS } from '../../shared/lexicon.ts';
import { bareName } from '../../shared/names.ts';
import { popupsOf, seenText } from '../aria/names.ts';
import { isDisabled } from '../aria/values.ts';
import { swallow } from '../dom/events.ts';
import { focusedElement, holdsText, isInside, isRendered, parentOf, queryDeep, upFrom } from '../dom/tree.ts';
import { aimKeys, takesText } from '../input/key-guard.ts';
import { resolve, survives, type Target } from '../input/targets.ts';
import { type Choice, choiceOf, itemsIn, optionsOf } from './options.ts';
import { appearedFor, drawnPartOf, keptFor, NEAR, namedBy, newTexts, targetOf } from './popup.ts';
import { gapBetween, layerOf, OPTIONS, visibleTexts } from './sight.ts';

const SEARCHES = '[type=search], [role=searchbox], [aria-autocomplete]';

/** Whether a field is the dropdown's own search field, and not some other that has taken the focus. */
function isFilterOf(field: Element, target: Target): boolean {
  const dropdown = resolve(target);
  const lists = namedBy(dropdown);
  const isIn = (boxes: Element[]): boolean => boxes.some((box) => isInside(field, box));
  if (isIn([dropdown, ...lists]) || popupsOf(field).some((list) => lists.includes(list))) return true;
  const layers = lists.flatMap((list) => layerOf(drawnPartOf(list), dropdown) ?? []);
  if (isIn(layers) || isIn(appearedFor(target))) return true;
  const widget = parentOf(dropdown);
  if (!widget || widget.matches('body, form') || !isInside(field, widget)) return false;
  const [own, other] = [dropdown.getBoundingClientRect(), field.getBoundingClientRect()];
  const liesOnIt =
    other.top < own.bottom - 4 &&
    other.bottom > own.top + 4 &&
    other.left < own.right - 4 &&
    other.right > own.left + 4;
  return liesOnIt || field.matches(SEARCHES) || newTexts(target).includes(field);
}

/** The dropdown's search field, if it has one that has the focus. */
function filterOf(target: Target): HTMLInputElement | undefined {
  const field = focusedElement();
  const isOpen = field instanceof HTMLInputElement && !field.readOnly && /^(text|search)$/.test(field.type);
  return isOpen && survives(target) && isFilterOf(field, target) ? field : undefined;
}

/** Selects the text of the search field, and aims the keys at it. Returns that text, or nothing if it has none. */
export function prepareFilter(target: Target): { text: string } | undefined {
  const field = filterOf(target);
  if (!field) return undefined;
  field.select();
  aimKeys((focused) => focused === field);
  return { text: field.value };
}

/** Aims the keys at anything but another text field: an open list may keep the focus anywhere. */
export function aimAtDropdown(target: Target): void {
  aimKeys((focused) => !takesText(focused) || isFilterOf(focused, target));
}

let holdingBack: AbortController | undefined;

/** The Enter that confirms a tag or a date must not send the field's form. */
export function holdSubmits(on: boolean): void {
  holdingBack?.abort();
  holdingBack = on ? new AbortController() : undefined;
  if (holdingBack)
    for (const type of ['submit', 'click'])
      addEventListener(type, (event) => event.isTrusted && swallow(event), {
        capture: true,
        signal: holdingBack.signal,
      });
}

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
    !element.closest(`${OPTIONS}, ${PLACEHOLDERS}, [aria-live], [aria-hidden=true]`) &&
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
