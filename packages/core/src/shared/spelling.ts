import { distance } from 'fastest-levenshtein';

const LONGEST_WORD = 100;

function letters(word: string): string {
  return word.toLowerCase().replace(/[-_\s]/g, '');
}

/** The known word that `word` was most likely meant to be, if any is close. Case and dashes do not count. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = letters(word);
  let best: string | undefined;
  let fewest = Number.POSITIVE_INFINITY;
  for (const candidate of known) {
    const meant = letters(candidate);
    const edits = distance(typed, meant);
    const [short, long] = typed.length < meant.length ? [typed, meant] : [meant, typed];
    const misspelt = edits <= Math.ceil(long.length / 3) && edits < short.length;
    const swapped = edits <= 2 && [...typed].sort().join() === [...meant].sort().join();
    const shortened = short.length >= 3 && (long.startsWith(short) || long.endsWith(short));
    if ((misspelt || swapped || shortened) && edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}

/** A sentence to append to a refusal, or nothing when no known word is close. */
export function didYouMean(word: string, known: Iterable<string>, prefix = ''): string {
  const match = nearest(word, known);
  return match === undefined ? '' : ` Did you mean ${prefix}${match}?`;
}
