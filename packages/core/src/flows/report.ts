/** What became of each row: the input's columns, then `status` and `message`. It is all that a later run knows. */
import { realpath } from 'node:fs/promises';
import { format, parse } from 'node:path';
import { columnKey } from '../dispatch/variables.ts';
import { clip } from '../shared/marks.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { csvOf } from '../snapshot/data/table.ts';
import { parseCsv, type Refusal, readText } from './csv.ts';
import { ReportFile } from './report-file.ts';
import { type Rows, rowsRefusal } from './rows.ts';

export interface RowOutcome {
  status: 'done' | 'failed' | 'unknown';
  message: string;
}

const STATUSES = ['done', 'failed', 'unknown', ''];
const OWN_COLUMNS = ['status', 'message'];
/** The largest input, with a long message for each row. */
const MAX_MEGABYTES = 250;

/** `rows.csv` has `rows.report.csv`. */
export function reportBeside(file: string): string {
  const { dir, name } = parse(file);
  return format({ dir, name, ext: '.report.csv' });
}

/** A spreadsheet that parts cells at semicolons or tabs would find a formula behind one. */
const lineOf = (cells: string[]): string =>
  csvOf({ columns: cells.map((cell) => cell.replace(/[;\t](?=[=+@-])/g, "$&'")), rows: [] });

/** A cell as it is compared, whether or not it has been kept from being a formula. */
const bare = (cell = ''): string => cell.replaceAll("'", '').replace(/\r\n?/g, '\n');

/** A row that is done or unknown must be where it was, and as it was. One that failed may have been corrected. */
async function outcomesIn(path: string, input: Rows, refusal: Refusal): Promise<(RowOutcome | undefined)[]> {
  const [header, ...records] = await parseCsv(await readText(path, MAX_MEGABYTES, refusal), refusal);
  if (!header) return [];
  const misfit = (problem: string): TabwardenError =>
    refusal(
      `does not fit ${input.name}: ${problem} Undo the change, or make it in both files. With another report, every row would be entered anew.`,
    );
  const keysOf = (names: string[]): string => JSON.stringify(names.map((name) => columnKey(bare(name))));
  const columns = [...input.columns, ...OWN_COLUMNS];
  if (keysOf(header.cells) !== keysOf(columns))
    throw misfit(
      `its columns are ${clip(header.cells.join(', '), 300)}, and not ${clip(columns.join(', '), 300)}.`,
    );
  if (records.length > input.rows.length)
    throw misfit(`it has ${records.length} rows, and the input only ${input.rows.length}.`);
  return records.map(({ cells, line }, at) => {
    const [written = '', message = ''] = cells.slice(-OWN_COLUMNS.length);
    const status = written.trim().toLowerCase();
    if (!STATUSES.includes(status))
      throw refusal(`has the status "${clip(written, 40)}" in line ${line}. Write done, failed or unknown.`);
    const changed = input.columns.find((_, column) => bare(cells[column]) !== bare(input.rows[at]?.[column]));
    if (changed !== undefined && (status === 'done' || status === 'unknown'))
      throw misfit(`row ${at + 1} is ${status}, and has another "${clip(changed, 80)}" now.`);
    return status ? { status: status as RowOutcome['status'], message } : undefined;
  });
}

export class Report {
  private constructor(
    private readonly input: Rows,
    /** By row, up to the last that has been begun. */
    readonly outcomes: (RowOutcome | undefined)[],
    private readonly file?: ReportFile,
  ) {}

  /** Throws if it does not fit the rows, or another run has it. Without a path, nothing is kept. */
  static async open(path: string | undefined, input: Rows): Promise<Report> {
    if (path === undefined) return new Report(input, []);
    const refusal: Refusal = (problem) => rowsRefusal(`The report ${path}`, problem);
    let file: ReportFile | undefined;
    try {
      file = await ReportFile.open(path);
      if (file.path === (await realpath(input.name).catch(() => undefined)))
        throw refusal('is the input itself. Give another --report.');
      const outcomes = file.exists ? await outcomesIn(file.path, input, refusal) : [];
      const report = new Report(input, outcomes, file);
      file.replace([
        lineOf([...input.columns, ...OWN_COLUMNS]),
        ...outcomes.map((_, at) => report.lineAt(at)),
      ]);
      return report;
    } catch (error) {
      await file?.close();
      throw error instanceof TabwardenError ? error : refusal(`cannot be written: ${causeOf(error)}.`);
    }
  }

  get path(): string | undefined {
    return this.file?.path;
  }

  /** The rows that have failed or were never begun, counted from 0. */
  get due(): number[] {
    return [...this.input.rows.keys()].filter((at) => (this.outcomes[at]?.status ?? 'failed') === 'failed');
  }

  /** It is on the disk when this returns. Throws `storage_failed`, and then changes nothing. */
  set(row: number, outcome: RowOutcome): void {
    this.file?.put(row + 1, this.lineAt(row, outcome));
    this.outcomes[row] = outcome;
  }

  async close(): Promise<void> {
    await this.file?.close();
  }

  private lineAt(row: number, outcome = this.outcomes[row]): string {
    return lineOf([...(this.input.rows[row] as string[]), outcome?.status ?? '', outcome?.message ?? '']);
  }
}
