import { unlessGone } from '../../browser/cdp/frame.ts';
import { clip } from '../../shared/marks.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';
import type { Entry } from './entry.ts';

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
