import { stringify } from 'csv-stringify/sync';
import type { Table } from './table.ts';

/** A signed amount, or a lone dash, which no spreadsheet runs as a formula. */
const HARMLESS = /^[-+]?\p{Sc}?\d[\d.,]*(e[-+]?\d+)? ?[%\p{Sc}]?$|^-$/u;

/** A value that a spreadsheet would run as a formula gets an apostrophe before it. */
export function csvOf({ columns, rows }: Table): string {
  return stringify([columns, ...rows], {
    cast: {
      string: (value) => ({
        value,
        escape_formulas: !HARMLESS.test(value),
        ...(columns.length === 1 && !value && { quoted: true }),
      }),
    },
  });
}

export function jsonOf({ columns, rows }: Table): string {
  const objects = rows.map((row) =>
    JSON.stringify(Object.fromEntries(columns.map((name, at) => [name, row[at]]))),
  );
  return `[\n${objects.join(',\n')}\n]\n`;
}
