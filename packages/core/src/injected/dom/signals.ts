/** The events by which our isolated world and our code in the page's own world talk. */

/** To and from the watch of timers. */
export const SIGNAL = {
  /** To the watch: an action begins. Its detail is true if it gives the page no input. */
  begin: 'tabwarden:begin',
  /** To the watch, which cancels it if the action has a timer pending that is no longer than its detail. */
  ask: 'tabwarden:ask',
  end: 'tabwarden:end',
  /** To the watch, which cancels them if a timer is due within their detail: one that input started, or any. */
  askInputDue: 'tabwarden:ask-input-due',
  askAnyDue: 'tabwarden:ask-any-due',
  /** From the watch, which listens before any page can: a real press has reached the document. */
  pressed: 'tabwarden:pressed',
  /** From the watch, around a timer whose origin it knows. The first has that `Origin` as its detail. */
  timerStarts: 'tabwarden:timer-starts',
  timerEnds: 'tabwarden:timer-ends',
} as const;

/** What set a piece of the page's code off: the action's input, the page itself, or something that we cannot see. */
export type Origin = 'input' | 'page' | 'unknown';

/** Between the key gate and the guard of a field. */
export const KEY_SIGNAL = {
  /** To the gate. Its detail names the hold, and only an `open` with that name ends it. */
  shut: 'tabwarden:shut',
  open: 'tabwarden:open',
  /** From the gate, with a `KeyPhase`. The event that it asks about passes only if this is cancelled. */
  ask: 'tabwarden:may-pass',
} as const;

/** `text` is all that follows a key's going down and puts text in. */
export type KeyPhase = 'modifier' | 'down' | 'text' | 'character-up' | 'up';

export const EDITOR_SIGNAL = {
  /** At an editor's element. Its detail is the new document, or null to only read. */
  ask: 'tabwarden:editor',
  /** At the window, with an `EditorDocument` as JSON. */
  answer: 'tabwarden:editor-answer',
} as const;

export const INTERNALS_SIGNAL = {
  /** At a custom element. */
  ask: 'tabwarden:internals',
  /** At the window, with its role and states as JSON, if it has `ElementInternals`. */
  answer: 'tabwarden:internals-answer',
} as const;

/** A listener for one of these may make a control of an element. */
export const POINTER_EVENTS =
  'click dblclick mousedown pointerdown mouseenter mouseover pointerenter dragover drop'.split(' ');

export const SCRIPT_SIGNAL = {
  /** To the watch of scripts, which cancels each if no script has made such a change since it was last asked. */
  sameStyles: 'tabwarden:same-styles',
  sameListeners: 'tabwarden:same-listeners',
  /** From the watch, at the host. */
  shadowAttached: 'tabwarden:shadow-attached',
} as const;

/** From the page's world, with the text that the page has copied. */
export const COPY_SIGNAL = 'tabwarden:copied';

/** From the page's world: a listener has taken a file out of a paste. */
export const FILES_READ_SIGNAL = 'tabwarden:files-read';

export interface EditorDocument {
  /** With `\n` for every line break. */
  text: string;
  readOnly: boolean;
}
