/** No real character is this long. A longer pile of combining marks is cut, so that paging always advances. */
const LONGEST_CHARACTER = 64;

/**
 * The longest start of `text` that has at most `max` UTF-16 units and does not end inside a character
 * as a reader sees it. Nothing is added; a lone surrogate becomes U+FFFD.
 *
 * @example
 * cap('ab👍🏽', 5); // 'ab'
 */
export function cap(text: string, max: number): string {
  if (text.length <= max) return text.toWellFormed();
  if (!(max >= 1)) return '';
  const limit = Math.floor(max);
  // Whether there is a boundary at the limit depends on the code point after it.
  const start = text.slice(0, limit + 2).toWellFormed();
  const boundary = new Intl.Segmenter().segment(start).containing(limit)?.index ?? 0;
  if (limit - boundary <= LONGEST_CHARACTER) return start.slice(0, boundary);
  return start.slice(0, (start.codePointAt(limit - 1) as number) > 0xffff ? limit - 1 : limit);
}
