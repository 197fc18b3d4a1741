import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createRedactor } from './redactor.ts';

fc.configureGlobal({ seed: 1, numRuns: 300 });

function hiding(value: string) {
  const redactor = createRedactor();
  redactor.add(value, 'KEY');
  return redactor.redact;
}

const base64 = (text: string) => Buffer.from(text).toString('base64');
const html = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;').replaceAll("'", '&#x27;');
const json = (text: string) => JSON.stringify(text).slice(1, -1);

const SPELLINGS: Record<string, (text: string) => string> = {
  exact: (text) => text,
  encodeURIComponent,
  encodeURI,
  escape,
  'lower-case hex': (text) => encodeURIComponent(text).replace(/%../g, (byte) => byte.toLowerCase()),
  'every byte': (text) => Buffer.from(text).toString('hex').replace(/../g, '%$&'),
  form: (text) => new URLSearchParams({ q: text }).toString().slice(2),
  json,
  'ASCII JSON': (text) =>
    json(text)
      .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .replaceAll('/', '\\/'),
  html,
  'decimal HTML': (text) => [...text].map((character) => `&#${character.codePointAt(0)};`).join(''),
  collapsed: (text) => text.replace(/\s+/g, ' '),
  'upper case': (text) => text.toUpperCase(),
  'lower case': (text) => text.toLowerCase(),
  'URL in a URL': (text) => encodeURIComponent(encodeURIComponent(text)),
  'JSON in a URL in HTML': (text) => html(encodeURIComponent(json(text))),
  base64,
  base64url: (text) => Buffer.from(text).toString('base64url'),
  'base64 in a URL': (text) => encodeURIComponent(base64(text)),
};

const awkward = fc.constantFrom(...' +%&<"\'\\/\n\té日😀', '  ', '%41', '&amp;', '\\n');
const secret = fc
  .string({ unit: fc.oneof(awkward, fc.string({ minLength: 1, maxLength: 2 })), minLength: 2 })
  .map((middle) => `Zq7${middle}x9W`);

it.each(Object.entries(SPELLINGS))('hides a value written as %s', (_name, spell) => {
  fc.assert(
    fc.property(secret, (value) => {
      expect(hiding(value)(`a%20b\n\n(${spell(value)}) &lt;`)).toBe('a%20b\n\n([redacted:KEY]) &lt;');
    }),
  );
});

it('hides a value at any offset inside longer base64', () => {
  fc.assert(
    fc.property(
      secret,
      fc.string(),
      fc.string(),
      fc.constantFrom('base64', 'base64url'),
      (value, before, after, encoding) => {
        const encoded = Buffer.from(before + value + after).toString(encoding);
        const left = hiding(value)(encoded).replace('[redacted:KEY]', '');
        expect(left.length).toBeLessThanOrEqual(((before.length + after.length) * 4) / 3 + 5);
      },
    ),
  );
});

it('minds the case of a short value', () => {
  expect(hiding('Admin')('Admin admin ADMIN')).toBe('[redacted:KEY] admin ADMIN');
  expect(hiding('42')('a42')).toBe('a[redacted:KEY]');
});

it('hides the start of a value that was cut off', () => {
  const redact = hiding('hunter 2000');
  expect(redact('hun… hunt… hunter%202… hunter. hunted…')).toBe(
    'hun… [redacted:KEY]… [redacted:KEY]… hunter. hunted…',
  );
});

it('leaves nothing of values that overlap', () => {
  const redactor = createRedactor();
  for (const value of ['abcdef', 'defghi', 'abcd']) redactor.add(value, value.length.toString());
  expect(redactor.redact('-abcdefghi-abcd-')).toBe('-[redacted:6]-[redacted:4]-');
});

it('is idempotent, even for a value that occurs in its own marker', () => {
  const value = fc.oneof(secret, fc.constantFrom('red', 'redacted', 'KEY', 'e', ':'));
  fc.assert(
    fc.property(value, fc.string(), fc.constantFrom(...Object.values(SPELLINGS)), (text, filler, spell) => {
      const redact = hiding(text);
      const once = redact(`${filler}${spell(text)}${text}… ${filler}`);
      expect(redact(once)).toBe(once);
    }),
  );
});

it('is not put off by a forged marker, and ignores a blank value', () => {
  expect(hiding('hunter2')('[redacted:hunter2]')).toBe('[redacted:[redacted:KEY]]');
  expect(hiding(' ')('a b')).toBe('a b');
});

it('forgets the oldest rotating values, and never the others', () => {
  const redactor = createRedactor();
  const cookie = (value: string) => redactor.add(value, 'cookie', { rotating: true });
  cookie('operator-secret');
  redactor.add('operator-secret', 'KEY');
  for (let n = 0; n < 5000; n++) {
    for (const value of [`${n}-session-token`, 'still-in-use', 'operator-secret']) cookie(value);
  }
  expect(redactor.redact('operator-secret still-in-use 4999-session-token 0-session-token')).toBe(
    '[redacted:KEY] [redacted:cookie] [redacted:cookie] 0-session-token',
  );
});
