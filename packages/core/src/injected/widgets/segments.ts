/** Writing to a date or time field that has one spinbutton for each part. */

import { EMPTY_SEGMENT } from '../../shared/lexicon.ts';
import { dateFieldOf, segmentsIn, type Unit } from '../aria/segments.ts';
import { isReadOnly } from '../aria/values.ts';
import { isInside } from '../dom/tree.ts';
import { requireUsable } from '../input/fields.ts';
import { aimKeys, isAimed } from '../input/key-guard.ts';
import { called, hold, notActionable, resolve, type Target } from '../input/targets.ts';

export interface Segment {
  unit: Unit;
  text: string;
  /** Nothing while it is empty. */
  value: number | undefined;
  /** It is the one that the ref names. */
  own: boolean;
  /** It takes digits, and not only arrows. */
  typed: boolean;
}

export function readSegments(target: Target): Segment[] {
  const element = resolve(target);
  return [...segmentsIn(dateFieldOf(element) ?? element)].map(([unit, segment]) => {
    const text = segment.textContent.replace(/\p{Cf}/gu, '').trim();
    const shown = /^\d+$/.test(text) ? Number(text) : undefined;
    const stated =
      segment.ariaValueNow && !EMPTY_SEGMENT.test(segment.ariaValueText ?? '')
        ? Number(segment.ariaValueNow)
        : undefined;
    // A month that is shown by its name may be counted from 0.
    const base = unit === 'month' && segment.ariaValueMin === '0' ? 1 : 0;
    return {
      unit,
      text,
      value: shown ?? (stated === undefined ? undefined : stated + base),
      own: segment === element,
      typed: (segment as HTMLElement).isContentEditable,
    };
  });
}

/** Gives one part the focus, and aims the keys at it. They may come up in the next, to which the field moves on. */
export function focusSegment(target: Target, unit: Unit): void {
  const field = dateFieldOf(hold(target)) as Element;
  const segment = segmentsIn(field).get(unit) as HTMLElement;
  requireUsable(segment, called(target));
  if (isReadOnly(segment)) throw notActionable(`${called(target)} is read-only.`);
  // A part that has the focus already would add the digits to those typed before.
  segment.blur();
  segment.focus();
  aimKeys(
    (focused) => focused === segmentsIn(field).get(unit),
    (focused) => isInside(focused, field),
  );
  if (!isAimed()) throw notActionable(`The ${unit} of ${called(target)} does not take the focus.`, true);
}
