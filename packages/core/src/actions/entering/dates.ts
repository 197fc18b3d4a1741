/** A date in its standard form, for fields that want it written, typed or picked in another way. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import { withKeys } from '../../browser/tab/keys.ts';
import { clickOn } from '../../browser/tab/pointer.ts';
import type { Unit } from '../../injected/aria/segments.ts';
import type { Field } from '../../injected/input/inspection.ts';
import type { Segment } from '../../injected/input/segments.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';
import { type Entry, interrupted, rejected } from './entry.ts';

const DATE = /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/;
const MOMENT =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?[T ]?)?(?:(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))? ?(?<period>[ap]m)?)?$/i;
/** A month has its right number of days only once the year is known. */
const TYPING_ORDER: Unit[] = ['year', 'month', 'day', 'hour', 'minute', 'second', 'period'];
const MAX_TURNS = 150;

/** 2026-03-15 as a field's hint wants it, such as 15.03.2026. Any other text stays as it is. */
export function inOwnFormat(text: string, { dateFormat, kind }: Field): string {
  const { year, month = '', day = '' } = DATE.exec(text.trim())?.groups ?? {};
  if (!year || !dateFormat || kind !== 'text') return text;
  // The letter j stands for the year in German, and for the day in French.
  return dateFormat.replace(/\p{L}+/gu, (part) =>
    part.length === 4 ? year : /m/i.test(part) ? month : /[ya]/i.test(part) ? year.slice(2) : day,
  );
}

/** What to type into each part: from a standard form, from the parts in the field's own order, or for one part. */
function partsOf(text: string, segments: Segment[]): Partial<Record<Unit, string>> {
  const own = segments.find((segment) => segment.own);
  if (own && /^(\d{1,4}|[ap]m)$/i.test(text)) return { [own.unit]: text };
  const words = text.match(/\d+|[ap]m/gi) ?? [];
  const inOrder =
    words.length === segments.length
      ? Object.fromEntries(segments.map(({ unit }, at) => [unit, words[at]]))
      : {};
  const parts = { ...(MOMENT.exec(text)?.groups ?? inOrder) };
  const hasPeriod = segments.some(({ unit }) => unit === 'period');
  if (parts.hour && hasPeriod && !parts.period)
    Object.assign(parts, {
      period: Number(parts.hour) < 12 ? 'am' : 'pm',
      hour: String(Number(parts.hour) % 12 || 12),
    });
  if (parts.period && !hasPeriod)
    Object.assign(parts, {
      hour: String((Number(parts.hour) % 12) + (/p/i.test(parts.period) ? 12 : 0)),
      period: undefined,
    });
  return parts;
}

const holds = ({ unit, text, value }: Segment, wanted: string): boolean =>
  unit === 'period' ? text[0]?.toLowerCase() === wanted[0]?.toLowerCase() : value === Number(wanted);

export async function setSegments(context: ActionContext, entry: Entry): Promise<void> {
  const { element, field } = entry;
  const { frame, target } = element;
  const segments = await frame.call('readSegments', target);
  const parts = partsOf(entry.text.trim(), segments);
  const units = TYPING_ORDER.filter((unit) => parts[unit]);
  if (units.length === 0 || units.some((unit) => !segments.some((segment) => segment.unit === unit))) {
    const names = segments.map(({ unit }) => unit).join(', ');
    throw new TabwardenError(
      'value_rejected',
      `${field.called} has the parts ${names}. Give them as 2026-01-15, 14:30 or 2026-01-15T14:30. Nothing was typed.`,
    );
  }
  await withKeys(context.tab, element, async (keys) => {
    for (const unit of units) {
      await context.retryUntilActionable(() => frame.call('focusSegment', target, unit));
      await frame.call('nextFrame');
      const digits =
        unit === 'period' ? (parts[unit] as string).slice(0, 1) : (parts[unit] as string).padStart(2, '0');
      for (const digit of digits)
        if ((await keys.type(digit)).fate === 'missed') throw interrupted(entry, 0, digits.length);
    }
  });
  await context.settle({ frame: true });
  const now = await unlessGone(frame.call('readSegments', target));
  if (now?.some((segment) => parts[segment.unit] && !holds(segment, parts[segment.unit] as string)))
    throw rejected(entry, now.map(({ unit, text }) => `${unit} ${text}`).join(', '));
}

export const wantsCalendar = ({ field, text }: Entry): boolean =>
  field.calendar === 'only' && DATE.test(text.trim());

/** Opens a picker's calendar, turns it to the month, and clicks the day. */
export async function pickDate(context: ActionContext, entry: Entry): Promise<void> {
  const { tab, settle, retryUntilActionable } = context;
  const { element, field } = entry;
  const { frame, target } = element;
  const [year, month, day] = entry.text.trim().split('-').map(Number) as [number, number, number];
  const date = { year, month, day };
  await frame.call('stateOf', target, true);
  let next: Awaited<ReturnType<typeof look>> = { click: target, isDay: false, shows: 0 };
  const look = () => frame.call('findDay', target, date);
  for (let turns = 0; next && turns <= MAX_TURNS; turns++) {
    const { click, isDay } = next;
    await retryUntilActionable(() => clickOn(tab, { frame, target: click }));
    await settle({ frame: true });
    if (isDay) {
      const shown = await unlessGone(frame.call('shownDate', target));
      const numbers = (shown?.match(/\d+/g) ?? []).map(Number);
      if (shown === undefined || numbers.includes(day)) return;
      throw new TabwardenError(
        'value_rejected',
        `The day was clicked in the calendar, but ${field.called} shows "${shown}". The picker may want it confirmed; take a snapshot.`,
      );
    }
    next = await look();
  }
  const why = next
    ? `was turned ${MAX_TURNS} times without reaching that month`
    : 'was clicked, and shows no calendar that can be read';
  throw new TabwardenError('not_actionable', `${field.called} takes no text. It ${why}. Take a snapshot.`);
}
