/** Date pickers that open a calendar. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import type { Field } from '../../injected/input/inspection.ts';
import { TabwardenError } from '../../shared/result.ts';
import { DATE } from '../entering/entry.ts';
import type { Scope, Widget } from './scope.ts';

const MAX_TURNS = 150;
const YEAR = 12;
const WRITTEN_DATE = /^\d{1,4}([-./])\d\d?\1\d{2,4}\b/;

const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);
const isOpen = async (scope: Scope): Promise<boolean> =>
  ((await unlessGone(scope.ask('shownMonths'))) ?? []).length > 0;

/** Presses arrows for as long as each press brings the month nearer. It learns from a press how far that arrow goes. */
async function turnTo(scope: Scope, wanted: number, called: string, check: () => void): Promise<void> {
  let shown = await scope.ask('shownMonths');
  let mayLeap = true;
  for (let turns = 0; !shown.includes(wanted); turns++) {
    const from = shown[0] as number;
    const way = Math.sign(wanted - from);
    const leaps: boolean =
      mayLeap && Math.abs(wanted - from) >= YEAR && (await scope.ask('countArrows', way)) === 2;
    await scope.press(await scope.ask('findArrow', way, Number(leaps)));
    await scope.settle();
    check();
    // A month that slides out shows for a moment beside the new one.
    await scope.whileLoading(true, async () => {
      shown = await scope.ask('shownMonths');
      return shown.length > 0 && shown[0] !== from;
    });
    const moved = ((shown[0] ?? from) - from) * way;
    if (leaps) mayLeap = moved === YEAR;
    if (
      shown.includes(wanted) ||
      (moved > 0 && (leaps || moved <= Math.abs(wanted - from)) && turns < MAX_TURNS)
    )
      continue;
    const why = moved > 0 ? `did not reach that month in ${turns + 1} turns` : 'came no nearer to that month';
    const arrow =
      shown.length > 0
        ? await scope.ask('admit', await scope.ask('findArrow', way, Number(leaps)))
        : 'its arrow';
    throw new TabwardenError(
      'not_actionable',
      `The calendar of ${called} ${why} by ${arrow}, so no day was picked. Take a snapshot.`,
    );
  }
}

/** Opens the calendar, turns it to the month, and clicks the day. `date` is in its standard form. */
async function pickDate(scope: Scope, date: string, { called, calendar }: Field): Promise<void> {
  const [year, month, day] = numbersIn(date) as [number, number, number];
  async function open(): Promise<void> {
    await scope.press();
    await scope.settle();
    if (await scope.whileLoading(true, () => isOpen(scope))) return;
    throw new TabwardenError(
      'not_actionable',
      `${called} was clicked, and shows no calendar that can be read. Take a snapshot.`,
    );
  }
  await scope.whileLoading(true, async () => !(await scope.ask('isFading')));
  if (!(await isOpen(scope))) {
    // Some calendars open only when the focus comes.
    await scope.leaveField();
    await (calendar === 'button' ? scope.search(open) : open());
  }
  const wanted = year * YEAR + month - 1;
  if (!(await scope.ask('shownMonths')).includes(wanted))
    await scope.search((check) => turnTo(scope, wanted, called, check));
  await scope.press(await scope.ask('findDay', wanted, day));
  await scope.settle();
  const shown = await unlessGone(scope.ask('shownDate'));
  const numbers = numbersIn(shown ?? '');
  const hasYear = numbers.includes(year) || numbers.every((number) => number < 100);
  const hasMonth = numbers.includes(month) || !WRITTEN_DATE.test(shown ?? '');
  if (shown === undefined || (numbers.includes(day) && hasMonth && hasYear)) return;
  throw new TabwardenError(
    'value_rejected',
    `The day was clicked in the calendar, but ${called} shows "${shown}". The picker may want it confirmed; take a snapshot.`,
  );
}

export const calendar: Widget = {
  takes: (field, text) =>
    (field.calendar === 'only' || field.calendar === 'button') && DATE.test(text.trim()),
  set: (scope, text, field) => scope.ask('noteShown').then(() => pickDate(scope, text, field)),
};

/** Whether a text that is typed into the field may open a calendar. */
export const mayOpenCalendar = (field: Field, text: string): boolean =>
  field.calendar !== undefined && WRITTEN_DATE.test(text);

/**
 * A picker takes a typed date only on Enter. If it does not understand the text, the day is picked instead.
 * Returns what the field then shows, or nothing if it is no picker.
 */
export async function confirmDate(
  scope: Scope,
  field: Field,
  text: string,
  given: string,
): Promise<string | undefined> {
  const isPicker = field.calendar === 'stated' && field.dateFormat !== undefined;
  if (!isPicker && !(await isOpen(scope))) return undefined;
  await scope.withKeys(async (keys) => {
    await scope.focus();
    await keys.press('End');
    await scope.confirm(keys);
  });
  const shown = await unlessGone(scope.ask('shownDate'));
  const staysOpen = await isOpen(scope);
  if (shown === undefined || (shown === text && !staysOpen)) return text;
  if (DATE.test(given.trim())) {
    await pickDate(scope, given, field);
    return (await unlessGone(scope.ask('shownDate'))) ?? text;
  }
  if (!staysOpen && numbersIn(shown).join().startsWith(numbersIn(text).join())) return shown;
  throw new TabwardenError(
    'value_rejected',
    `${field.called} shows "${shown}", and its picker has not taken the text as a date. Give it as 2026-01-15.`,
  );
}
