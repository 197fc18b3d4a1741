import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { expectText } from './checks.ts';
import { loopbackChromium } from './chromium.ts';
import { draftSaved, FORM_PAGE, SAVE_DRAFT } from './claim-form.ts';
import { headOf, tabwarden, tabwardenRef } from './drivers/tabwarden.ts';
import { memoryOfTree } from './memory.ts';
import { servePages } from './page-server.ts';
import type { SavedPage } from './pages.ts';
import { figure, hardware, publish, table } from './publish.ts';
import { describeRounds, median, roundsOf, timed } from './timing.ts';
import { type Running, start, stop } from './works.ts';

const SECTIONS = [50, 500, 5000];
const ELEMENTS_IN_A_SECTION = 20;
const SESSIONS = [1, 5, 20];
const CLICKING_MS = 3000;

const { values: flags } = parseArgs({
  options: { rounds: { type: 'string', default: '3' }, write: { type: 'boolean' } },
});
const rounds = roundsOf(flags.rounds);
const executablePath = await loopbackChromium();
const site = await servePages([...SECTIONS.map(catalogue), FORM_PAGE]);
const sizes: string[][] = [];
const crowds: string[][] = [];
try {
  for (const sections of SECTIONS) {
    const figures = await medians((running) => readCatalogue(running, sections));
    sizes.push([figure(sections * ELEMENTS_IN_A_SECTION), ...figures]);
  }
  for (const count of SESSIONS) {
    crowds.push([figure(count), ...(await medians((running) => clickInSessions(running, count)))]);
  }
} finally {
  await site.close();
}

const text = [
  table(
    [
      'Elements',
      'Load, ms',
      'First part, ms',
      'All parts, ms',
      'Parts',
      'Loaded, MiB',
      'First part, MiB',
      'All parts, MiB',
    ],
    sizes,
  ),
  table(['Sessions', 'Memory, MiB', 'Calls a second', 'Median call, ms'], crowds),
  `${describeRounds(rounds)}. ${await hardware(executablePath)}`,
].join('\n\n');
console.log(text);
if (flags.write) await publish('growth', text);

function catalogue(sections: number): SavedPage {
  const section = (_: unknown, n: number): string => `<section>
<h2>Item ${n}</h2>
<p>Item ${n} ships from <a href="/depot/${n}">depot ${n % 40}</a> within <b>${(n % 9) + 1} days</b> of an order.</p>
<ul><li>Weight ${n % 70} kg</li><li>Shelf <i>${n % 300}</i></li></ul>
<table><tbody><tr><th>Price</th><td>${n % 500}.00</td></tr><tr><th>Stock</th><td>${n % 17}</td></tr></tbody></table>
<label>Quantity <input></label> <button>Order item ${n}</button>
</section>`;
  const body = Array.from({ length: sections }, section).join('\n');
  return { name: `catalogue-${sections}`, html: `<!doctype html><title>Catalogue</title>${body}` };
}

/** Each round has a new server, so that memory from one does not count in the next. */
async function medians(measure: (running: Running) => Promise<number[]>): Promise<string[]> {
  const columns: number[][] = [];
  for (let round = 0; round < rounds; round++) {
    const running = await start(tabwarden, await tabwarden.prepare(executablePath, site.origin));
    const figures = await measure(running).finally(() => stop(running));
    console.error(figures.map((value) => figure(value)).join('; '));
    for (const [column, value] of figures.entries()) columns[column] = [...(columns[column] ?? []), value];
  }
  return columns.map((values) => figure(median(values)));
}

async function readCatalogue({ driver, server }: Running, sections: number): Promise<number[]> {
  await driver.open(site.urlOf(FORM_PAGE.name));
  const load = await site.steer(driver.open);
  await browserAtRest();
  const blank = await memoryOfTree(server.pid);
  const grown = async (): Promise<number> => (await memoryOfTree(server.pid)) - blank;

  const [loadMs] = await timed(() => load(`catalogue-${sections}`));
  const loaded = await grown();
  const [firstMs, first] = await timed(driver.snapshot);
  const afterFirst = await grown();
  const [restMs, rest = []] = await timed(async () => driver.rest?.(first));
  const afterAll = await grown();

  expectText(first, 'button: Order item 0');
  const buttons = new Set([first, ...rest].join('\n').match(/button: Order item \d+/g));
  if (buttons.size !== sections) throw new Error(`The parts show ${buttons.size} of ${sections} buttons.`);
  return [loadMs, firstMs, firstMs + restMs, rest.length + 1, loaded, afterFirst, afterAll];
}

/** A new Chromium goes on starting helper processes for a moment, which is not the page's memory. */
function browserAtRest(): Promise<void> {
  return sleep(1500);
}

async function clickInSessions({ server }: Running, count: number): Promise<number[]> {
  const buttons: object[] = [];
  while (buttons.length < count) {
    const page = await server.call('browser', {
      action: 'navigate',
      url: site.urlOf(FORM_PAGE.name),
      session: 'new',
    });
    buttons.push({ session: headOf(page).session, ref: tabwardenRef(page, 'button', SAVE_DRAFT) });
  }
  await browserAtRest();
  const times: number[] = [];
  const end = performance.now() + CLICKING_MS;
  const keepClicking = async (button: object): Promise<void> => {
    for (let clicks = 1; performance.now() < end; clicks++) {
      const [ms, reply] = await timed(() => server.call('browser', { action: 'click', ...button }));
      expectText(reply, draftSaved(clicks));
      times.push(ms);
    }
  };
  const [totalMs] = await timed(() => Promise.all(buttons.map(keepClicking)));
  return [await memoryOfTree(server.pid), (times.length / totalMs) * 1000, median(times)];
}
