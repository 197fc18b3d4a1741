/** The ways in which servers read one path and query. */
import { unescape as percentDecode } from 'node:querystring';

export interface Spelling {
  path: string;
  /** With its question mark, or empty. */
  query: string;
}

function withoutDotSegments(path: string): string {
  const kept: string[] = [];
  const segments = path.split('/').slice(1);
  for (const segment of segments) {
    if (segment === '..') kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  const endsInFolder = /^\.\.?$/.test(segments.at(-1) ?? '') && kept.length > 0;
  return `/${kept.join('/')}${endsInFolder ? '/' : ''}`;
}

const onPath =
  (change: (path: string) => string) =>
  ({ path, query }: Spelling): Spelling => ({ path: change(path), query });

const decode = ({ path, query }: Spelling): Spelling => ({
  path: percentDecode(path),
  query: percentDecode(query.replaceAll('+', ' ')),
});

/** A server, or a proxy in front of it, may take any of these steps and leave out the others. */
const STEPS: ((spelling: Spelling) => Spelling)[] = [
  decode,
  decode,
  onPath((path) => path.replaceAll('\\', '/')),
  // Java servers drop ";jsessionid=1", and older ones all that follows a decoded zero or question mark.
  onPath((path) => path.replace(/;[^/]*|[\0?#].*/gs, '')),
  onPath((path) => path.replace(/\/{2,}/g, '/')),
  onPath(withoutDotSegments),
];

/** Every reading, in lower case. Most URLs have one. */
export function spellingsOf(written: Spelling): Spelling[] {
  let all = [written];
  for (const step of STEPS) {
    const both = [...all, ...all.map(step)];
    all = [...new Map(both.map((one) => [`${one.path}\n${one.query}`, one])).values()];
  }
  return all.map(({ path, query }) => ({ path: path.toLowerCase(), query: query.toLowerCase() }));
}
