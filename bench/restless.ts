/** Memory while a page fetches and logs for ever and nobody calls: restless.ts [seconds] */
import { setTimeout as sleep } from 'node:timers/promises';
import { startMcp } from '../testing/mcp.ts';
import { descendantsOf } from '../testing/processes.ts';
import { startSite } from '../testing/site.ts';
import { memoryOf } from './memory.ts';
import { figure, table } from './publish.ts';

const SAMPLES = 6;
const seconds = Number(process.argv[2] ?? 300);
if (!(seconds > 0)) throw new Error('Give a number of seconds.');

const site = await startSite({
  '/': `<title>Restless</title><p>Busy<script>
    setInterval(async () => {
      const text = await (await fetch('/data?' + Math.random(), { method: 'POST', body: 'x'.repeat(1000) })).text();
      console.log(text.slice(0, 500), { text });
    }, 10);
  </script>`,
  '/data': () => Math.random().toString().repeat(500),
});
const server = await startMcp(['--allow-host', site.origin]);
await server.browser({ action: 'navigate', url: site.origin });

const lines: string[][] = [];
let requests = 0;
for (let sample = 1; sample <= SAMPLES; sample++) {
  await sleep((seconds * 1000) / SAMPLES);
  requests += site.requests.splice(0).length;
  const browser = descendantsOf(server.pid).map(({ pid }) => pid);
  const sizes = await Promise.all([memoryOf([server.pid]), memoryOf(browser)]);
  lines.push([(sample * seconds) / SAMPLES, requests, ...sizes].map((value) => figure(value)));
}
console.log(table(['Seconds', 'Requests and log lines', 'Server, MiB', 'Browser, MiB'], lines));
const { total } = await server.browser({ action: 'console' });
await Promise.all([server.close(), site.close()]);
if (!(total > requests * 0.9)) throw new Error(`The console has ${total} lines for ${requests} requests.`);
