/** What the page copies during an action. */
import { hear } from '../dom/listening.ts';
import { isPassword } from '../dom/passwords.ts';
import { COPY_SIGNAL } from '../dom/signals.ts';
import { focusedElement } from '../dom/tree.ts';

const MAX_COPIED = 1_000_000;

let copied: string | undefined;

/** As in a browser, a frame that nobody has worked in cannot write to the clipboard. */
function keep(text: unknown): void {
  if (typeof text === 'string' && navigator.userActivation.isActive) copied = text.slice(0, MAX_COPIED);
}

/** It comes before the page's listeners, which may then put another text in its place. */
function keepSelection({ isTrusted }: Event): void {
  const focused = focusedElement();
  const text = isTrusted && !(focused && isPassword(focused)) && String(getSelection());
  if (text) keep(text);
}

export function watchCopies(): void {
  hear(COPY_SIGNAL, keep);
  for (const type of ['copy', 'cut']) addEventListener(type, keepSelection, true);
}

export function takeCopied(): string | undefined {
  const text = copied;
  copied = undefined;
  return text;
}
