import type { Field } from '../../injected/input/inspection.ts';

export const DATE = /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/;

/** 2026-03-15 as a field's hint wants it, such as 15.03.2026. Any other text stays as it is. */
export function inOwnFormat(text: string, { dateFormat, kind }: Field): string {
  const { year, month = '', day = '' } = DATE.exec(text.trim())?.groups ?? {};
  if (!year || !dateFormat || kind !== 'text') return text;
  // The letter j stands for the year in German, and for the day in French.
  return dateFormat.replace(/\p{L}+/gu, (part) =>
    part.length === 4 ? year : /m/i.test(part) ? month : /[ya]/i.test(part) ? year.slice(2) : day,
  );
}
