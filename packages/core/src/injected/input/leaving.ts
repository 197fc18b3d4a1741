/** Finds out what a field becomes when the focus leaves it, which many pages wait for to reformat or check it. */

import { lastChanges, quiet } from '../activity/activity.ts';
import { labelsOf } from '../dom/labels.ts';
import { floats } from '../dom/panes.ts';
import { closest, focusedElement, isInside, isRendered } from '../dom/tree.ts';

const CHOICES = 'li, a, button, [role=option], [onclick]';

/** The fields that the page did not put the focus into itself, as it does with an editor that closes on leaving. */
const ordinary = new WeakSet<Element>();
let entered: Element | undefined;

/** Call it before the field is given the focus. */
export function noteEntry(field: Element): void {
  entered = field;
  const isLabelled = field.hasAttribute('autofocus') || [...labelsOf(field)].length > 0;
  if (isLabelled || focusedElement() !== field) ordinary.add(field);
}

/** Whether the text has brought up something to choose from, which leaving would close. */
function hasOffered(field: Element): boolean {
  return lastChanges().parts.some((part) => {
    if (isInside(field, part) || part.closest('label, legend') || !isRendered(part)) return false;
    if (part.matches(CHOICES) || part.querySelector(CHOICES)) return true;
    // What is only announced to screen readers offers nothing.
    return (
      part.textContent &&
      !part.matches('[aria-live], [aria-live] *, :has([aria-live])') &&
      closest(part, (at) => !isInside(field, at) && floats(at))
    );
  });
}

/** Leaves the field that was just filled, and comes back. Returns what it held meanwhile, if that was another text. */
export async function tryLeaving(): Promise<string | undefined> {
  const field = entered;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return undefined;
  if (focusedElement() !== field || !ordinary.has(field) || field.type === 'search' || hasOffered(field))
    return undefined;
  const typed = field.value;
  field.blur();
  await quiet({ timerMs: 100, boundMs: 300 });
  const left = field.value;
  if (focusedElement() === document.body) field.focus({ preventScroll: true });
  return field.isConnected && left !== typed ? left : undefined;
}
