import { unlessGone } from '../../browser/cdp/frame.ts';
import type { Element } from '../../browser/tab/pointer.ts';
import type { Field } from '../../injected/input/inspection.ts';
import { clip } from '../../shared/marks.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';

/** One text on its way into one field. */
export interface Entry {
  action: 'fill' | 'type';
  element: Element;
  field: Field;
  /** With secrets filled in. */
  text: string;
  hasSecret: boolean;
  hidden: boolean;
  replace: boolean;
}

/** What could not be checked about text that went in, for the result to say. */
export type Note = string | undefined;

export function rejected({ field, hidden }: Pick<Entry, 'field' | 'hidden'>, value: string): TabwardenError {
  const holds = hidden ? `${value.length} characters that differ from it` : JSON.stringify(clip(value, 400));
  return new TabwardenError(
    'value_rejected',
    `${field.called} did not keep the text as given: it holds ${holds}. If that will do, go on; otherwise adjust the text.`,
  );
}

export function interrupted({ field }: Pick<Entry, 'field'>, typed: number, total: number): TabwardenError {
  const part =
    typed === 0 ? 'nothing was typed' : `only the first ${typed} of ${total} characters were typed`;
  return new TabwardenError(
    'not_actionable',
    `The page moved the focus away from ${field.called}, so ${part}. No key went elsewhere. Take a snapshot.`,
  );
}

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

const MAX_SHOWN = 400;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/** Each way to read an amount, whose decimals may follow a point or a comma. */
function amountsIn(text: string): number[] {
  const [withPoint, withComma] = [
    text.replace(/[^\d.-]/g, ''),
    text.replace(/[^\d,-]/g, '').replace(',', '.'),
  ];
  return [withPoint, withComma].map(Number.parseFloat).filter(Number.isFinite);
}

/** Whether the page has only dressed the text up, with separators, capitals, a prefix or a unit. */
function saysTheSame(typed: string, left: string): boolean {
  const isAmount = /^-?\d{1,6}([.,]\d+)?$/.test(typed.trim());
  if (isAmount && amountsIn(left).includes(Number(typed.replace(',', '.')))) return true;
  return isAmount ? lettersOf(left) === lettersOf(typed) : lettersOf(left).includes(lettersOf(typed));
}

/** What a filled field is reformatted as when the focus leaves it. Throws if that says something else. */
export async function onLeaving({ tab, settle }: ActionContext, entry: Entry): Promise<string | undefined> {
  const { field, element, text, hidden } = entry;
  if (field.kind !== 'text' || field.suggests || hidden) return undefined;
  const requests = tab.traffic.prompted;
  const left = await unlessGone(element.frame.call('tryLeaving'));
  if (left !== undefined || tab.traffic.prompted > requests || tab.navigation.pending) await settle();
  if (left === undefined || saysTheSame(text, left)) return left && clip(left, MAX_SHOWN);
  throw new TabwardenError(
    'value_rejected',
    `${field.called} took the text, but holds ${JSON.stringify(clip(left, MAX_SHOWN))} once the focus leaves it. The page may have acted on the text. If that will do, go on; otherwise adjust it.`,
  );
}
