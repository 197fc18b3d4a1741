/** Times commands of a running shell session beside `node -e 0`. They take turns. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from '../testing/install.ts';
import { startSite } from '../testing/site.ts';
import { median, timed } from './timing.ts';

const ROUNDS = 40;
const cli = fileURLToPath(new URL('../apps/cli/dist/main.js', import.meta.url));
const data = await mkdtemp(join(tmpdir(), 'tabwarden-bench-'));
const node = (args: string[]): Promise<unknown> =>
  run(process.execPath, args, { env: { ...process.env, XDG_DATA_HOME: data } });
const site = await startSite({
  '/': '<button onclick="this.nextSibling.textContent++">Add</button><p>0</p>',
});
const commands: Record<string, string[]> = {
  'node -e 0': ['-e', '0'],
  'tabwarden tabs': [cli, 'tabs', '--session', 'bench'],
  'tabwarden snapshot': [cli, 'snapshot', '--session', 'bench'],
  'tabwarden click e1': [cli, 'click', 'e1', '--session', 'bench'],
};

const times = new Map(Object.keys(commands).map((name) => [name, [] as number[]]));
try {
  await node([cli, 'navigate', site.origin, '--allow-host', site.origin, '--session', 'bench']);
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, args] of Object.entries(commands))
      times.get(name)?.push((await timed(() => node(args)))[0]);
} finally {
  await node([cli, 'close', '--session', 'bench']);
  await Promise.all([site.close(), rm(data, { recursive: true })]);
}
const floor = median(times.get('node -e 0') ?? []);
for (const [name, some] of times)
  console.log(`${name}\t${median(some).toFixed(0)} ms\t${(median(some) / floor).toFixed(2)}`);
