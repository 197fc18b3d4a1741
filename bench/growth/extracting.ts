import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { descendantsOf } from '../../testing/processes.ts';
import { expectText } from '../checks.ts';
import type { SavedPage } from '../pages.ts';
import { figure } from '../publish.ts';
import { timed } from '../timing.ts';
import { STARTING_MS } from '../works.ts';
import type { GrowthTable } from './growth-table.ts';

const [FEW, MANY] = [5000, 50_000];
/** Linux counts processor time in hundredths of a second. */
const TICK_MS = 10;

const ledgerName = (rows: number): string => `_ledger-${rows}`;

/** A plain table of four columns. */
export function ledger(rows: number): SavedPage {
  const row = (_: unknown, at: number): string =>
    `<tr><td>${at}<td>Name ${at}<td>City ${at % 50}<td>${at}.50`;
  return {
    name: ledgerName(rows),
    html: `<!doctype html><title>Ledger</title><table><thead><tr><th>Id<th>Name<th>City<th>Sum<tbody>
${Array.from({ length: rows }, row).join('')}</table>`,
  };
}

/** The processor time so far of a process and of each that it started, by their ids. */
async function processorMs(root: number): Promise<Map<number, number>> {
  const pids = [root, ...descendantsOf(root).map(({ pid }) => pid)];
  const times = pids.map(async (pid): Promise<[number, number]> => {
    const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
    const [user = 0, system = 0] = stat
      .replace(/^.*\) /, '')
      .split(' ')
      .slice(11, 13)
      .map(Number);
    return [pid, (user + system) * TICK_MS];
  });
  return new Map(await Promise.all(times));
}

export const extracting: GrowthTable = {
  id: 'extracting',
  head: ['Rows', 'Time, ms', 'Processor time, ms'],
  sizes: [FEW, MANY],

  async measure({ driver, server }, rows, { site }) {
    const load = await site.steer(driver.open);
    await load(ledgerName(rows));
    // A script gets its turn once the table is laid out.
    await server.call('browser', { action: 'snapshot' });
    await sleep(STARTING_MS);
    const before = await processorMs(server.pid);
    const [ms, reply] = await timed(() => server.call('browser', { action: 'extract', filename: 'rows' }));
    const after = await processorMs(server.pid);
    expectText(reply, `"total":${rows},"complete":true`);
    return [ms, [...after].reduce((sum, [pid, now]) => sum + Math.max(0, now - (before.get(pid) ?? 0)), 0)];
  },

  verdict(medians) {
    const [few = Number.NaN, many = Number.NaN] = [FEW, MANY].map((rows) => medians.get(rows)?.[1]);
    const isMet = many / few <= MANY / FEW;
    return (
      `Ten times the rows take ${figure(many / few)} times the processor time. ` +
      `The target, at most ten times, is ${isMet ? 'met' : '**not met**'}.`
    );
  },
};
