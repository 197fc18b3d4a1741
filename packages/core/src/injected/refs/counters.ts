/** Tells a number that counts something, and may change, from one that names a record. */
import { cached } from '../../shared/objects.ts';

const NUMBER = /\d+(?:[.,:]\d+)*/g;
/** "#12", "INV-12", a date, a leading zero, or four digits with no separator. */
const NAMING =
  /[#№\p{L}][-_]?\d|\b(?:no|nr|id)\W{1,2}\d|\d[-/]\d|\d\.\d+\.\d|(?<![\d.,:])(?:0\d+(?![\d:])|\d{4,})/iu;
/** In brackets or after a colon, with a sign or decimals, before a plural, or opening a phrase as in "1 reply". */
const MEASURING =
  /[([]\d|:\s*\d|\d\s*[\p{Sc}%+]|\p{Sc}\s*\d|\d[.,:]\d|\d\p{L}|\d (of|\p{L}+s)\b|^\P{L}*\d \p{L}/u;
const AFTER_PLURAL = /\p{L}(?<![su])s \d+\s*$/u;
const AGE =
  /\b(?:(?:about|over|less than) )?(?:an?|a few|\d+) ?\p{L}+ ago\b|\b(?:just )?now\b|\byesterday\b/giu;
/** The most that a bare number may move and still pass for a counter. */
const MAX_STEP = 10;
const MAX_KEPT = 5000;

/** After a turn of the page, each old row's words are compared with those of each new one. */
const bare = new Map<string, string>();

/** The text without its numbers, ages and plural endings, so that "1 reply" and "2 replies" are equal. */
export function withoutNumbers(text: string): string {
  if (bare.size > MAX_KEPT) bare.clear();
  return cached(bare, text, () =>
    text
      .replace(AGE, '')
      .replace(NUMBER, '')
      .replace(/(?<=\p{L})(?:ies|y|s)\b|[()[\]+]/gu, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );
}

/** The words of `text` that hold a number which `other` lacks, each between its neighbours. */
function changedNumbers(text: string, other: string): string[] {
  const kept = new Set(other.split(' '));
  const words = text.replace(AGE, '').split(' ');
  const context = (word = ''): string => (/\d/.test(word) ? '' : word);
  return words.flatMap((word, at) =>
    /\d/.test(word) && !kept.has(word) ? `${context(words[at - 1])} ${word} ${context(words[at + 1])}` : [],
  );
}

export const isMeasure = (text: string): boolean =>
  /^\P{L}*\d+ \p{L}+$/u.test(text) || text.replace(AGE, '') === '';
export const followsPlural = (text: string): boolean => AFTER_PLURAL.test(text);

export const numberIn = (text: string): number => Number(/\d+/.exec(text)?.[0] ?? 0);

/**
 * How two texts differ. `count`: only in numbers that plainly count or measure. `number`: only in a bare
 * number, which the caller must judge by its neighbours. Nothing if they differ in any other way.
 */
export function numberChange(before: string, now: string): 'count' | 'number' | undefined {
  if (withoutNumbers(before) !== withoutNumbers(now)) return undefined;
  const changed = [...changedNumbers(before, now), ...changedNumbers(now, before)];
  const agedOnly = before.replace(AGE, '') === now.replace(AGE, '');
  if ((changed.length === 0 && !agedOnly) || changed.some((text) => NAMING.test(text))) return undefined;
  if (changed.every((text) => MEASURING.test(text))) return 'count';
  if (changed.every(followsPlural)) return 'number';
  const isShort = !withoutNumbers(now).includes(' ');
  return isShort && Math.abs(numberIn(before) - numberIn(now)) <= MAX_STEP ? 'number' : undefined;
}

/** Whether the texts differ only in a row's position, counted from 0 or 1, which was `from` and is `to`. */
export function isRenumbered(before: string, now: string, from: number, to: number): boolean {
  if (from === to || before.replace(/\d+/g, '') !== now.replace(/\d+/g, '')) return false;
  const numbers = (now.match(/\d+/g) ?? []).map(Number);
  const followsRow = (old: number, next?: number): boolean =>
    [from, from + 1].includes(old) && next === old + to - from;
  return (before.match(/\d+/g) ?? [])
    .map(Number)
    .every((old, at) => numbers[at] === old || followsRow(old, numbers[at]));
}
