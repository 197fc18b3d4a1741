import { parseArgs } from 'node:util';
import { loopbackChromium } from '../chromium.ts';
import { FORM_PAGE } from '../claim-form.ts';
import { tabwarden } from '../drivers/tabwarden.ts';
import { chosen, roundsOf } from '../flags.ts';
import { servePages } from '../page-server.ts';
import { figure, hardware, publish, table } from '../publish.ts';
import { describeRounds, median } from '../timing.ts';
import { start, stop } from '../works.ts';
import { catalogue, SIZES } from './catalogue.ts';
import { clicking } from './clicking.ts';
import { extracting, ledger } from './extracting.ts';
import type { GrowthTable } from './growth-table.ts';
import { reading } from './reading.ts';
import { sessions } from './sessions.ts';

const { values: flags } = parseArgs({
  options: { only: { type: 'string' }, rounds: { type: 'string', default: '3' }, write: { type: 'boolean' } },
});
const rounds = roundsOf(flags.rounds);
const tables = chosen('--only', flags.only, [reading, clicking, extracting, sessions], ({ id }) => id);

const executablePath = await loopbackChromium();
const conditions = `${describeRounds(rounds)}. ${await hardware(executablePath)}`;
const site = await servePages([...SIZES.map(catalogue), ...extracting.sizes.map(ledger), FORM_PAGE]);
try {
  for (const growth of tables) {
    const medians = await mediansOf(growth);
    const lines = [...medians].map((line) => line.flat().map((value) => figure(value)));
    const text = [table(growth.head, lines), growth.verdict?.(medians), conditions]
      .filter(Boolean)
      .join('\n\n');
    console.log(`\n${text}\n`);
    if (flags.write) await publish(growth.id, text);
  }
} finally {
  await site.close();
}

/** Each measurement has a new server, so that memory from one does not count in the next. */
async function measure(growth: GrowthTable, size: number): Promise<number[]> {
  const running = await start(tabwarden, await tabwarden.prepare(executablePath, site.origin));
  const figures = await growth.measure(running, size, { site, executablePath }).finally(() => stop(running));
  console.error(`${growth.id} ${size}: ${figures.map((value) => figure(value)).join('; ')}`);
  return figures;
}

/** The sizes take turns, so that a slow spell of the machine falls on all of them. */
async function mediansOf(growth: GrowthTable): Promise<Map<number, number[]>> {
  const bySize = new Map(growth.sizes.map((size) => [size, [] as number[][]]));
  for (let round = 0; round < rounds; round++) {
    for (const [size, columns] of bySize) {
      const figures = await measure(growth, size);
      for (const [column, value] of figures.entries()) columns[column] = [...(columns[column] ?? []), value];
    }
  }
  return new Map([...bySize].map(([size, columns]) => [size, columns.map(median)]));
}
