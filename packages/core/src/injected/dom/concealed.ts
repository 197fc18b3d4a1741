/** Some widgets draw a code one character to an element, where no redaction of the whole code would find it. */
import { closest, parentOf } from './tree.ts';

const MAX_WIDGET_TEXT = 24;
const widgets = new WeakSet<Element>();

/** Hides the lone characters around a field that is about to get a secret. */
export function concealAround(field: Element): void {
  let widget = parentOf(field);
  for (let level = 0; widget && level < 3; level++, widget = parentOf(widget)) {
    if (widget.textContent.replace(/\s/g, '').length > MAX_WIDGET_TEXT) return;
    widgets.add(widget);
  }
}

export const isConcealed = (text: Text): boolean =>
  /^\s*[\p{L}\p{N}]\s*$/u.test(text.data) && closest(text, (at) => widgets.has(at)) !== undefined;

export const CONCEALED = '•';
