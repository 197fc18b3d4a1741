/** Date and time fields that are made of one spinbutton for each part. */
import { UNIT_WORDS } from '../../shared/lexicon.ts';
import { isRendered } from '../dom/tree.ts';

export type Unit = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'period';

const SEGMENTS = '[role=spinbutton], [contenteditable][data-type], [contenteditable][data-segment]';

/** By its name, or in other languages by its range. */
function unitOf(segment: Element): Unit | undefined {
  const words = [segment.getAttribute('data-type'), segment.getAttribute('data-segment'), segment.ariaLabel];
  const named = words.flatMap(
    (word) => UNIT_WORDS.find(([, pattern]) => pattern.test(word ?? ''))?.[0] ?? [],
  );
  const [min, max] = [Number(segment.ariaValueMin), Number(segment.ariaValueMax)];
  if (named[0] || min > 1) return named[0] ?? (max > 1000 ? 'year' : undefined);
  if (max > 1000) return 'year';
  if (min === 1) return max === 12 ? 'month' : max >= 28 && max <= 31 ? 'day' : undefined;
  return max === 23 ? 'hour' : max === 59 ? 'minute' : undefined;
}

/** The parts of one date or time. None if the element holds anything else, such as two dates. */
export function segmentsIn(group: Element): Map<Unit, Element> {
  const all = [...group.querySelectorAll(SEGMENTS)].filter(isRendered);
  const units = new Map(all.map((segment) => [unitOf(segment) as Unit, segment]));
  const isOne = all.length > 1 && units.size === all.length && all.every(unitOf);
  return isOne ? units : new Map();
}

/** Of groups inside one another, it is the innermost. */
export function isDateGroup(element: Element): boolean {
  const [first] = element.getAttribute('role') === 'group' ? segmentsIn(element).values() : [];
  return first?.closest('[role=group]') === element;
}

/** The date field that an element is, or is a part of. */
export function dateFieldOf(element: Element): Element | undefined {
  let at: Element | null = element;
  for (let level = 0; at && level < (element.matches(SEGMENTS) ? 5 : 1); level++, at = at.parentElement)
    if (segmentsIn(at).size > 0) return at;
  return undefined;
}
