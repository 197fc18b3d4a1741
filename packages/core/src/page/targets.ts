/** From a sighting to the element that an action may touch. */
import { setTarget } from './activity.ts';
import { describe } from './controls.ts';
import { expectChange, intact, type Sighting, sightingAt } from './identity.ts';
import { clip } from './marks.ts';
import { Refusal } from './refusal.ts';
import { walk } from './walk.ts';

/** How Node names an element: by the sighting that the caller was shown, and the ref for messages. */
export interface Target {
  sighting: number;
  ref: string;
}

const WHOLE_PAGE = 2_000_000;
/** What the running action has sent input to. Its own typing or clicking may rename these. */
const held = new Map<Sighting, { element: Element; ownChange: () => boolean }>();

function stale({ ref }: Target, sighting: Sighting): Refusal {
  const row = sighting.row.pieces.length ? ` beside "${clip(sighting.row.pieces.join(' '), 60)}"` : '';
  const was = `${ref} (${sighting.role} "${clip(sighting.name, 60)}"${row})`;
  const element = sighting.element.deref();
  const next = element?.isConnected
    ? `now shows something else: ${describe(element, sighting.role)}. Use that ref if you mean it.`
    : 'is no longer on the page. Take a new snapshot.';
  return new Refusal('unknown_ref', `${was} ${next}`);
}

function current(sighting: Sighting): Element | undefined {
  const element = intact(sighting);
  if (element) return element;
  if (held.get(sighting)?.ownChange()) return held.get(sighting)?.element;
  walk({}, { budget: WHOLE_PAGE });
  return intact(sighting);
}

export function survives(target: Target): boolean {
  return current(sightingAt(target.sighting) as Sighting) !== undefined;
}

/** The element that the caller was shown, or its one replacement. */
export function resolve(target: Target): Element {
  const sighting = sightingAt(target.sighting) as Sighting;
  const element = current(sighting);
  if (!element) throw stale(target, sighting);
  return element;
}

/** Resolves the target, and keeps hold of it until `release`. Call it just before input is sent. */
export function hold(target: Target): Element {
  const element = resolve(target);
  const sighting = sightingAt(target.sighting) as Sighting;
  if (held.get(sighting)?.element !== element)
    held.set(sighting, { element, ownChange: expectChange(sighting, element) });
  setTarget(element);
  return element;
}

/** `acted`: input was sent, so what has changed in the held elements is the caller's own doing. */
export function release(acted: boolean): void {
  if (acted) for (const { ownChange } of held.values()) ownChange();
  held.clear();
}

/** The target's ref, role and name, to open a message with. */
export function called(target: Target): string {
  const { role, name } = sightingAt(target.sighting) as Sighting;
  return `${target.ref} (${role}${name ? ` "${clip(name, 60)}"` : ''})`;
}
