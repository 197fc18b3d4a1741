/** A date or a time that has one spinbutton for each part. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import type { Keys } from '../../browser/tab/keys.ts';
import type { Unit } from '../../injected/aria/segments.ts';
import type { Field } from '../../injected/input/inspection.ts';
import type { Segment } from '../../injected/widgets/segments.ts';
import { TabwardenError } from '../../shared/result.ts';
import { interrupted, rejected } from '../entering/entry.ts';
import type { Scope, Widget } from './scope.ts';

const MOMENT =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?[T ]?)?(?:(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))? ?(?<period>[ap]m)?)?$/i;
/** A month has its right number of days only once the year is known. */
const TYPING_ORDER: Unit[] = ['year', 'month', 'day', 'hour', 'minute', 'second', 'period'];
const MAX_STEPS = 150;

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

async function typePart(keys: Keys, field: Field, unit: Unit, wanted: string): Promise<void> {
  const characters = unit === 'period' ? wanted.slice(0, 1) : wanted.padStart(2, '0');
  for (const character of characters)
    if ((await keys.type(character)).fate === 'missed') throw interrupted({ field }, 0, characters.length);
}

async function stepPart(scope: Scope, keys: Keys, unit: Unit, wanted: string): Promise<void> {
  const seen = new Set<string>();
  for (;;) {
    const segment = (await scope.ask('readSegments')).find((one) => one.unit === unit);
    if (!segment || holds(segment, wanted) || seen.has(segment.text) || seen.size > MAX_STEPS) return;
    seen.add(segment.text);
    await keys.press((segment.value ?? 0) > Number(wanted) ? 'ArrowDown' : 'ArrowUp');
    await scope.nextFrame();
  }
}

async function set(scope: Scope, text: string, field: Field): Promise<void> {
  const segments = await scope.ask('readSegments');
  const parts = partsOf(text.trim(), segments);
  const units = TYPING_ORDER.filter((unit) => parts[unit]);
  if (units.length === 0 || units.some((unit) => !segments.some((segment) => segment.unit === unit))) {
    const names = segments.map(({ unit }) => unit).join(', ');
    throw new TabwardenError(
      'value_rejected',
      `${field.called} has the parts ${names}. Give them as 2026-01-15, 14:30 or 2026-01-15T14:30. Nothing was typed.`,
    );
  }
  await scope.withKeys(async (keys) => {
    for (const unit of units) {
      await scope.retry(() => scope.ask('focusSegment', unit));
      await scope.nextFrame();
      const wanted = parts[unit] as string;
      if (segments.find((segment) => segment.unit === unit)?.typed) await typePart(keys, field, unit, wanted);
      else await stepPart(scope, keys, unit, wanted);
    }
  });
  await scope.settle();
  const now = await unlessGone(scope.ask('readSegments'));
  if (now?.some((segment) => parts[segment.unit] && !holds(segment, parts[segment.unit] as string)))
    throw rejected({ field, hidden: false }, now.map(({ unit, text }) => `${unit} ${text}`).join(', '));
}

export const segmentedDate: Widget = { takes: ({ kind }) => kind === 'date', set };
