import type { Tool } from './drivers/driver.ts';
import { tabwarden } from './drivers/tabwarden.ts';
import { figure, table } from './publish.ts';
import { ROWS, type Row, type RowId } from './rows.ts';
import { median } from './timing.ts';
import type { Figures } from './works.ts';

/** For each tool, the figures of every round of every work. */
export type Samples = Map<Tool, Figures[]>;

export interface Comparison extends Row {
  /** In the order of the tools. */
  values: (number | 'n/a' | 'failed')[];
  /** Tabwarden's figure over the best peer's. */
  ratio?: number;
  met?: boolean;
}

function medianOf(rounds: Figures[] | undefined, id: RowId): number | undefined {
  const values = (rounds ?? []).flatMap((figures) => figures[id] ?? []);
  return values.length > 0 ? median(values) : undefined;
}

export function compare(samples: Samples): Comparison[] {
  return ROWS.flatMap(([id, row]): Comparison[] => {
    const values = [...samples.values()].map(
      (rounds) => medianOf(rounds, id) ?? (rounds.some((figures) => figures[id] === null) ? 'n/a' : 'failed'),
    );
    if (values.every((value) => typeof value === 'string')) return [];
    const ours = medianOf(samples.get(tabwarden), id);
    const peers = [...samples].flatMap(([tool, rounds]) =>
      tool === tabwarden ? [] : (medianOf(rounds, id) ?? []),
    );
    const ratio = ours === undefined || peers.length === 0 ? undefined : ours / Math.min(...peers);
    const [reached, aim] = row.limit ? [ours, row.limit] : [ratio, row.target];
    return [
      { ...row, values, ratio, met: reached === undefined || aim === undefined ? undefined : reached <= aim },
    ];
  });
}

export function report(samples: Samples): string {
  const names = [...samples.keys()].map((tool) =>
    tool === tabwarden ? tool.name : `${tool.name} ${tool.version}`,
  );
  const lines = compare(samples).map(({ label, unit, values, ratio, target, limit, met }) => [
    label,
    ...values.map((value) => (typeof value === 'string' ? value : figure(value, unit === 'ms' ? unit : ''))),
    ratio?.toFixed(2) ?? '',
    limit ? `≤ ${limit} calls` : target ? `≤ ${target}` : '',
    met === undefined ? '' : met ? 'yes' : '**no**',
  ]);
  const compared = lines.length > 0 ? table(['Work', ...names, 'Ratio', 'Target', 'Met'], lines) : '';
  const ours = samples.get(tabwarden);
  return [compared, browseLine(ours), floorLine(ours)].filter(Boolean).join('\n\n');
}

function floorLine(rounds: Figures[] | undefined): string {
  const node = medianOf(rounds, 'emptyNodeMs');
  const program = medianOf(rounds, 'emptyProgramMs');
  if (node === undefined || program === undefined) return '';
  return (
    `Run as the shell commands are, \`node -e 0\` takes ${figure(node, 'ms')}, ` +
    `and \`true\`, a native program that does nothing, takes ${figure(program, 'ms')}.`
  );
}

function browseLine(rounds: Figures[] | undefined): string {
  const browse = medianOf(rounds, 'browseMs');
  const load = medianOf(rounds, 'plainLoadMs');
  if (browse === undefined || load === undefined) return '';
  return (
    `A warm \`browse_for\` on each page takes ${figure(browse, 'ms')} in all, ` +
    `${(browse / load).toFixed(2)} times the ${figure(load, 'ms')} of plainly loading them.`
  );
}
