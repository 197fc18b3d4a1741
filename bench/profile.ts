/** What saving a large profile costs a page that writes often, and the server: profile.ts [records of 1,000 characters] */
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startMcp } from '../testing/mcp.ts';
import { startSite } from '../testing/site.ts';
import { figure, table } from './publish.ts';

const SECONDS = 10;
const records = Number(process.argv[2] ?? 30_000);
if (!(records > 0)) throw new Error('Give a number of records.');

const site = await startSite({
  '/': `<title>Mail</title><p>Inbox<script>
    const opening = indexedDB.open('app');
    opening.onupgradeneeded = () => ['mail', 'state'].map((name) => opening.result.createObjectStore(name));
    const opened = new Promise((resolve) => (opening.onsuccess = resolve));
    const inStore = (name, work) => opened.then(() => new Promise((resolve) => {
      const transaction = opening.result.transaction(name, 'readwrite');
      const request = work(transaction.objectStore(name));
      transaction.oncomplete = () => resolve(request?.result);
    }));
    const fill = () => inStore('mail', (mail) => {
      localStorage.large = 'word '.repeat(800_000);
      for (let id = 0; id < ${records}; id++) mail.put({ id, text: 'word '.repeat(196) }, id);
    });
    async function writeOften(name) {
      const times = [];
      for (const end = Date.now() + ${SECONDS * 1000}; Date.now() < end; await new Promise((go) => setTimeout(go, 20))) {
        const began = performance.now();
        localStorage.beat = began;
        await inStore(name, (store) => store.put({ began }, 0));
        times.push(performance.now() - began);
      }
      return [times.length, times.sort((a, b) => a - b)[times.length >> 1], times.at(-1)];
    }
  </script>`,
});
const profile = mkdtempSync(join(tmpdir(), 'tabwarden-bench-'));
const savedAt = (): number | undefined =>
  statSync(join(profile, 'tabwarden-logins.json'), { throwIfNoEntry: false })?.mtimeMs;

async function timed(work: Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work;
  return performance.now() - began;
}

async function open(...flags: string[]) {
  const server = await startMcp(['--allow-host', site.origin, ...flags]);
  await server.browser({ action: 'navigate', url: site.origin });
  async function value(expression: string): Promise<string> {
    const reply = await server.browser({ action: 'evaluate', expression });
    if (!reply.ok || reply.logins_not_saved) throw new Error(reply.raw);
    return reply.result;
  }
  return { server, value };
}

const lines: string[][] = [];
for (const flags of [['--isolated'], ['--profile', profile]]) {
  const { server, value } = await open(...flags);
  await value('fill()');
  await sleep(5000);
  for (const store of ['state', 'mail']) {
    await value(`void (writing = writeOften('${store}'))`);
    const saves = new Set([savedAt()]);
    let longest = 0;
    for (const end = Date.now() + SECONDS * 1000; Date.now() < end; await sleep(10)) {
      longest = Math.max(longest, await timed(server.client.ping()));
      saves.add(savedAt());
    }
    const writes = (await value("writing.then((all) => '<' + all + '>')")).match(/<([\d.,]+)>/)?.[1] ?? '';
    const call = await timed(value(`inStore('${store}', (store) => store.put(Math.random(), 0))`));
    const figures = [...writes.split(',').map(Number), longest, saves.size - 1, call];
    lines.push([
      String(flags[0]),
      store === 'mail' ? 'The large store' : 'A small store',
      ...figures.map((one) => figure(one)),
    ]);
  }
  await server.close();
}
const heads = ['Writes', 'Median, ms', 'Slowest, ms', 'Slowest ping, ms', 'Saves', 'A call that writes, ms'];
console.log(table(['Server', 'Writes to', ...heads], lines));

const opening = open('--profile', profile);
console.log(`A new server shows the page after ${figure(await timed(opening))} ms.`);
const { server, value } = await opening;
const count = await value("inStore('mail', (mail) => mail.count())");
await Promise.all([server.close(), site.close()]);
rmSync(profile, { recursive: true });
if (!count.includes(String(records))) throw new Error(`Not all records came back: ${count}`);
