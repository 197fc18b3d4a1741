/** Makes columns of the parts that cards have in common. */
import type { Cell, Row } from '../../injected/data/cells.ts';
import { groupBy } from '../../shared/objects.ts';
import { distinct, type Table } from './table.ts';

type Part = Cell & Required<Pick<Cell, 'slot'>>;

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
