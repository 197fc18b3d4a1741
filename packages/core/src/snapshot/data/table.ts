/** Makes a table of a grid's cells or a list's cards, and writes it as CSV or JSON. */

import { stringify } from 'csv-stringify/sync';
import type { Cell, Row } from '../../injected/data/cells.ts';
import { groupBy } from '../../shared/objects.ts';

export interface Table {
  columns: string[];
  rows: string[][];
}

const MAX_SPAN = 1000;

/** Each row's cells by column. A cell that spans stands in every place that it covers. */
function laidOut(rows: Row[]): Map<number, Cell>[] {
  const carried = new Map<number, { cell: Cell; until: number }>();
  return rows.map(({ cells }, at) => {
    const placed = new Map<number, Cell>();
    for (const [column, { cell, until }] of carried) {
      if (at < until) placed.set(column, cell);
      else carried.delete(column);
    }
    let next = 1;
    for (const cell of cells) {
      while (cell.column === undefined && placed.has(next)) next++;
      next = cell.column ?? next;
      for (let span = Math.min(cell.across ?? 1, MAX_SPAN); span > 0; span--, next++) {
        placed.set(next, cell);
        if (cell.down) carried.set(next, { cell, until: at + cell.down });
      }
    }
    return placed;
  });
}

/** Names that are empty or taken get a number. */
export function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name, at) => {
    let unique = name || `column ${at + 1}`;
    for (let copy = 2; taken.has(unique); copy++) unique = `${name || 'column'} ${copy}`;
    taken.add(unique);
    return unique;
  });
}

/** `width` counts the grid's own columns, empty ones too. Links get columns of their own, at the end. */
export function tableOf(headers: Row[], data: Row[]): Table & { width: number } {
  const [above, below] = [laidOut(headers), laidOut(data)];
  // A heading or a note across the whole table is said once, and makes no column.
  const isAcross = (row: Map<number, Cell>): boolean => row.size > 1 && new Set(row.values()).size === 1;
  const all = new Set<number>();
  for (const row of [...above, ...below])
    for (const column of isAcross(row) ? [...row.keys()].slice(0, 1) : row.keys()) all.add(column);
  for (const row of below.filter(isAcross)) for (const column of [...row.keys()].slice(1)) row.delete(column);
  const titles =
    above.length > 1 && above.some((row) => !isAcross(row)) ? above.filter((row) => !isAcross(row)) : above;
  const nameOf = (column: number): string =>
    [...new Set(titles.map((row) => row.get(column)?.text))].filter(Boolean).join(' / ');
  const used = [...all]
    .sort((a, b) => a - b)
    .filter(
      (column) => nameOf(column) || below.some((row) => row.get(column)?.text || row.get(column)?.links),
    );
  const linked = used.filter((column) => below.some((row) => row.get(column)?.links));
  const names = distinct(used.map(nameOf));
  return {
    columns: distinct([...names, ...linked.map((column) => `${names[used.indexOf(column)]} link`)]),
    rows: below.map((row) => [
      ...used.map((column) => row.get(column)?.text ?? ''),
      ...linked.map((column) => [...new Set(row.get(column)?.links)].join(' ')),
    ]),
    width: all.size,
  };
}

type Part = Cell & Required<Pick<Cell, 'slot'>>;

/** Makes columns of the parts that cards have in common. */
export function cardTable(rows: Row[]): Table {
  const cards = rows.map(({ cells }) => cells as Part[]);
  // Parts of one card that share a path are told apart by all their classes.
  const crowded = new Set(
    cards.flatMap((parts) =>
      [...groupBy(parts, ({ slot }) => slot.path)]
        .filter(([, same]) => same.some(({ slot }) => slot.classes !== same[0]?.slot.classes))
        .map(([path]) => path),
    ),
  );
  const grouped = cards.map((parts) =>
    groupBy(parts, ({ slot }) => (crowded.has(slot.path) ? `${slot.path} ${slot.classes}` : slot.path)),
  );
  const columns = [...new Set(grouped.flatMap((card) => [...card.keys()]))].flatMap((key) => {
    const all = grouped.map((card) => card.get(key) ?? []);
    const [{ slot, text: first }] = all.find(({ length }) => length > 0) as [Part];
    if (
      slot.button &&
      all.every(
        (parts) =>
          parts.length > 0 &&
          parts.map(({ text }) => text).join() === (all[0] ?? []).map(({ text }) => text).join(),
      ) &&
      first
    )
      return [];
    const counts = new Set(all.map(({ length }) => length).filter(Boolean));
    // A part that each card has as often as it needs, such as a tag, is one value.
    if (counts.size > 1 && slot.listed)
      return { name: slot.name, values: all.map((parts) => parts.map(({ text }) => text).join('; ')) };
    return Array.from({ length: Math.max(...counts) }, (_, at) => ({
      name: all.find((parts) => parts[at])?.[at]?.slot.name ?? '',
      values: all.map((parts) => parts[at]?.text ?? ''),
    }));
  });
  return {
    columns: distinct(columns.map(({ name }) => name)),
    rows: cards.map((_, at) => columns.map(({ values }) => values[at] as string)),
  };
}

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
