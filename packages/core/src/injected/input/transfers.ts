/** Files and copied text on their way into and out of a page. */
import { listens } from '../aria/affordances.ts';
import { isDisabled } from '../aria/values.ts';
import { isWithheld } from '../dom/entries.ts';
import { hear } from '../dom/events.ts';
import { COPY_SIGNAL, FILES_READ_SIGNAL } from '../dom/signals.ts';
import { focusedElement, queryDeep } from '../dom/tree.ts';
import { sendClipboard } from './key-guard.ts';
import { called, notActionable, Refusal, resolve, type Target } from './targets.ts';

const isFileInput = (element: Element | null | undefined): element is HTMLInputElement =>
  element instanceof HTMLInputElement && element.type === 'file';

/** The file input that the target is, labels or alone holds. */
export function fileInputOf(target: Target): HTMLInputElement | undefined {
  const element = resolve(target);
  const inner = queryDeep(element, 'input[type=file]');
  return [element, element.closest('label')?.control, inner.length === 1 ? inner[0] : null].find(isFileInput);
}

let awaited: HTMLInputElement | undefined;

export function hasFileInput(target: Target, count: number, isFolder: boolean): boolean {
  const input = fileInputOf(target);
  if (input && isDisabled(input)) throw notActionable(`${called(target)} is disabled.`);
  if (input && input.webkitdirectory !== isFolder)
    throw new Refusal(
      'invalid_input',
      `paths: ${called(target)} takes ${isFolder ? 'files, not a folder' : 'one folder'}.`,
    );
  if (input && count > 1 && !input.multiple) {
    throw new Refusal('invalid_input', `paths: ${called(target)} takes one file, not ${count}.`);
  }
  awaited = input;
  addEventListener('change', () => (awaited = undefined), { capture: true, once: true });
  return input !== undefined;
}

let spare: HTMLInputElement | undefined;

/** A file input that is no part of the page. */
export function spareFileInput(): HTMLInputElement {
  spare = document.createElementNS('http://www.w3.org/1999/xhtml', 'input') as HTMLInputElement;
  spare.type = 'file';
  return spare;
}

/** The size of the file that the spare input was given. Nothing if the browser cannot read it. */
export async function spareFileSize(): Promise<number | undefined> {
  const file = spare?.files?.[0];
  return file
    ?.stream()
    .getReader()
    .read()
    .then(
      () => file.size,
      () => undefined,
    );
}

export const awaitsFiles = (): boolean => awaited?.files?.length === 0;

export const takesPastes = (target: Target): boolean =>
  !resolve(target).matches('a, button, label, [role=button]');

/** Frameworks listen at their root, so whatever is no button or link may turn out to take a drop. */
export function takesDrops(target: Target): boolean {
  const element = resolve(target);
  return listens(element, 'drop') || !element.matches('a, button, input, label');
}

/** Offers files to an editor or a chat box as a paste. False if the page has no use for them. */
export function pasteFiles(target: Target, files: { name: string; type: string; data: string }[]): boolean {
  const element = resolve(target);
  (element as HTMLElement).focus();
  const clipboardData = new DataTransfer();
  for (const { name, type, data } of files)
    clipboardData.items.add(
      new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name, { type }),
    );
  let read = false;
  const note = (): boolean => (read = true);
  addEventListener(FILES_READ_SIGNAL, note);
  sendClipboard('paste', element, clipboardData);
  removeEventListener(FILES_READ_SIGNAL, note);
  return read;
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

const MAX_COPIED = 1_000_000;

let copied: string | undefined;

/** As in a browser, a frame that nobody has worked in cannot write to the clipboard. */
function keep(text: unknown): void {
  if (typeof text === 'string' && navigator.userActivation.isActive) copied = text.slice(0, MAX_COPIED);
}

/** It comes before the page's listeners, which may then put another text in its place. */
function keepSelection({ isTrusted }: Event): void {
  const focused = focusedElement();
  const text = isTrusted && !(focused && isWithheld(focused)) && String(getSelection());
  if (text) keep(text);
}

export function watchCopies(): void {
  hear(COPY_SIGNAL, keep);
  for (const type of ['copy', 'cut']) addEventListener(type, keepSelection, true);
}

/** What the page has copied since the last time. */
export function takeCopied(): string | undefined {
  const text = copied;
  copied = undefined;
  return text;
}
