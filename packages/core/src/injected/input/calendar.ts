/** Finds a day, or the way to its month, in the calendar that a date picker has opened. */
import { iconOf } from '../aria/inference.ts';
import { labelOf, nameOf } from '../aria/names.ts';
import { fieldValue, isDisabled, isReadOnly } from '../aria/values.ts';
import { Refusal } from '../dom/refusal.ts';
import { closest, isInside, isRendered, parentOf, queryDeep } from '../dom/tree.ts';
import { targetOf } from './dropdowns/choices.ts';
import { visibleTexts, wasShown } from './dropdowns/options.ts';
import { called, resolve, survives, type Target } from './targets.ts';

export interface Day {
  year: number;
  month: number;
  day: number;
}

/** `only`: it takes no text. `stated`: it takes text, and says that it has a popup. */
export type Calendar = 'only' | 'stated' | 'maybe';

const DATE_WORDS = /date|calendar|picker|datum|fecha|birth|\bdue\b/i;

export function calendarOf(field: Element): Calendar | undefined {
  const isInput = field.matches('input:is([type=text], :not([type]))');
  if (isInput && !isReadOnly(field)) return field.closest('[aria-haspopup]') ? 'stated' : 'maybe';
  const words =
    [field, parentOf(field)].map((at) => at?.getAttribute('class')).join() + nameOf(field, 'button');
  const opens =
    field.matches('[aria-haspopup=dialog], [aria-haspopup=grid]') ||
    (field.matches('button:not([form] *, [type=submit]), [role=button], [role=combobox]') &&
      DATE_WORDS.test(words));
  return isInput || (opens && !field.matches('input')) ? 'only' : undefined;
}

function monthIn(text: string): number | undefined {
  const year = /(?<!\d)(1[89]|2[01])\d\d(?!\d)/.exec(text);
  if (!year) return undefined;
  const words = text.toLowerCase().split(/[^\p{L}]+/u);
  const locales = [
    ...(/^[a-z]{2,3}(-[a-z]{2})?$/i.test(document.documentElement.lang)
      ? [document.documentElement.lang]
      : []),
    'en',
  ];
  const namesOf = (month: number): string[] =>
    locales.flatMap((locale) =>
      (['long', 'short'] as const).map((form) =>
        new Date(2000, month).toLocaleString(locale, { month: form }).toLowerCase().replace('.', ''),
      ),
    );
  const named = Array.from({ length: 12 }, (_, month) => month).filter((month) =>
    namesOf(month).some((name) => words.includes(name)),
  );
  const numeric = /\d{4}\s*[年년/.-]\s*(\d\d?)(?!\d)/.exec(text)?.[1];
  const month = named.length === 1 ? named[0] : numeric ? Number(numeric) - 1 : undefined;
  return month === undefined ? undefined : Number(year[0]) * 12 + month;
}

const numberOn = (cell: Element): number => Number(/^\s*(\d\d?)\s*$/.exec(cell.textContent)?.[1]);

/** Each run of cells from 1 to the end of a month. */
function monthsIn(cells: Element[]): Element[][] {
  const runs: Element[][] = [];
  for (const cell of cells) {
    const run = runs.at(-1);
    if (run && numberOn(cell) === run.length + 1) run.push(cell);
    else if (numberOn(cell) === 1) runs.push([cell]);
  }
  return runs.filter(({ length }) => length >= 28 && length <= 31);
}

/** In months since the year 0: as one of its days states it, or else the caption above it. */
function monthOf(days: Element[]): number | undefined {
  const middle = days[14] as Element;
  const stated = [middle, parentOf(middle), middle.closest('td, [role=gridcell]')].flatMap((at) =>
    ['aria-label', 'title', 'data-date', 'data-day'].map((name) => monthIn(at?.getAttribute(name) ?? '')),
  );
  let month = stated.find((one) => one !== undefined);
  closest(middle, (at) => {
    if (month !== undefined || at === document.body) return true;
    const texts = visibleTexts(at)
      .filter((text) => text.localName !== 'option')
      .map((text) => (text.matches('input') ? fieldValue(text) : text.textContent));
    month = monthIn(labelOf(at)) ?? monthIn([...texts, ...queryDeep(at, 'select').map(fieldValue)].join(' '));
    return false;
  });
  return month;
}

function turnerNear(day: Element, months: number): Element | undefined {
  const way = months > 0 ? /next|forward|[›»>→]|right/i : /prev|back|last|[‹«<←]|left/i;
  const wordsOn = (one: Element): string =>
    `${one.ariaLabel ?? ''} ${one.getAttribute('title') ?? ''} ${one.getAttribute('class')} ${one.textContent.length < 20 ? one.textContent : ''} ${one.matches('button') ? iconOf(one) : ''}`;
  let found: Element | undefined;
  closest(day, (at) => {
    const all = queryDeep(at, '*').filter(
      (one) =>
        !numberOn(one) &&
        one.textContent.length < 20 &&
        way.test(wordsOn(one)) &&
        isRendered(one) &&
        !isDisabled(one) &&
        (one.matches('button, a, [role=button]') || getComputedStyle(one).cursor === 'pointer'),
    );
    const outer = all.filter((one) => !all.some((other) => other !== one && isInside(one, other)));
    const [years, others] = [true, false].map((byYear) =>
      outer.filter((one) => /year|super|double|[«»]/i.test(wordsOn(one)) === byYear),
    );
    found =
      (Math.abs(months) >= 12 ? years?.[0] : undefined) ??
      others?.[0] ??
      (outer.some((one) => /year/i.test(wordsOn(one))) ? undefined : outer[0]);
    return found || at === document.body;
  });
  return found;
}

/** Whether a calendar has popped up, and does not just stand on the page. */
export function showsCalendar(target: Target): boolean {
  if (!survives(target)) return false;
  const field = resolve(target);
  const floats = (at: Element): boolean =>
    !isInside(field, at) && /absolute|fixed/.test(getComputedStyle(at).position);
  const fades = (at: Element): boolean =>
    getComputedStyle(at).opacity === '0' && at.getAnimations().length === 0;
  return monthsIn(visibleTexts().filter(numberOn)).some(
    ([day = null]) => closest(day, floats) && !closest(day, fades),
  );
}

/** What to click next, and the month that shows. Nothing if no calendar shows. */
export function findDay(
  target: Target,
  { year, month, day }: Day,
): { click: Target; isDay: boolean; shows: number } | undefined {
  const field = resolve(target);
  const cells = visibleTexts().filter(numberOn);
  const fresh = monthsIn(cells.filter((cell) => !wasShown(cell, field)));
  const all = monthsIn(cells);
  const months = (fresh.length > 0 ? fresh : all.length <= 2 ? all : []).map((days) => ({
    days,
    shows: monthOf(days),
  }));
  const wanted = year * 12 + month - 1;
  const { days, shows } = months.find((one) => one.shows === wanted) ?? months[0] ?? {};
  if (!days || shows === undefined) return undefined;
  const cell = shows === wanted ? days[day - 1] : turnerNear(days[0] as Element, wanted - shows);
  if (
    !cell ||
    isDisabled(cell) ||
    closest(
      cell,
      (at) => at.textContent === cell.textContent && /disabled/.test(at.getAttribute('class') ?? ''),
    )
  )
    throw new Refusal(
      'value_rejected',
      `The calendar of ${called(target)} does not offer that day. It is open now.`,
    );
  return { click: targetOf(cell.closest('button') ?? cell, 'The calendar'), isDay: shows === wanted, shows };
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
