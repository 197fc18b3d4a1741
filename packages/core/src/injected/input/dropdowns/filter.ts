/** The text field of a dropdown or a tag box, and what stands beside it. */
import { popupsOf, textOf } from '../../aria/names.ts';
import { focusedElement, isInside, isRendered, parentOf, queryDeep } from '../../dom/tree.ts';
import { aimKeys, takesText } from '../key-guard.ts';
import { resolve, type Target } from '../targets.ts';
import { fold } from './matching.ts';
import { listsOf, OPTIONS, visibleTexts, wasShown } from './options.ts';

const WIDGET_LEVELS = 4;

/** Whether a field is the dropdown's own search field, and not some other that has taken the focus. */
function isFilterOf(field: Element, dropdown: Element): boolean {
  const popups = [dropdown, ...popupsOf(dropdown)];
  if (!wasShown(field, dropdown) || popups.some((popup) => isInside(field, popup))) return true;
  const widget = parentOf(dropdown);
  if (!widget || !isInside(field, widget) || widget.matches('body, form')) return false;
  const words = ['type', 'role', 'class', 'placeholder', 'aria-label'].map((name) =>
    field.getAttribute(name),
  );
  const searches =
    field.matches('[aria-autocomplete], [aria-controls]') || /search|filter/i.test(words.join());
  return (
    searches &&
    queryDeep(widget, 'input').filter((input) => input !== dropdown && isRendered(input)).length === 1
  );
}

/** Selects the text of the dropdown's search field, and aims the keys at it, if it has one that has the focus. */
export function prepareFilter(target: Target): boolean {
  const field = focusedElement();
  if (!(field instanceof HTMLInputElement) || field.readOnly || !/^(text|search)$/.test(field.type))
    return false;
  if (!isFilterOf(field, resolve(target))) return false;
  field.select();
  aimKeys((focused) => focused === field);
  return true;
}

/** Aims the keys at anything but another text field: an open list may keep the focus anywhere. */
export function aimAtDropdown(target: Target): void {
  const dropdown = resolve(target);
  aimKeys((focused) => !takesText(focused) || isFilterOf(focused, dropdown));
}

/** The largest box around a dropdown that holds no other field. It shows what was chosen. */
function widgetOf(dropdown: Element): Element {
  let widget = dropdown;
  for (let level = 0; level < WIDGET_LEVELS && takesText(dropdown); level++) {
    const around = parentOf(widget);
    const fields = around
      ? queryDeep(around, 'input, select, textarea').filter(
          (field) => field.ariaHidden !== 'true' && isRendered(field),
        )
      : [];
    if (!around || around.matches('body, form, main') || fields.length > 1 || around.clientHeight > 250)
      break;
    widget = around;
  }
  return widget;
}

/** Whether the closed widget shows the text as an item of its own, such as a chip. */
export function hasChip(dropdown: Element, text: string): boolean {
  const lists = listsOf(dropdown);
  return visibleTexts(widgetOf(dropdown)).some(
    (chip) =>
      fold(textOf(chip, { seen: true })).replace(/ ?[×✕✖]$/, '') === fold(text) &&
      !chip.closest(`${OPTIONS}, label, [class*=placeholder i], [aria-live], [aria-hidden=true]`) &&
      !lists.some((list) => isInside(chip, list)),
  );
}

export const showsChip = (target: Target, text: string): boolean => hasChip(resolve(target), text);

/** Whether Enter would make an item of a text that is no option. */
export function isTagBox(target: Target): boolean {
  const field = resolve(target);
  const around = [field, parentOf(field), parentOf(parentOf(field) ?? field)];
  const words = around.flatMap((at) =>
    ['class', 'id', 'aria-label', 'placeholder'].map((name) => at?.getAttribute(name)),
  );
  return (
    takesText(field) &&
    /\btag|[-_]tag|chip|token|press enter/i.test(
      [
        ...words,
        ...[...((field as HTMLInputElement).labels ?? [])].map(({ textContent }) => textContent),
      ].join(' '),
    )
  );
}

let holdingBack: AbortController | undefined;

/** Enter in a field that turns out to be no tag box must not send its form. */
export function holdSubmits(on: boolean): void {
  holdingBack?.abort();
  holdingBack = on ? new AbortController() : undefined;
  const stop = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  if (holdingBack)
    for (const type of ['submit', 'click'])
      addEventListener(type, (event) => event.isTrusted && stop(event), {
        capture: true,
        signal: holdingBack.signal,
      });
}
