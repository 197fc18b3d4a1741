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

it.each([
  ['**Zq7/ho**rse&Kx9!', '**#**#'],
  ['[Zq7/](https://a.example/x1)horse&Kx9*!*', '[#](https://a.example/x1)#*#*'],
  ['| Zq7/hor | se&Kx9! | next |', '| # | # | next |'],
  ['1. Zq7/hor\n2. se&amp;Kx9!\n3. next', '1. #\n2. #\n3. next'],
  ['Zq7/ hors e&Kx 9!', '#'],
  ['**Zq7/ho**rse…', '**#**#…'],
  ['Zq7 horse Kx9', 'Zq7 horse Kx9'],
])('hides each piece of a value in %j', (text, expected) => {
  expect(hiding('Zq7/horse&Kx9!')(text).replaceAll('[redacted:KEY]', '#')).toBe(expected);
});

it('hides a value wherever markup splits it', () => {
  const between = fc.constantFrom('**', '`', '\n', ' | ', '\n\n> ', '](https://a.example/b)', '\u200d');
  fc.assert(
    fc.property(fc.stringMatching(/^[\w!$*#@.-]{6,20}$/), fc.nat(), between, (middle, at, markup) => {
      const value = `Zq7${middle}x9W`;
      const cut = 1 + (at % (value.length - 1));
      expect(hiding(value)(value.slice(0, cut) + markup + value.slice(cut))).not.toMatch(/Z|W|q7|x9/);
    }),
  );
});

it('reads a short value across emphasis, but not across spaces or punctuation', () => {
  expect(hiding('1734')('**17**34 17.34 17 34')).toBe('**[redacted:KEY]**[redacted:KEY] 17.34 17 34');
  expect(hiding('12345678')('1 2 3 4 5 6 7 8')).toBe('1 2 3 4 5 6 7 8');
});

it.each([
  ['at https://ann:p@ss(1)@a.example/x@y', 'at https://#@a.example/x@y'],
  ['?next=https%3A%2F%2Fann%3Apw%40a.example', '?next=https%3A%2F%2F#%40a.example'],
  ['"wss:\\/\\/:pw@a.example"', '"wss:\\/\\/#@a.example"'],
  ['https://ghp16C7e42F292c6912E7710c8@a.example', 'https://#@a.example'],
  ['https://ann:passw…', 'https://#…'],
  ['ssh://git@a.example http://a.example:80… http://a.example:80/@ann', undefined],
  ['["http://a.example:80","ann@a.example"] [http://a.example](mailto:ann@a.example)', undefined],
])('hides the credentials of a URL in %s', (text, expected = text) => {
  expect(createRedactor().redact(text).replaceAll('[redacted:credentials]', '#')).toBe(expected);
});

it('hides what is left of a value in a sanitised name', () => {
  const { add, redactName } = createRedactor();
  add('Zq7/horse:Kx9?staple', 'KEY');
  expect(['a-zq7_horse_kx9_staple.csv', 'horse_Kx9.csv', 'horse.csv'].map(redactName)).toEqual([
    'a-[redacted:KEY].csv',
    '[redacted:KEY].csv',
    'horse.csv',
  ]);
});

it('hides one end of a value without the other, unless it is ordinary words', () => {
  expect(hiding('Zq7/horse&Kx9!staple')('Zq7/horse, then Kx9!staple')).toBe(
    '[redacted:KEY], then [redacted:KEY]',
  );
  const ordinary = 'Summer2026 at example.com';
  expect(hiding('Summer2026!example.com')(ordinary)).toBe(ordinary);
});

it('hides the middle of a value, when markup has split it and the text was then cut', () => {
  expect(hiding('Z5kV6wQ6wV9dC5vD9kV7xD4vV4wJ5dB5k')('<b>Z5kV6wQ6wV9d</b>C5vD9kV7xD4vV…')).toBe(
    '<b>[redacted:KEY]</b>[redacted:KEY]…',
  );
});
