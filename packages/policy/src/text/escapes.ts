const BYTE = '%[\\da-f]{2}';
const NEXT_BYTE = '%[89ab][\\da-f]';

/** One escaped character of a URL, a form, JSON, Markdown or HTML, or white space that could be collapsed. */
const ESCAPE = new RegExp(
  [
    `%[cd][\\da-f]${NEXT_BYTE}|%e[\\da-f](?:${NEXT_BYTE}){2}|%f[0-4](?:${NEXT_BYTE}){3}|${BYTE}`,
    "[%\\\\]u[\\da-f]{4}|\\\\[bfnrt!-$(-*,-/:-@[-`{-~']",
    '&(?:#\\d{1,7}|#x[\\da-f]{1,6}|amp|lt|gt|quot|apos|nbsp);',
    '[\\s+]{2,}|[^\\S ]|\\+',
  ].join('|'),
  'gi',
);

const NAMED: Record<string, string> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&apos;': "'",
  '&nbsp;': '\u00a0',
  '\\b': '\b',
  '\\f': '\f',
  '\\n': '\n',
  '\\r': '\r',
  '\\t': '\t',
};

function meaningOf(written: string): string {
  const lower = written.toLowerCase();
  const named = NAMED[lower];
  if (named) return named;
  if (lower[1] === 'u') return String.fromCharCode(Number(`0x${lower.slice(2)}`));
  if (lower[0] === '\\') return lower.slice(1);
  if (lower[0] === '&') return String.fromCodePoint(Math.min(Number(`0${lower.slice(2, -1)}`), 0x10ffff));
  if (lower[0] !== '%') return ' ';
  // A high byte on its own is how `escape()` and Latin-1 forms write a letter.
  return Buffer.from(lower.replaceAll('%', ''), 'hex').toString(lower.length > 3 ? 'utf8' : 'latin1');
}

/** Takes off one layer of escaping, of whichever kind. */
export function unescapeOnce(text: string): string {
  return text.replace(ESCAPE, meaningOf);
}

/** For each position in `unescapeOnce(text)`, and for its end, the position in `text` that it came from. */
export function sourcePositions(text: string): Uint32Array {
  const positions = new Uint32Array(text.length + 1);
  let from = 0;
  let to = 0;
  for (const match of text.matchAll(ESCAPE)) {
    while (from < match.index) positions[to++] = from++;
    for (let left = meaningOf(match[0]).length; left > 0; left--) positions[to++] = from;
    from += match[0].length;
  }
  while (from <= text.length) positions[to++] = from++;
  return positions;
}
