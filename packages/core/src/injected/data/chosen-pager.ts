/** Finds the control that the caller gave as `next` again on each page. */
import { resolve, type Target } from '../input/targets.ts';
import { lineFor } from '../refs/descriptions.ts';
import type { RefRecord } from '../refs/identity.ts';
import type { Listed } from '../render/ref-collector.ts';
import { listControls } from '../render/snapshot.ts';
import { isOff, sendsForm } from '../widgets/arrows.ts';

/** What a control is known by, and which it is of how many that are known by the same. */
interface Likeness {
  key: string;
  index: number;
  count: number;
}

let last: WeakRef<Element> | undefined;

/** The numbers in "Load 20 more" change from page to page. */
function keyOf({ element, role, label }: Listed): string {
  const name = /\p{L}/u.test(label) ? label.replace(/\d+([.,]\d+)*/g, '0') : label;
  return JSON.stringify([role, name, element.localName, sendsForm(element)]);
}

export function likenessOf(target: Target): Likeness | undefined {
  const element = resolve(target);
  const { controls } = listControls();
  const own = controls.find((control) => control.element === element);
  if (!own) return undefined;
  last = new WeakRef(element);
  const alike = controls.filter((control) => keyOf(control) === keyOf(own));
  return { key: keyOf(own), index: alike.indexOf(own), count: alike.length };
}

/** `ended`: it is disabled or gone. `unsure`: it has another name now, or more namesakes. */
export function findAgain({
  key,
  index,
  count,
}: Likeness): { target: Target; line: string } | 'ended' | 'unsure' {
  const { controls } = listControls();
  const alike = controls.filter((control) => keyOf(control) === key);
  const same = controls.find(({ element }) => element === last?.deref());
  const found = same && alike.includes(same) ? same : alike.length === count ? alike[index] : undefined;
  if (!found) return alike.length > count || (same && !isOff(same.element)) ? 'unsure' : 'ended';
  if (isOff(found.element)) return 'ended';
  last = new WeakRef(found.element);
  return {
    target: { record: (found.record as RefRecord).id, ref: 'The control for the next page' },
    line: lineFor(found.element, found.role),
  };
}
