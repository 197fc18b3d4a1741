/** From a record to the element that an action may touch. */
import type { ErrorCode } from '../../shared/error-code.ts';
import { clip } from '../../shared/marks.ts';
import { flushMutations, setTarget } from '../activity/activity.ts';
import { isDisabled } from '../aria/values.ts';
import { closest, focusedElement } from '../dom/tree.ts';
import { successorsOf } from '../refs/descriptions.ts';
import { intact, type RefRecord, recordAt, recordOf } from '../refs/identity.ts';
import { OwnChanges } from '../refs/own-changes.ts';
import { snapshot } from '../render/snapshot.ts';

/** An expected failure inside the page. `passing`: it may clear by itself, so it is worth a retry. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly passing = false,
  ) {
    super(message);
  }
}

export const notActionable = (message: string, passing = false): Refusal =>
  new Refusal('not_actionable', message, passing);

/** How Node names an element: by the record that the caller was shown, and the ref for messages. */
export interface Target {
  record: number;
  ref: string;
}

const WHOLE_PAGE = 2_000_000;
const OPENERS = 'input, [role=combobox], [aria-haspopup], [aria-expanded]';
/** What the running action has sent input to. Its own typing or clicking may rename these. */
const held = new Map<RefRecord, OwnChanges>();
/** What the action before sent input to. Choosing an option changes the dropdown that was opened then. */
let earlier: RefRecord[] = [];

function current(record: RefRecord): Element | undefined {
  flushMutations();
  const changes = held.get(record);
  const element = intact(record) ?? (changes?.isInPlace() ? changes.element : undefined);
  if (element) return element;
  changes?.takeIn(true);
  snapshot({}, { budget: WHOLE_PAGE });
  return intact(record);
}

export function survives(target: Target): boolean {
  return current(recordAt(target.record)) !== undefined;
}

/** The element that the caller was shown, or its one replacement. */
export function resolve(target: Target): Element {
  const record = recordAt(target.record);
  const element = current(record);
  if (element) return element;
  throw new Refusal('unknown_ref', `${called(target)} ${successorsOf(record)}`);
}

/** Resolves the target, and keeps hold of it until the action ends. Call it just before input is sent. */
export function hold(target: Target): Element {
  const element = resolve(target);
  const record = recordAt(target.record);
  if (held.get(record)?.element !== element) held.set(record, new OwnChanges(record, element));
  for (const opener of /^(option|menuitemradio)$/.test(record.role) ? [...earlier, ...held.keys()] : []) {
    const dropdown = opener === record ? undefined : intact(opener);
    if (dropdown?.matches(OPENERS)) held.set(opener, new OwnChanges(opener, dropdown, true));
  }
  setTarget(element);
  return element;
}

/** A key that is sent with no ref is input in the record that has the focus. */
export function holdFocused(): void {
  const element = closest(focusedElement(), recordOf);
  const record = element && recordOf(element);
  if (record && intact(record)) hold({ record: record.id, ref: '' });
}

/**
 * Gives the test of whether a held target has changed under a coming click. Until the pointer has arrived any change
 * counts. After that the pointer may be the cause, so only what the page's timers do counts.
 */
export function changeTestFor(target: Target): (arrived: boolean) => boolean {
  const record = recordAt(target.record);
  const wasIntact = intact(record) !== undefined;
  return (arrived) => {
    flushMutations();
    return arrived ? held.get(record)?.isOvertaken() === true : wasIntact && !intact(record);
  };
}

/** Lets go of a target that got no input, or of all. */
export function release(target?: Target): void {
  if (target) held.delete(recordAt(target.record));
  else held.clear();
}

/** What has changed in the records of the held elements is the caller's own doing. */
export function takeInChanges(shown: boolean): void {
  for (const changes of held.values()) changes.takeIn(shown);
  earlier = [...held.keys()];
  held.clear();
}

export function requireEnabled(element: Element, name: string): void {
  if (isDisabled(element)) throw notActionable(`${name} is disabled. Do first what enables it.`, true);
}

/** The target's ref, role and name, to open a message with. */
export function called(target: Target): string {
  const { role, name } = recordAt(target.record);
  return `${target.ref} (${role}${name ? ` "${clip(name, 60)}"` : ''})`;
}

/** What the caller was shown of an element, for the operator's record. */
export function roleAndName(target: Target): { role: string; name: string } {
  const { role, name } = recordAt(target.record);
  return { role, name };
}
