/** Reads a CSV file as a spreadsheet or a person has saved it. Every cell stays text. */
import { readFile, stat } from 'node:fs/promises';
import { causeOf, type TabwardenError } from '../shared/result.ts';

export interface CsvRecord {
  cells: string[];
  /** The line of the file on which it ends. */
  line: number;
}

/** Gets the end of a sentence that starts with the file's name. */
export type Refusal = (problem: string) => TabwardenError;

/** The rarest in text comes first, since it is the likeliest to be meant where two would do. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** The delimiter is chosen by this many records. */
const SAMPLE = 50;

/** A byte-order mark counts before `encoding`. All line breaks become `\n`. */
export async function readText(
  file: string,
  megabytes: number,
  refusal: Refusal,
  encoding = 'utf-8',
): Promise<string> {
  const { decodeBuffer } = await import('encoding-sniffer');
  try {
    if ((await stat(file)).size > megabytes * 1e6) throw new Error(`it is over ${megabytes} MB`);
    return decodeBuffer(await readFile(file), { userEncoding: encoding }).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw refusal(`cannot be read: ${causeOf(error)}.`);
  }
}

/** The header and the rows, without those that are empty. All have the same number of cells. */
export async function parseCsv(text: string, refusal: Refusal): Promise<CsvRecord[]> {
  const { parse } = await import('csv-parse/sync');
  // Excel reads, and some programs write, a first line that names the delimiter.
  const stated = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  function read(delimiter: string, options: { to?: number; ltrim?: boolean }): CsvRecord[] {
    const records: CsvRecord[] = [];
    parse(stated ? text.slice(text.indexOf('\n')) : text, {
      ...{ delimiter, record_delimiter: '\n', relax_quotes: true, relax_column_count: true, ...options },
      skip_records_with_empty_values: true,
      on_record: (cells, { lines }) => void records.push({ cells, line: lines }),
    });
    return records;
  }
  const trials = (stated ? [stated] : DELIMITERS).map((delimiter) => {
    const sample = (to: number, ltrim: boolean): CsvRecord[] => {
      try {
        return read(delimiter, { to, ltrim });
      } catch {
        return [];
      }
    };
    const header = sample(1, false)[0]?.cells ?? [];
    // Where the header has a space after each delimiter, that space belongs to no cell.
    const ltrim = header.length > 1 && header.slice(1).every((name) => name.startsWith(' '));
    const widths = sample(SAMPLE, ltrim).map(({ cells }) => cells.length);
    return { delimiter, ltrim, width: header.length, isEven: new Set(widths).size === 1 };
  });
  const { delimiter = stated ?? ',', ltrim = false } =
    trials.filter(({ width }) => width > 1).sort((a, b) => +b.isEven - +a.isEven || b.width - a.width)[0] ??
    {};
  let records: CsvRecord[];
  try {
    records = read(delimiter, { ltrim });
  } catch (error) {
    throw refusal(`is not valid CSV. ${causeOf(error)}. A quote inside a cell is written twice.`);
  }
  const [header] = records;
  const ragged = records.find(({ cells }) => cells.length !== header?.cells.length);
  if (!header || !ragged) return records;
  const count = ({ cells: { length } }: CsvRecord): string => `${length} ${length === 1 ? 'cell' : 'cells'}`;
  throw refusal(
    `has ${count(ragged)} in line ${ragged.line}, and ${count(header)} in its header, line ${header.line}. The header must come first, each row needs a cell for every column, and a cell that holds ${JSON.stringify(delimiter)} needs quotes.`,
  );
}
