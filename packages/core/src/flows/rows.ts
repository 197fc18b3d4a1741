/** The rows of a run, from a CSV file or from a program. */
import { type Cells, cellsOf, columnKey } from '../dispatch/variables.ts';
import { clip } from '../shared/marks.ts';
import { causeOf, invalid, TabwardenError } from '../shared/result.ts';
import { parseCsv, type Refusal, readText } from './csv.ts';

/** A CSV file's path, or the rows themselves. */
export type RowSource = string | readonly Record<string, string | number | boolean | null>[];

export interface Rows {
  /** What a message calls them. */
  name: string;
  columns: string[];
  rows: string[][];
}

const MAX_MEGABYTES = 20;
const MAX_ROWS = 100_000;

export const rowsRefusal = (name: string, problem: string): TabwardenError =>
  new TabwardenError('invalid_setting', `${name} ${problem} No row was begun.`);

export const cellsIn = ({ columns }: Rows, row: string[]): Cells =>
  new Map(columns.map((name, at) => [columnKey(name), row[at] as string]));

function checkEncoding(encoding: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    throw rowsRefusal('--encoding', `must be a name such as windows-1252 or shift_jis, not "${encoding}".`);
  }
}

/** Which code page a file is in cannot be told from its bytes, and a wrong one would enter wrong names. */
function checkText(text: string, encoding: string, refusal: Refusal): void {
  if (text.includes('\0')) throw refusal('is no text file. In a spreadsheet, save it as "CSV UTF-8".');
  const lines = text.includes('\uFFFD') ? text.split('\n') : [];
  const at = lines.findIndex((line) => line.includes('\uFFFD'));
  if (at >= 0)
    throw refusal(
      `is not in ${encoding.toUpperCase()}: see line ${at + 1}. Save it as "CSV UTF-8", or give its --encoding, which for Excel's plain CSV in Western Europe and the Americas is windows-1252.`,
    );
}

async function fromFile(file: string, encoding: string, refusal: Refusal): Promise<string[][]> {
  checkEncoding(encoding);
  const text = await readText(file, MAX_MEGABYTES, refusal, encoding);
  checkText(text, encoding, refusal);
  const [header, ...records] = await parseCsv(text, refusal);
  if (!header) throw refusal('is empty. Its first line must name the columns.');
  const again = records.find(
    ({ cells }) => cells.length > 1 && cells.every((cell, at) => cell === header.cells[at]),
  );
  if (again) throw refusal(`repeats its header in line ${again.line}. Remove that line.`);
  const all = [header.cells.map((name) => name.trim()), ...records.map(({ cells }) => cells)];
  // A spreadsheet also saves the empty columns that were once in use.
  const isUsed = header.cells.map((_, at) => all.some((cells) => cells[at]?.trim()));
  return all.map((cells) => cells.filter((_, at) => isUsed[at]));
}

function fromObjects(objects: unknown, refusal: Refusal): string[][] {
  if (!Array.isArray(objects)) throw refusal("must be a CSV file's path, or a list of objects.");
  const columns = Object.keys(objects[0] ?? {});
  const rows = objects.map((object, at) => {
    try {
      const cells = cellsOf(object);
      const row = columns.flatMap((name) => cells.get(columnKey(name)) ?? []);
      if (row.length === columns.length && cells.size === columns.length) return row;
      throw invalid(`It must have the keys of the first: ${clip(columns.join(', '), 300)}.`);
    } catch (error) {
      throw refusal(`has a wrong row ${at + 1}. ${causeOf(error)}`);
    }
  });
  return [columns, ...rows];
}

export async function readRows(source: RowSource, encoding = 'utf-8'): Promise<Rows> {
  const name = typeof source === 'string' ? source : 'each';
  const refusal: Refusal = (problem) => rowsRefusal(name, problem);
  const [columns = [], ...rows] =
    typeof source === 'string' ? await fromFile(source, encoding, refusal) : fromObjects(source, refusal);
  if (rows.length > MAX_ROWS) throw refusal(`has ${rows.length} rows, and a run takes at most ${MAX_ROWS}.`);
  const keys = new Set<string>();
  for (const column of columns.filter(columnKey)) {
    if (keys.has(columnKey(column))) throw refusal(`has the column "${clip(column, 80)}" twice. Rename one.`);
    keys.add(columnKey(column));
  }
  return { name, columns, rows };
}
