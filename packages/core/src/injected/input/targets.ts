/** From a record to the element that an action may touch. */

import { clip } from '../../shared/marks.ts';
import { setTarget } from '../activity/activity.ts';
import { Refusal } from '../dom/refusal.ts';
import { describe } from '../refs/controls.ts';
import { contextOf, intact, type RefRecord, recordAt } from '../refs/identity.ts';
import { expectChange } from '../refs/own-changes.ts';
import { snapshot } from '../render/snapshot.ts';

/** How Node names an element: by the record that the caller was shown, and the ref for messages. */
export interface Target {
  record: number;
  ref: string;
}

const WHOLE_PAGE = 2_000_000;
/** What the running action has sent input to. Its own typing or clicking may rename these. */
const held = new Map<RefRecord, { element: Element; takeInChange(): void }>();
/** What the action before sent input to. Choosing an option changes the dropdown that was opened then. */
let earlier: (() => void)[] = [];

function stale({ ref }: Target, record: RefRecord): Refusal {
  const words = contextOf(record).join(' ');
  const row = words && ` beside "${clip(words, 60)}"`;
  const was = `${ref} (${record.role} "${clip(record.name, 60)}"${row})`;
  const element = record.element.deref();
  const next = element?.isConnected
    ? `now shows something else: ${describe(element, record.role)}. Use that ref if you mean it.`
    : 'is no longer on the page. Take a new snapshot.';
  return new Refusal('unknown_ref', `${was} ${next}`);
}

function current(record: RefRecord): Element | undefined {
  const element = intact(record);
  if (element) return element;
  held.get(record)?.takeInChange();
  if (held.has(record) && intact(record)) return record.element.deref();
  snapshot({}, { budget: WHOLE_PAGE });
  return intact(record);
}

export function survives(target: Target): boolean {
  return current(recordAt(target.record) as RefRecord) !== undefined;
}

/** The element that the caller was shown, or its one replacement. */
export function resolve(target: Target): Element {
  const record = recordAt(target.record) as RefRecord;
  const element = current(record);
  if (!element) throw stale(target, record);
  return element;
}

/** Resolves the target, and keeps hold of it until `release`. Call it just before input is sent. */
export function hold(target: Target): Element {
  const element = resolve(target);
  const record = recordAt(target.record) as RefRecord;
  if (held.get(record)?.element !== element)
    held.set(record, { element, takeInChange: expectChange(record, element) });
  setTarget(element);
  return element;
}

/** `acted`: input was sent, so what has changed in the held elements is the caller's own doing. */
export function release(acted: boolean): void {
  if (acted) {
    const own = [...held.values()].map(({ takeInChange }) => takeInChange);
    const chose = [...held.keys()].some(({ role }) => role === 'option' || role === 'menuitemradio');
    for (const takeInChange of chose ? [...earlier, ...own] : own) takeInChange();
    earlier = own;
  }
  held.clear();
}

/** The target's ref, role and name, to open a message with. */
export function called(target: Target): string {
  const { role, name } = recordAt(target.record) as RefRecord;
  return `${target.ref} (${role}${name ? ` "${clip(name, 60)}"` : ''})`;
}
