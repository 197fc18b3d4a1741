/** Date pickers that open a calendar. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import { withKeys } from '../../browser/tab/keys.ts';
import { clickOn } from '../../browser/tab/pointer.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';
import { DATE } from './dates.ts';
import type { Entry } from './entry.ts';

const MAX_TURNS = 150;
const WRITTEN_DATE = /^\d{1,4}([-./])\d\d?\1\d{2,4}\b/;

const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

export const wantsCalendar = ({ field, text }: Entry): boolean =>
  field.calendar === 'only' && DATE.test(text.trim());

/** Opens a picker's calendar, turns it to the month, and clicks the day. `date` is in its standard form. */
export async function pickDate(
  context: ActionContext,
  { element, field }: Entry,
  date: string,
): Promise<void> {
  const { tab, settle, retryUntilActionable } = context;
  const { frame, target } = element;
  const [year, month, day] = numbersIn(date) as [number, number, number];
  const look = () => frame.call('findDay', target, { year, month, day });
  const isOpen = await frame.call('showsCalendar', target);
  if (!isOpen) await frame.call('stateOf', target, true);
  let next = isOpen ? await look() : { click: target, isDay: false };
  for (let turns = 0; next && turns <= MAX_TURNS; turns++, next = await look()) {
    const { click, isDay } = next;
    await retryUntilActionable(() => clickOn(tab, { frame, target: click }));
    await settle({ frame: true });
    if (!isDay) continue;
    const shown = await unlessGone(frame.call('shownDate', target));
    if (shown === undefined || numbersIn(shown).includes(day)) return;
    throw new TabwardenError(
      'value_rejected',
      `The day was clicked in the calendar, but ${field.called} shows "${shown}". The picker may want it confirmed; take a snapshot.`,
    );
  }
  const why = next
    ? `was turned ${MAX_TURNS} times without reaching that month`
    : 'was clicked, and shows no calendar that can be read';
  throw new TabwardenError('not_actionable', `${field.called} ${why}. Take a snapshot.`);
}

/**
 * A picker takes a typed date only on Enter. If it does not understand the text, the day is picked instead.
 * Returns what the field then shows, or nothing if it is no picker.
 */
export async function confirmDate(
  context: ActionContext,
  entry: Entry,
  given: string,
): Promise<string | undefined> {
  const { element, field, text } = entry;
  const { frame, target } = element;
  if (!field.calendar || entry.hidden || !WRITTEN_DATE.test(text)) return undefined;
  const isPicker = field.calendar === 'stated' && field.dateFormat !== undefined;
  if (!isPicker && !(await unlessGone(frame.call('showsCalendar', target)))) return undefined;
  await withKeys(context.tab, element, async (keys) => {
    await frame.call('focus', target);
    await keys.press('End');
    await frame.call('holdSubmits', true);
    await keys.press('Enter').finally(() => unlessGone(frame.call('holdSubmits', false)));
  });
  await context.settle({ frame: true });
  const shown = await unlessGone(frame.call('shownDate', target));
  const isOpen = await unlessGone(frame.call('showsCalendar', target));
  if (shown === undefined || (shown === text && !isOpen)) return text;
  if (DATE.test(given.trim())) {
    await pickDate(context, entry, given);
    return (await unlessGone(frame.call('shownDate', target))) ?? text;
  }
  if (!isOpen && numbersIn(shown).join().startsWith(numbersIn(text).join())) return shown;
  throw new TabwardenError(
    'value_rejected',
    `${field.called} shows "${shown}", and its picker has not taken the text as a date. Give it as 2026-01-15.`,
  );
}
