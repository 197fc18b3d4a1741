import {
  appendFileSync,
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { Report } from './report.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-report-'));
const path = join(folder, 'report.csv');
afterAll(() => rmSync(folder, { recursive: true }));
beforeEach(() => copyFileSync(join(import.meta.dirname, 'report-version-1.fixture.csv'), path));

const ROWS = [
  ['Zoë', '=1+1'],
  ['Bo', 'bad'],
  ['Cy', 'two\nlines'],
  ['Di', '007'],
];
const text = () => readFileSync(path, 'utf8');

async function open(rows = ROWS, columns = ['name', 'message']) {
  const report = await Report.open(path, { name: 'rows.csv', columns, rows });
  onTestFinished(() => report.close());
  return report;
}

test('each change is in the file at once, with no live formula', async () => {
  const stored = text();
  rmSync(path);
  const report = await open();
  for (const [row, status, message] of [
    [0, 'unknown', 'A long message'],
    [0, 'done', ''],
    [1, 'unknown', 'Short'],
    [1, 'done', 'Longer than before'],
    [2, 'unknown', 'No answer'],
    [1, 'failed', '@SUM(1);=2'],
  ]) {
    report.set(row, { status, message });
    expect(text()).toMatch(new RegExp(`${status},${message.replace(/@.*/, "'@.*")}\n([^\n]|$)`));
  }
  expect(text()).toBe(stored);
});

test('only the rows that failed or were not begun are due, and those may have changed', async () => {
  const report = await open([ROWS[0], ['Bo', 'good'], ROWS[2], ['Ed', ''], ['Fe', '']], ['NAME', 'Message']);
  expect(report.due).toEqual([1, 3, 4]);
});

test('a status that was settled in a spreadsheet counts', async () => {
  writeFileSync(path, '\uFEFFname;message;status;message\r\nZoë;=1+1;Failed;\r\nBo;bad;done ;\r\n');
  expect((await open()).due).toEqual([0, 2, 3]);
});

test.each([
  ['a row that is done has changed', [['Zoe', '=1+1'], ...ROWS.slice(1)], undefined, /row 1 is done.*"name"/],
  ['a row was put in', [ROWS[0], ROWS[3], ...ROWS.slice(1)], undefined, /row 3 is unknown/],
  ['rows were removed', ROWS.slice(0, 2), undefined, /3 rows, and the input only 2/],
  ['a column is another', ROWS, ['name', 'note'], /its columns are/],
])('it is refused, and left alone, if %s', async (_, rows, columns, message) => {
  const before = text();
  await expect(open(rows, columns)).rejects.toThrow(message);
  expect([text(), readdirSync(folder)]).toEqual([before, ['report.csv']]);
});

test('what is no plain file is refused', async () => {
  const input = { name: 'rows.csv', columns: ['name'], rows: [] };
  await expect(Report.open(folder, input)).rejects.toThrow(/no plain file/);
});

test('one run at a time has it, and a change from outside stops that one', async () => {
  const report = await open();
  await expect(open()).rejects.toMatchObject({ code: 'busy' });
  appendFileSync(path, 'Di,007,done,\n');
  expect(() => report.set(3, { status: 'unknown', message: '' })).toThrow(/another program has changed it/);
  await report.close();
  expect((await open()).due).toEqual([1]);
});
