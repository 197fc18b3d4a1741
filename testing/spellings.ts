import fc from 'fast-check';

const hex = (letter: string): string => letter.charCodeAt(0).toString(16);

/** Paths, with a query, that some server takes for `path`. It has lower-case letters and slashes. */
export function spellingsOfPath(path: string): fc.Arbitrary<string> {
  const letter = (one: string): fc.Arbitrary<string> =>
    fc.constantFrom(one, one, one, one.toUpperCase(), `%${hex(one)}`, `%25${hex(one)}`);
  const slash = fc.constantFrom(
    '/',
    '/',
    '//',
    '/./',
    '/x/../',
    '/x/%2e%2E/',
    '/x/..;/',
    '%2F',
    '%5c',
    ';v=1/',
  );
  const start = fc.constantFrom('/', '//', '/./', '/public/../', '/public/..%2F', '/public/%252e%252e/');
  const end = fc.constantFrom('', '/', '?', '?a=1', ';jsessionid=1', '%00', '/.', '#x');
  const rest = [...path.slice(1)].map((one) => (one === '/' ? slash : letter(one)));
  return fc.tuple(start, ...rest, end).map((parts) => parts.join(''));
}
