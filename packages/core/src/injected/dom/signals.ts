/** Events by which the key gate and the editors' bridge, in the page's own world, talk to the rest of our code. */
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

/** From the page's world, with the text that the page has copied. */
export const COPY_SIGNAL = 'tabwarden:copied';

/** From the page's world: a listener has taken a file out of a paste. */
export const FILES_READ_SIGNAL = 'tabwarden:files-read';

export interface EditorDocument {
  /** With `\n` for every line break. */
  text: string;
  readOnly: boolean;
}
