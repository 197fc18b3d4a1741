/**
 * Runs in the page's own world, where it listens before any script of the page can. While an action sends keys,
 * the gate of every document is shut, and passes only what the guard of the meant field (key-guard.ts) claims.
 */

import { hear, swallow, tell } from '../dom/events.ts';
import { KEY_SIGNAL, type KeyPhase, SIGNAL } from '../dom/signals.ts';

const GATED = [
  ...['keydown', 'keypress', 'keyup', 'beforeinput', 'textInput', 'paste'],
  ...['compositionstart', 'compositionupdate', 'compositionend'],
];
const MODIFIER = /^(Shift|Control|Alt|Meta)$/;

let hold: string | undefined;

function phaseOf({ type, key }: KeyboardEvent): KeyPhase {
  if (type === 'keydown') return MODIFIER.test(key) ? 'modifier' : 'down';
  if (type !== 'keyup') return 'text';
  return key.length > 2 ? 'up' : 'character-up';
}

function check(event: Event): void {
  if (hold === undefined || !event.isTrusted) return;
  const { type, key } = event as KeyboardEvent;
  // Tab is meant to come up elsewhere, and a page that missed a modifier's release would take it for held.
  if (type === 'keyup' && (key === 'Tab' || MODIFIER.test(key))) return;
  if (!tell(KEY_SIGNAL.ask, phaseOf(event as KeyboardEvent))) swallow(event);
}

/** A document that missed its `open` must not stay deaf to the next action, or to a person. */
function reset({ type, isTrusted }: Event): void {
  if (type === SIGNAL.begin || isTrusted) hold = undefined;
}

export function gateKeys(): void {
  for (const type of GATED) addEventListener(type, check, true);
  hear<string>(KEY_SIGNAL.shut, (name) => (hold = name));
  hear<string>(KEY_SIGNAL.open, (name) => {
    if (name === hold) hold = undefined;
  });
  for (const type of [SIGNAL.begin, 'pointerdown']) addEventListener(type, reset, true);
}
