/** Where a document has been mutated since it was last read. */

import { onMutation } from '../activity/activity.ts';
import { markStale } from '../dom/dependencies.ts';
import { tell } from '../dom/events.ts';
import { noteUnmasking } from '../dom/passwords.ts';
import { POINTER_EVENTS, SCRIPT_SIGNAL } from '../dom/signals.ts';
import { isElement, movesElements, parentOf } from '../dom/tree.ts';

export interface Mutations {
  /** They have other attributes, or are new in their place. */
  changed: Set<Element>;
  /** Their own text or children are others. */
  edited: Set<Element>;
  /** Child elements have come or gone in them. */
  rearranged: Set<ParentNode>;
  /** Of those, the ones that have lost any. */
  emptier: Set<Node>;
  /** There were too many to list. */
  overflowed: boolean;
}

const MAX_LISTED = 1000;

const none = (): Mutations => ({
  changed: new Set(),
  edited: new Set(),
  rearranged: new Set(),
  emptier: new Set(),
  overflowed: false,
});

let log: Mutations = { ...none(), overflowed: true };
let mayListen = true;

const HANDLERS = POINTER_EVENTS.map((type) => `[on${type}]`).join();
const hasHandler = (node: Node): boolean =>
  isElement(node) && (node.matches(HANDLERS) || node.querySelector(HANDLERS) !== null);

function note(record: MutationRecord): void {
  const { type, target, attributeName, oldValue } = record;
  noteUnmasking(record);
  const moves = type === 'childList' && movesElements(record);
  mayListen ||= attributeName?.startsWith('on') || (moves && [...record.addedNodes].some(hasHandler));
  log.overflowed ||= log.changed.size + log.edited.size + record.addedNodes.length > MAX_LISTED;
  if (log.overflowed) return;
  const element = isElement(target) ? target : target instanceof ShadowRoot ? target.host : parentOf(target);
  if (!element) log.overflowed ||= moves;
  else if (type !== 'attributes') log.edited.add(element);
  else if (element.getAttribute(attributeName as string) !== oldValue) log.changed.add(element);
  // A cell that spans moves those of other rows.
  const section =
    (moves || attributeName?.endsWith('span')) &&
    element?.matches('tr, td, th') &&
    element.closest('tr')?.parentNode;
  if (section && (!moves || element?.localName === 'tr')) log.rearranged.add(section);
  if (!moves) return;
  log.rearranged.add(target as ParentNode);
  if ([...record.removedNodes].some(isElement)) log.emptier.add(target);
  for (const node of record.addedNodes) if (isElement(node)) log.changed.add(node);
}

export function logMutations(): void {
  onMutation(note);
  addEventListener(
    SCRIPT_SIGNAL.shadowAttached,
    (event) => {
      const [host] = event.composedPath();
      if (host instanceof Element) markStale(host);
    },
    true,
  );
}

export function takeMutations(): Mutations {
  const taken = log;
  log = none();
  return taken;
}

/** Whether an element may have got a listener, or one with a listener may have come, since the last time. */
export function takeMayListen(): boolean {
  const may = !tell(SCRIPT_SIGNAL.sameListeners) || mayListen;
  mayListen = false;
  return may;
}
