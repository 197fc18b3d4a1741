/** Scripts that put no space between words, or glue particles to them. These are matched as substrings. */
export const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';

const LETTER = `[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]`;
/** A word, or an identifier such as `os.cpu_count`. */
const WORD = new RegExp(`${LETTER}+(?:[._]${LETTER}+)*`, 'gv');
/** The same for text whose letters are all ASCII, and much faster. */
const ASCII_WORD = /[a-z\d]+(?:[._][a-z\d]+)*/gi;
const MAY_BE_FOREIGN = /[^\0-\xa9\u2000-\u206f]/;

export function wordsOf(text: string): string[] {
  return text.match(MAY_BE_FOREIGN.test(text) ? WORD : ASCII_WORD) ?? [];
}

/** Lower case, without accents. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u064b-\u0652]/g, '')
    .toLowerCase()
    .replaceAll('ß', 'ss');
}

/** The words inside an identifier: `maxWorkers` and `max_workers` both hold `max` and `workers`. */
export function partsOf(word: string): string[] {
  return word.split(/[._]|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)/u);
}

/**
 * How alike two folded words are, from 0 to 1, in any language: inflections share a long start, and
 * compounds hold one another.
 */
export function likeness(asked: string, seen: string, inflected: boolean): number {
  const shorter = Math.min(asked.length, seen.length);
  const longer = Math.max(asked.length, seen.length);
  if (shorter < 4 || (asked[0] as string) <= '9') return 0;
  let shared = 0;
  while (shared < shorter && asked[shared] === seen[shared]) shared++;
  if (inflected && shared >= 4 && shared >= shorter - 2 && shared >= longer - 4) return 0.85;
  if (shared >= 5 && shared >= shorter - 2) return 0.55;
  if (shared === shorter) return 0.4;
  if (shorter >= 5 && (seen.includes(asked) || asked.includes(seen))) return inflected ? 0.55 : 0.4;
  return 0;
}
