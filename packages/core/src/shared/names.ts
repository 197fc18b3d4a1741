/** Which of some things a caller's text names. */
import { fold } from './fold.ts';
import { oneLine } from './marks.ts';

/** No result cuts a name shorter than this, so the "…" of a shorter one is its own. */
const SHORTEST_CUT = 30;
const ALIKE = 0.5;

/** A name as it is compared: without case, accents, spacing, the `*` or `:` after a label, or marks of style that part no numbers. */
export const bareName = (name: string): string =>
  fold(oneLine(name.replace(/~~|(?<=\p{L})\^/gu, '')))
    .replace(/(?<!\d) | (?!\d)/g, '')
    .replace(/(?<=[^*:])[*:]{1,3}$/, '');

/** Whether the text is those parts in order, with anything between them. */
function hasParts(text: string, [first = '', ...rest]: string[]): boolean {
  const last = rest.pop() ?? '';
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

/** The test for a text that stands for only a part of a name: it has a `*`, or is a name that a result cut short. */
export function patternOf(wanted: string): ((name: string) => boolean) | undefined {
  const written = wanted.length >= SHORTEST_CUT ? wanted.replace(/(…|\.\.\.)$/, '*') : wanted;
  if (!written.includes('*')) return undefined;
  const parts = fold(written).split('*');
  return (name) => [fold(name), fold(name).replace(/ ?[*:]+$/, '')].some((text) => hasParts(text, parts));
}

/** A result puts a backslash before page text that looks like its own notation. */
export const unescaped = (printed: string): string => printed.replace(/\\(?=\||e\d+[\])])/g, '');

/** The ways in which a name may fit `wanted`, the strictest first. A later one counts only if nothing fits an earlier. */
export function testsFor(wanted: string): ((name: string) => boolean)[] {
  const [exact, bare] = [oneLine(wanted), bareName(unescaped(wanted))];
  const pattern = patternOf(unescaped(wanted));
  return [(name) => name === exact, (name) => bareName(name) === bare, ...(pattern ? [pattern] : [])];
}

const pairsOf = (name: string): Set<string> =>
  new Set(Array.from(name.slice(0, 100), (_, at) => ` ${name}`.slice(at, at + 2)));

/** The things whose names are like `wanted`, the most alike first. They are suggestions, and never acted on. */
export function nearest<T>(things: T[], wanted: string, nameOf: (thing: T) => string): T[] {
  const ours = pairsOf(fold(wanted).replaceAll('*', ''));
  const scored = things.map((thing) => {
    const theirs = pairsOf(fold(nameOf(thing)));
    const shared = [...theirs].filter((pair) => ours.has(pair)).length;
    return { thing, alike: (0.8 * shared) / (ours.size || 1) + (0.2 * shared) / (theirs.size || 1) };
  });
  return scored
    .filter(({ alike }) => alike >= ALIKE)
    .sort((a, b) => b.alike - a.alike)
    .map(({ thing }) => thing);
}
