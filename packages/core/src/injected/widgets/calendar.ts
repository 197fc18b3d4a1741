/** The days and the arrows of the calendar that a date picker has opened. */

import { listens } from '../aria/affordances.ts';
import { CONTROLS } from '../aria/roles.ts';
import { fieldValue } from '../aria/values.ts';
import { closest, isInside, parentOf, queryDeep } from '../dom/tree.ts';
import { called, notActionable, Refusal, resolve, survives, type Target } from '../input/targets.ts';
import { lineFor } from '../refs/descriptions.ts';
import { type Arrow, arrowOf, asPairs, isOff, sendsForm } from './arrows.ts';
import { monthOf, monthsAmong } from './months.ts';
import { appearedFor, hangingAt, keep, namedBy, targetOf } from './popup.ts';
import { sight, visibleTexts } from './sight.ts';

const MAX_LISTED = 8;

interface Month {
  popup: Element;
  days: Element[];
  /** In months since the year 0. */
  month: number;
}

function monthsOf(target: Target): Month[] {
  const field = resolve(target);
  const named = namedBy(field).filter((popup) => !isInside(field, popup));
  for (const find of [() => named, () => appearedFor(target), () => hangingAt(field)]) {
    const months = [...new Set(find())].flatMap((popup) =>
      monthsAmong(visibleTexts(popup)).flatMap((days) => {
        const month = monthOf(days, popup);
        return month === undefined ? [] : [{ popup, days, month }];
      }),
    );
    keep(
      target,
      months.map(({ popup }) => popup),
    );
    if (months.length > 0) return months;
  }
  return [];
}

/** The months that the field's calendar shows. None if it is closed. */
export const shownMonths = (target: Target): number[] =>
  survives(target) ? monthsOf(target).map(({ month }) => month) : [];

/** A calendar that fades out still shows, but takes no press. */
export const isFading = (target: Target): boolean =>
  monthsOf(target).some(({ popup }) => Number(getComputedStyle(popup).opacity) < 0.95);

/** What can be pressed above the days, or beside them. */
function headOf({ popup, days }: Month): Element[] {
  const { top } = (days[0] as Element).getBoundingClientRect();
  const isSeen = sight();
  const points = (at: Element | null): boolean => at !== null && getComputedStyle(at).cursor === 'pointer';
  const all = queryDeep(popup, '*').filter(
    (one) =>
      (one.matches(`${CONTROLS}, a, [onclick]`) ||
        listens(one, 'click') ||
        (points(one) && !points(parentOf(one)))) &&
      !one.matches('select, textarea, input:not([type=button], [type=submit])') &&
      !days.some((day) => isInside(day, one)) &&
      one.getBoundingClientRect().top < top &&
      isSeen(one),
  );
  // A box that only listens for what it holds is no control, and nor is a part of one.
  const holds = (one: Element, other: Element): boolean => one !== other && isInside(other, one);
  const own = all.filter((one) => one.matches(`${CONTROLS}, a`) || !all.some((other) => holds(one, other)));
  return own.filter((one) => !own.some((other) => holds(other, one)));
}

/** The arrows that point one way, the shortest step first. Whatever else the popup holds is never tried. */
function arrowsOf(month: Month, way: number): Element[] {
  const head = headOf(month).map((control): [Element, Arrow] => [control, arrowOf(control)]);
  const pointing = head.filter(([, arrow]) => arrow.way !== 0);
  const icons = head.filter(([, { isIcon }]) => isIcon).map(([icon]) => icon);
  return (pointing.length > 0 ? pointing : asPairs(icons))
    .filter(([control, arrow]) => arrow.way === way && !sendsForm(control))
    .sort(([, a], [, b]) => Number(a.leaps) - Number(b.leaps))
    .map(([control]) => control);
}

export function countArrows(target: Target, way: number): number {
  const [month] = monthsOf(target);
  return month ? arrowsOf(month, way).filter((arrow) => !isOff(arrow)).length : 0;
}

export function findArrow(target: Target, way: number, index: number): Target {
  const [month] = monthsOf(target);
  const arrow = month && arrowsOf(month, way)[index];
  if (arrow && !isOff(arrow)) return targetOf(arrow, "The calendar's arrow");
  if (arrow) throw notOffered(target);
  const controls = month
    ? headOf(month)
        .slice(0, MAX_LISTED)
        .map((control) => lineFor(control))
    : [];
  throw notActionable(
    `The calendar of ${called(target)} is open, but has no arrow that leads to that month. ${controls.length > 0 ? `Turn it yourself, and fill again. It has ${controls.join(', ')}.` : 'Take a snapshot.'}`,
  );
}

const notOffered = (target: Target): Refusal =>
  new Refusal('value_rejected', `The calendar of ${called(target)} does not offer that day. It is open now.`);

export function findDay(target: Target, month: number, day: number): Target {
  const cell = monthsOf(target).find((one) => one.month === month)?.days[day - 1];
  if (
    !cell ||
    closest(cell, (at) => at.textContent === cell.textContent && isOff(at) && at.matches(':not(button > *)'))
  )
    throw notOffered(target);
  return targetOf(cell.closest('button') ?? cell, 'The day');
}

/** What a picker shows: itself, or in the field beside its button. Nothing if it has gone. */
export function shownDate(target: Target): string | undefined {
  if (!survives(target)) return undefined;
  const picker = resolve(target);
  const beside = picker.matches('input')
    ? []
    : queryDeep(parentOf(picker) ?? picker, 'input, [role=spinbutton]');
  return [picker, ...beside].map(fieldValue).join(' ').trim();
}
