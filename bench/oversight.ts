/** What rules, the audit log and a viewer at the console cost: oversight.ts [rounds] */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Mcp, refOf, startMcp } from '../testing/mcp.ts';
import { startSite } from '../testing/site.ts';
import { roundsOf } from './flags.ts';
import { figure, table } from './publish.ts';
import { describeRounds, median, timed } from './timing.ts';

const rounds = roundsOf(process.argv[2] ?? '20');
const WARM_UP = 3;
/** So that the pictures of one step are not counted in the next. */
const PAUSE_MS = 150;
const TOKEN = 'bench';

const site = await startSite({
  '/': `<title>Counter</title><p id="count">0</p><script>let n = 0; const show = () => count.textContent = ++n</script>
    <button onclick="show()">Count</button>
    <button onclick="fetch('/save', { method: 'POST', body: JSON.stringify({ n }) }).then(show)">Save</button>`,
  '/gallery': () => Array.from({ length: 50 }, () => `<img src="/picture/${Math.random()}">`).join(''),
  '*': 'Done',
});
const folder = mkdtempSync(join(tmpdir(), 'tabwarden-bench-'));
/** None matches, so each request is held against all of them. */
const rules = (method: string): string[] =>
  Array.from({ length: 100 }, (_, at) => [
    '--rule',
    `deny ${method} ${site.origin}/${at % 2 ? `area-${at}/*` : `* field=f${at}`}`,
  ]).flat();

const SETUPS: Record<string, string[]> = {
  'Nothing set': [],
  '100 rules for writes': rules('write'),
  '100 rules for every method': rules('*'),
  'Audit log': ['--audit-log', join(folder, 'audit.jsonl')],
  'Console, nobody watching': ['--console-port', '0'],
  'Console, one viewer': ['--console-port', '0'],
};

/** Reads what the console's page reads. It draws nothing, as a person's browser may be on another machine. */
async function watch(url: string): Promise<void> {
  const get = async (path: string): Promise<ReadableStream<Uint8Array>> =>
    (await fetch(`${url}api/${path}`, { headers: { authorization: `Bearer ${TOKEN}` } }))
      .body as ReadableStream;
  const events = await get('events');
  const reader = events.getReader();
  const name = /"name":"([^"]+-s\d+)"/.exec(Buffer.from((await reader.read()).value ?? []).toString())?.[1];
  if (!name) throw new Error('The console lists no session.');
  reader.releaseLock();
  for (const stream of [events, await get(`sessions/${name}/view`)])
    stream.pipeTo(new WritableStream()).catch(() => {});
}

async function measure(server: Mcp): Promise<number[]> {
  async function step(input: Record<string, unknown>): Promise<number> {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const [ms, result] = await timed(() => server.browser(input));
    if (!result.ok) throw new Error(result.raw);
    return ms;
  }
  const load = await step({ action: 'navigate', url: `${site.origin}/gallery` });
  const page = await server.browser({ action: 'navigate', url: site.origin });
  const click = (name: string): Promise<number> => step({ action: 'click', ref: refOf(page, name) });
  return [await click('Count'), await click('Save'), load];
}

const runs = [];
for (const [name, flags] of Object.entries(SETUPS)) {
  const server = await startMcp(['--allow-host', site.origin, ...flags], {
    env: { TABWARDEN_OPERATOR_TOKEN: TOKEN },
  });
  await server.browser({ action: 'navigate', url: site.origin });
  if (name.endsWith('viewer'))
    await watch(server.log.find(({ event }) => event === 'console')?.url as string);
  runs.push({ name, server, samples: [] as number[][] });
}
// In turns, so that a slow moment of the machine falls on all alike.
for (let round = 0; round < WARM_UP + rounds; round++)
  for (const { server, samples } of runs) samples.push(await measure(server));

const lines = runs.map(({ name, samples }) => [
  name,
  ...[0, 1, 2].map((column) =>
    figure(median(samples.slice(WARM_UP).map((sample) => sample[column] as number))),
  ),
]);
console.log(`${describeRounds(rounds)}, in ms.\n`);
console.log(table(['Setup', 'A click', 'A click that writes', 'A page with 50 pictures'], lines));
await Promise.all([...runs.map(({ server }) => server.close()), site.close()]);
rmSync(folder, { recursive: true });
