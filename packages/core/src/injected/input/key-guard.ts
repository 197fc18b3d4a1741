/** Claims from the key gate the keys that are on their way to the meant element, and tells what became of them. */

import { editContextOf } from '../aria/edit-context.ts';
import { KEY_SIGNAL, type KeyPhase } from '../dom/signals.ts';
import { focusedElement } from '../dom/tree.ts';
import { notActionable } from './targets.ts';

export interface Stroke {
  /** `cut`: the key went down in a field, but the page moved the focus before the key could take effect. */
  fate: 'arrived' | 'cut' | 'missed';
  /** It put text in, or was handled by an element that kept the focus. */
  typed: boolean;
  /** The next key would arrive too. */
  focused: boolean;
}

/** What has happened since the last look. */
interface Heard {
  passed: Set<KeyPhase>;
  /** An event was kept from another element. */
  stopped: boolean;
  /** The window lost the focus. */
  left: boolean;
  inField: boolean;
}

const nothingHeard = (): Heard => ({ passed: new Set(), stopped: false, left: false, inField: false });

type Test = (focused: Element) => boolean;

let owns: Test = () => false;
let mayRelease: Test = () => false;
let heard = nothingHeard();

export const takesText = (element: Element): boolean =>
  element.matches('textarea, input:not([type=button], [type=submit], [type=checkbox], [type=radio])') ||
  (element as HTMLElement).isContentEditable ||
  editContextOf(element) !== undefined;

export function isAimed(): boolean {
  const focused = focusedElement();
  return focused !== null && owns(focused);
}

function judge(ask: Event): void {
  const phase = (ask as CustomEvent<KeyPhase>).detail;
  const focused = focusedElement();
  if (!focused) return;
  if (phase === 'up' || phase === 'character-up') {
    const harmless = phase === 'up' && !takesText(focused);
    if (harmless || owns(focused) || mayRelease(focused)) ask.preventDefault();
  } else if (owns(focused)) {
    ask.preventDefault();
    heard.passed.add(phase);
    heard.inField = takesText(focused);
  } else heard.stopped = true;
}

function noteLeaving(): void {
  heard.left = true;
}

/** From now on keys pass while the focused element meets `test`. They may also come up where it meets `release`. */
export function aimKeys(test: Test, release: Test = () => false): void {
  [owns, mayRelease] = [test, release];
  heard = nothingHeard();
  addEventListener(KEY_SIGNAL.ask, judge);
  addEventListener('blur', noteLeaving);
}

/** What became of the input since the last look. */
export function takeStroke(): Stroke {
  const { passed, stopped, left, inField } = heard;
  const focused = isAimed();
  // A document in which no script may run has no gate to hear from.
  const unheard = passed.size === 0 && focused && !left && !stopped;
  const began = passed.has('down') || passed.has('text');
  const whole = began || unheard || (passed.size > 0 && focused && !left && !stopped);
  const fate = began && stopped && inField ? 'cut' : whole ? 'arrived' : 'missed';
  const typed = fate === 'arrived' && (passed.has('text') || focused);
  heard = nothingHeard();
  return { fate, typed, focused };
}

function requireAimed(name: string): void {
  if (isAimed()) return;
  throw notActionable(`The page moved the focus away from ${name}, so nothing was typed. Take a snapshot.`);
}

/** Keys go to whichever frame has the focus when they arrive. This text can land only in the meant field. */
export function insertHere(name: string, text: string): void {
  requireAimed(name);
  document.execCommand('insertText', false, text);
}

/** True if the page has handled the event. */
export function sendClipboard(
  type: 'copy' | 'paste',
  to: Element | null,
  clipboardData: DataTransfer,
): boolean {
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  return to?.dispatchEvent(event) === false;
}

/** Offers text as a paste, which editors take whole and unindented. False if the page has no use for it. */
export function paste(text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return sendClipboard('paste', focusedElement(), clipboardData);
}

export function pasteHere(name: string, text: string): boolean {
  requireAimed(name);
  return paste(text);
}
