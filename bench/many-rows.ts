// Usage, after a build: npm run bench:rows [-- --rows 40 --rounds 3]
// The time of a row on a Django admin, in a flow and in a plain Playwright script that does the same.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { type Customer, customerFlow, customerOf, startDjango } from '../e2e/apps/django.ts';
import { csvOf, startRows } from '../testing/rows.ts';
import { loopbackChromium } from './chromium.ts';
import { roundsOf } from './flags.ts';
import { figure, hardware, table } from './publish.ts';
import { scratchFolder } from './scratch.ts';
import { describeRounds, median } from './timing.ts';

const TARGET = 1.5;

const { values } = parseArgs({
  options: { rows: { type: 'string', default: '40' }, rounds: { type: 'string', default: '3' } },
});
const [count, rounds] = [Number(values.rows), roundsOf(values.rounds)];
if (!Number.isInteger(count) || count < 2) throw new Error('--rows takes a whole number from 2.');
const executablePath = await loopbackChromium();

type App = Awaited<ReturnType<typeof startDjango>>;

/** Each gives the times at which its rows ended. */
async function withPlaywright({ origin, admin }: App, rows: Customer[]): Promise<number[]> {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  await page.goto(`${origin}/admin/`);
  await page.getByLabel('Username').fill(admin.username);
  await page.getByLabel('Password').fill(admin.password);
  await page.getByRole('button', { name: 'Log in' }).click();
  await page.waitForURL(`${origin}/admin/`);
  const ends: number[] = [];
  for (const { name, email, postcode, notes, country } of rows) {
    await page.goto(`${origin}/admin/crm/customer/add/`);
    for (const [label, text] of Object.entries({
      Name: name,
      Email: email,
      Postcode: postcode,
      Notes: notes,
    }))
      await page.getByLabel(label).fill(text);
    await page.getByLabel('Country').selectOption({ label: country });
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.getByText('was added successfully').waitFor();
    ends.push(performance.now());
  }
  await browser.close();
  return ends;
}

async function withTabwarden(app: App, rows: Customer[]): Promise<number[]> {
  const folder = scratchFolder();
  const secrets = { PASSWORD: { env: 'APP_PASSWORD', hosts: [app.origin] } };
  await writeFile(
    join(folder, 'settings.json'),
    JSON.stringify({ allowHosts: [app.origin], executablePath, secrets }),
  );
  await writeFile(join(folder, 'flow.json'), JSON.stringify(customerFlow(app)));
  await writeFile(join(folder, 'rows.csv'), csvOf(rows));
  const ends: number[] = [];
  const run = startRows(folder, { APP_PASSWORD: app.admin.password }, () => ends.push(performance.now()));
  const { status, output } = await run.ended;
  if (status !== 0) throw new Error(output);
  return ends;
}

const tools = { 'Plain Playwright': withPlaywright, Tabwarden: withTabwarden };
const times = new Map(Object.keys(tools).map((name) => [name, [] as number[]]));
const rows = Array.from({ length: count }, (_, at) => customerOf(at + 1));
for (let round = 0; round < rounds; round++) {
  for (const [name, enter] of Object.entries(tools)) {
    // The list that follows a save grows with the rows, so each gets an application of its own.
    const app = await startDjango();
    const ends = await enter(app, rows);
    const saved = await app.customers().finally(app.stop);
    if (saved.length !== count) throw new Error(`${name} saved ${saved.length} of ${count} rows.`);
    times.get(name)?.push(((ends.at(-1) as number) - (ends[0] as number)) / (count - 1));
  }
}

const [plain, ours] = [...times.values()].map(median) as [number, number];
console.log(
  table(
    ['Tool', 'A row'],
    [...times].map(([name, all]) => [name, figure(median(all), 'ms')]),
  ),
);
console.log(`\nTabwarden takes ${(ours / plain).toFixed(2)} times as long, and the target is ${TARGET}.`);
console.log(
  `${describeRounds(rounds)} of ${count} rows, without the first. ${await hardware(executablePath)}`,
);
process.exitCode = ours / plain > TARGET ? 1 : 0;
