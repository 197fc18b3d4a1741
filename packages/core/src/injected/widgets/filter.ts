/** The text field of a dropdown or a tag box. */

import { popupsOf } from '../aria/names.ts';
import { swallow } from '../dom/listening.ts';
import { focusedElement, isInside, parentOf } from '../dom/tree.ts';
import { aimKeys, takesText } from '../input/key-guard.ts';
import { resolve, survives, type Target } from '../input/targets.ts';
import { appearedFor, drawnPartOf, namedBy, newTexts } from './popup.ts';
import { layerOf } from './sight.ts';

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
export function filterOf(target: Target): HTMLInputElement | undefined {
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
