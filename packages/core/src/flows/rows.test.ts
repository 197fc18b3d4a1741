import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { cellsIn, readRows } from './rows.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-rows-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content, encoding) {
  writeFileSync(join(folder, 'rows.csv'), content);
  const input = await readRows(join(folder, 'rows.csv'), encoding);
  return input.rows.map((row) => Object.fromEntries(cellsIn(input, row)));
}

const CLEAN = 'first name,zip,note\nZoë,007,"1,5 €;\n""ok"""\nBo,1e5,\n';
const SEMICOLONS = 'first name;zip;note\r\nZoë;007;"1,5 €;\r\n""ok"""\r\nBo;1e5;\r\n';
const ROWS = [
  { 'first name': 'Zoë', zip: '007', note: '1,5 €;\n"ok"' },
  { 'first name': 'Bo', zip: '1e5', note: '' },
];

test.each([
  ['clean', CLEAN],
  ['with semicolons and a byte-order mark', `\uFEFF${SEMICOLONS}`],
  ['in UTF-16 with tabs', Buffer.from(`\uFEFF${CLEAN.replace(/,(?!5)/g, '\t')}`, 'utf16le')],
  ['with its delimiter stated', `sep=;\r\n${SEMICOLONS}`],
  ['with empty rows', `\n;;\n${SEMICOLONS.replace('Bo', ';;\n \n\nBo')};;\n\n`],
  ['with empty columns', SEMICOLONS.replace(/(note|"""|1e5;)\r/g, '$1;;\r')],
  ['with other headers', CLEAN.replace('first name,zip', ' FIRST_NAME ,Zip')],
  ['with a space after each comma', CLEAN.replace(/,(?!5)/g, ', ')],
  ['from an old Mac', CLEAN.replaceAll('\n', '\r').trim()],
])('a file %s has the same rows', async (_, content) => {
  expect(await read(content)).toEqual(ROWS);
});

test('a code page is taken from the option, and never guessed', async () => {
  const bytes = Buffer.from(SEMICOLONS.replace('€', '\x80'), 'latin1');
  await expect(read(bytes)).rejects.toThrow(/not in UTF-8: see line 2.*--encoding/);
  expect(await read(bytes, 'windows-1252')).toEqual(ROWS);
});

test('commas and quotes that belong to cells stay there', async () => {
  expect(await read('item;price, net\n5" nail; 1,5\n')).toEqual([{ item: '5" nail', 'price, net': ' 1,5' }]);
});

test.each([
  ['a,b\n1,2\n\n3\n', /1 cell in line 4, and 2 cells in its header/],
  ['a;b\n1;2;3\n', /3 cells in line 2/],
  ['Name,name\n1,2\n', /column "name" twice/],
  ['a,b\n1,"2\n3,4\n', /not valid CSV/],
  ['a,b\n1,2\na,b\n3,4\n', /repeats its header in line 3/],
  ['PK\x03\x04\0\0', /no text file/],
  ['\n', /is empty/],
])('%j is refused', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("a program's rows must have the same keys", async () => {
  expect(
    (
      await readRows([
        { a: 1, b: null },
        { B: 'x', a: true },
      ])
    ).rows,
  ).toEqual([
    ['1', ''],
    ['true', 'x'],
  ]);
  await expect(readRows([{ a: 1 }, { b: 1 }])).rejects.toThrow(/row 2.*keys of the first/);
});
