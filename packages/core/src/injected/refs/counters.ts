/** Tells a number that counts something, and may change, from one that names a record. */

const NUMBER = /\d+(?:[.,:]\d+)*/g;
/** "#12", "INV-12", a date, a leading zero, or four digits with no separator. */
const NAMING =
  /[#№\p{L}][-_]?\d|\b(?:no|nr|id)\W{1,2}\d|\d[-/]\d|\d\.\d+\.\d|(?<![\d.,:])(?:0\d+(?![\d:])|\d{4,})/iu;
/** In brackets, after a colon or a plural, with a unit or a noun, with decimals, or a sum of money. */
const MEASURING = /[([]\d|:\s*\d|\p{L}s\s+\d|\d\s*[\p{L}\p{Sc}%+]|\p{Sc}\s*\d|\d[.,:]\d/u;
const AGE =
  /\b(?:(?:about|over|less than) )?(?:an?|a few|\d+) ?\p{L}+ ago\b|\b(?:just )?now\b|\byesterday\b/giu;
/** The most that a bare number may move and still pass for a counter. */
const MAX_STEP = 10;

/** The text without its numbers, ages and plural endings, so that "1 reply" and "2 replies" are equal. */
export function withoutNumbers(text: string): string {
  return text
    .replace(AGE, '')
    .replace(NUMBER, '')
    .replace(/(?<=\p{L})(?:ies|y|s)\b|[()[\]+]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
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

export const numberIn = (text: string): number => Number(/\d+/.exec(text)?.[0] ?? 0);

/**
 * How two texts differ. `count`: only in numbers that plainly count or measure. `number`: only in a small bare
 * number, which the caller must judge by its neighbours. Nothing if they differ in any other way.
 */
export function numberChange(before: string, now: string): 'count' | 'number' | undefined {
  if (withoutNumbers(before) !== withoutNumbers(now)) return undefined;
  const changed = [...changedNumbers(before, now), ...changedNumbers(now, before)];
  const agedOnly = before.replace(AGE, '') === now.replace(AGE, '');
  if ((changed.length === 0 && !agedOnly) || changed.some((text) => NAMING.test(text))) return undefined;
  if (changed.every((text) => MEASURING.test(text))) return 'count';
  const isShort = !withoutNumbers(now).includes(' ');
  return isShort && Math.abs(numberIn(before) - numberIn(now)) <= MAX_STEP ? 'number' : undefined;
}

/** Whether the texts differ only in numbers that each moved by `shift`, as a row's position does. */
export function isRenumbered(before: string, now: string, shift: number): boolean {
  if (shift === 0 || before.replace(/\d+/g, '') !== now.replace(/\d+/g, '')) return false;
  const numbers = now.match(/\d+/g) ?? [];
  return (before.match(/\d+/g) ?? []).every((old, at) =>
    [0, shift].includes(Number(numbers[at]) - Number(old)),
  );
}
