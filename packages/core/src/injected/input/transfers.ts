/** Files on their way into and out of a page. */

import { listens } from '../aria/affordances.ts';
import { isDisabled } from '../aria/values.ts';
import { Refusal } from '../dom/refusal.ts';
import { queryDeep } from '../dom/tree.ts';
import { called, resolve, type Target } from './targets.ts';

const isFileInput = (element: Element | null | undefined): element is HTMLInputElement =>
  element instanceof HTMLInputElement && element.type === 'file';

/** The file input that the target is, labels or alone holds. */
export function fileInputOf(target: Target): HTMLInputElement | undefined {
  const element = resolve(target);
  const inner = queryDeep(element, 'input[type=file]');
  return [element, element.closest('label')?.control, inner.length === 1 ? inner[0] : null].find(isFileInput);
}

export function hasFileInput(target: Target, count: number): boolean {
  const input = fileInputOf(target);
  if (input && isDisabled(input)) throw new Refusal('not_actionable', `${called(target)} is disabled.`);
  if (input && count > 1 && !input.multiple) {
    throw new Refusal('invalid_input', `paths: ${called(target)} takes one file, not ${count}.`);
  }
  return input !== undefined;
}

/** Frameworks listen at their root, so whatever is no button or link may turn out to take a drop. */
export function takesDrops(target: Target): boolean {
  const element = resolve(target);
  return listens(element, 'drop') || !element.matches('a, button, input, label');
}

let dropped = false;

/** Starts to watch for the page to accept a drop. */
export function watchDrop(): void {
  dropped = false;
  const note = (event: Event): void => void setTimeout(() => (dropped = event.defaultPrevented));
  addEventListener('drop', note, { capture: true, once: true });
}

export function wasDropped(): Promise<boolean> {
  return new Promise((resolve) => setTimeout(() => resolve(dropped)));
}

/** The address of a link's or picture's file, where a click would show it rather than save it. */
export function fileAddress(target: Target): string | undefined {
  const element = resolve(target);
  if (element instanceof HTMLImageElement) return element.currentSrc;
  if (!(element instanceof HTMLAnchorElement) || element.hasAttribute('download')) return undefined;
  return /^(blob|data):/.test(element.href) || (element.target && /^https?:/.test(element.href))
    ? element.href
    : undefined;
}

export function saveOwnAddress(href: string): void {
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}
