// Usage, on Linux after a build: npm run bench:soak [-- --sessions 20 --actions 5000 --kills 5]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startHttpMcp } from '../../testing/mcp.ts';
import { descendantsOf, type Process, survivorsOf } from '../../testing/processes.ts';
import { memoryOf } from '../memory.ts';
import { startSoakSite, type Tally, visit } from './visitor.ts';

const SAMPLES = 50;
const FLAT = 1.15;

const { values } = parseArgs({
  options: {
    sessions: { type: 'string', default: '20' },
    actions: { type: 'string', default: '5000' },
    kills: { type: 'string', default: '5' },
  },
});
const [sessions, actions, kills] = [values.sessions, values.actions, values.kills].map(Number) as [
  number,
  number,
  number,
];
if (![sessions, actions, kills].every(Number.isInteger) || sessions < 1 || actions < SAMPLES || kills < 0) {
  throw new Error(`Give whole numbers: at least 1 session and ${SAMPLES} actions.`);
}

const tally: Tally = { left: actions, onAction, times: [], failures: {}, problems: [] };
const site = await startSoakSite(tally);
const scratch = mkdtempSync(join(tmpdir(), 'soak-'));
const server = await startHttpMcp(['--allow-host', site.origin, '--max-sessions', String(sessions)], {
  TMPDIR: scratch,
  SOAK_RUN: scratch,
  NODE_OPTIONS: `--import=${new URL('collect-garbage.mjs', import.meta.url)}`,
});
const pid = server.process.pid as number;

const seen: Process[] = [];
const samples: Promise<{ server: number; browser: number; files: number }>[] = [];
// All kills fall in the first half. A restart would hide a leak in the browser, so the second half has none.
const killAt = new Set(
  Array.from({ length: kills }, (_, n) => Math.floor(((n + 0.5) * actions) / 2 / kills)),
);
let killed = 0;

function onAction(left: number): void {
  const started = actions - left;
  const sampling = samples.length < Math.floor((started * SAMPLES) / actions);
  if (!sampling && !killAt.has(started)) return;
  const tree = descendantsOf(pid);
  seen.push(...tree);
  if (sampling) {
    const files = readdirSync(`/proc/${pid}/fd`).length;
    const sizes = Promise.all([memoryOf([pid]), memoryOf(tree.map((one) => one.pid))]);
    samples.push(sizes.then(([server, browser]) => ({ server, browser, files })));
    if (samples.length % (SAMPLES / 10) === SAMPLES / 10 - 1) process.kill(pid, 'SIGUSR2');
  }
  const browser = tree.find((one) => one.parent === pid);
  if (browser && killAt.has(started)) {
    process.kill(browser.pid, 'SIGKILL');
    killed++;
  }
}

/** Processes that inherited the server's environment. Chromium's crash reporter leaves the process tree. */
async function heirs(): Promise<number[]> {
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  const texts = await Promise.all(
    pids.map((one) => readFile(`/proc/${one}/environ`, 'utf8').catch(() => '')),
  );
  return pids.filter((_, index) => texts[index]?.includes(`SOAK_RUN=${scratch}`));
}

function quantile(numbers: number[], share: number): number {
  return Math.round(numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1] ?? 0);
}

const start = performance.now();
await Promise.all(
  Array.from({ length: sessions }, (_, number) =>
    visit({ url: server.url, origin: site.origin, number }, tally),
  ),
);
const seconds = (performance.now() - start) / 1000;
const measured = await Promise.all(samples);
seen.push(...descendantsOf(pid));
const status = await server.close();
await site.close();
await sleep(2000);

const { problems, times, failures } = tally;
const orphans = [...survivorsOf(seen).map((one) => one.pid), ...(await heirs())];
const leftovers = readdirSync(scratch, { recursive: true, withFileTypes: true }).filter((entry) =>
  entry.isFile(),
);
rmSync(scratch, { recursive: true });
if (orphans.length > 0) problems.push(`orphans: ${JSON.stringify(orphans)}`);
if (leftovers.length > 0) problems.push(`${leftovers.length} temporary files were left`);
if (status !== 0) problems.push(`the server ended with status ${status}`);
if (killed < kills) problems.push(`only ${killed} of ${kills} kills found a browser`);

console.log(`${times.length} actions, ${sessions} sessions, ${killed} kills, ${Math.round(seconds)} s`);
console.log(
  `ms a call: median ${quantile(times, 0.5)}, p99 ${quantile(times, 0.99)}, most ${quantile(times, 1)}`,
);
console.log(`failures: ${JSON.stringify(failures)}; orphans: ${orphans.length}`);
for (const [key, title] of [
  ['server', 'server MiB'],
  ['browser', 'browser MiB'],
  ['files', 'server descriptors'],
] as const) {
  const tenths = Array.from({ length: 10 }, (_, n) => {
    const part = measured.slice((n * SAMPLES) / 10, ((n + 1) * SAMPLES) / 10);
    return quantile(
      part.map((sample) => sample[key]),
      0.5,
    );
  });
  console.log(`${title}, median of each tenth: ${tenths.join(' ')}`);
  const growth = (tenths[9] as number) / (tenths[6] as number);
  if (growth > FLAT)
    problems.push(`${title} grew ${growth.toFixed(2)} times from the seventh tenth to the last`);
}
console.log(
  problems.length > 0 ? `${problems.length} problems:\n${problems.slice(0, 20).join('\n')}` : 'No problems.',
);
process.exitCode = problems.length > 0 ? 1 : 0;
