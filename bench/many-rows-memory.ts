// Usage, on Linux after a build: npm run bench:rows-memory [-- --rows 10000]
// The memory of `run --each` and of its browser, on a small form. One row in fifty fails.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { descendantsOf } from '../testing/processes.ts';
import { csvOf, startRows } from '../testing/rows.ts';
import { startSite } from '../testing/site.ts';
import { memoryOf } from './memory.ts';
import { figure, table } from './publish.ts';
import { scratchFolder } from './scratch.ts';
import { median } from './timing.ts';

const SAMPLES = 50;
const FLAT = 1.15;

const count = Number(parseArgs({ options: { rows: { type: 'string', default: '10000' } } }).values.rows);
if (!Number.isInteger(count / SAMPLES) || count <= 0)
  throw new Error(`--rows takes a multiple of ${SAMPLES}.`);

const saved = new Set<string>();
const site = await startSite({
  '/': '<h1>New customer</h1><form method=post action=/save><label>Name <input name=name required></label><button>Save</button></form>',
  '/save': (_, __, body) => {
    site.requests.length = 0;
    saved.add(body);
    return `<h1>Saved</h1><p>${body}<p><a href=/>Add another</a><button>Print</button>`;
  },
});
const folder = scratchFolder();
const rows = Array.from({ length: count }, (_, at) => ({
  id: String(at),
  name: at % 50 === 7 ? '' : `Customer ${at}`,
}));
const steps = [
  { action: 'navigate', url: site.origin },
  { action: 'fill', target: 'Name', text: '{{var:name}}' },
  { action: 'click', target: 'Save' },
];
await writeFile(
  join(folder, 'settings.json'),
  JSON.stringify({ allowHosts: [site.origin], outputDir: 'out' }),
);
await writeFile(join(folder, 'flow.json'), JSON.stringify({ version: 1, steps }));
await writeFile(join(folder, 'rows.csv'), csvOf(rows));

const samples: Promise<number[]>[] = [];
const started = performance.now();
const NODE_OPTIONS = `--import=${new URL('soak/collect-garbage.mjs', import.meta.url)}`;
const run = startRows(folder, { NODE_OPTIONS }, (row) => {
  const due = (row + Math.floor(count / SAMPLES / 2)) / (count / SAMPLES);
  if (!Number.isInteger(due)) return;
  samples.push(Promise.all([memoryOf([run.pid]), memoryOf(descendantsOf(run.pid).map(({ pid }) => pid))]));
  if (due % (SAMPLES / 10) === 1) process.kill(run.pid, 'SIGUSR2');
});
const { output } = await run.ended;
const seconds = (performance.now() - started) / 1000;
await site.close();
if (saved.size !== rows.filter(({ name }) => name).length)
  throw new Error(`${saved.size} rows were saved.\n${output}`);

const measured = await Promise.all(samples);
const parts = ['tabwarden', 'browser'].map((name, part) => {
  const tenths = Array.from({ length: 10 }, (_, tenth) =>
    median(
      measured
        .slice((tenth * SAMPLES) / 10, ((tenth + 1) * SAMPLES) / 10)
        .map((sizes) => sizes[part] as number),
    ),
  );
  return { name, tenths, growth: (tenths[9] as number) / (tenths[2] as number) };
});
const heads = Array.from({ length: 10 }, (_, tenth) => figure(((tenth + 1) * count) / 10));
const lines = parts.map(({ name, tenths, growth }) => [
  name,
  ...tenths.map((size) => figure(size)),
  growth.toFixed(2),
]);
console.log(table(['MiB up to row', ...heads, 'Last / third'], lines));
console.log(`\n${count} rows in ${figure(seconds, 's')}. Flat means a growth of at most ${FLAT}.`);
process.exitCode = parts.some(({ growth }) => growth > FLAT) ? 1 : 0;
