import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../bench/chromium.ts';
import { installFromNpm, run } from '../testing/install.ts';
import { descendantsOf } from '../testing/processes.ts';
import { csvOf, RUN, startRows } from '../testing/rows.ts';
import { CLI } from '../testing/shell.ts';
import { startSite } from '../testing/site.ts';
import { ROOT, readManifest } from '../testing/workspace.ts';
import { customerOf, startDjango } from './apps/django.ts';

const ROWS = Number(process.env.ROWS ?? 200);
const KILLS = ROWS / 10;

/** A folder with settings for this site, and the command line in it. */
function workplace(origin, password) {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-rows-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const secrets = { PASSWORD: { env: 'APP_PASSWORD', hosts: [origin] } };
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write('settings.json', JSON.stringify({ allowHosts: [origin], secrets, outputDir: 'out' }));
  const env = { APP_PASSWORD: password, XDG_DATA_HOME: folder };
  const node = async (args, more = {}) =>
    (
      await run(process.execPath, args, { cwd: folder, env: { ...process.env, ...env, ...more } }).catch(
        ({ stdout, stderr }) => Promise.reject(new Error(stdout + stderr)),
      )
    ).stdout;
  return { folder, env, write, node, tabwarden: (...args) => node([CLI, ...args]) };
}

/** Adds the first customer through the shell, and has the recording made into a flow for all rows. */
async function recorded(rows) {
  const app = await startDjango();
  onTestFinished(app.stop);
  const place = workplace(app.origin, app.admin.password);
  const { tabwarden, write } = place;
  write('rows.csv', `\uFEFF${csvOf(rows, ';').replaceAll('\n', '\r\n')}`);
  let page = await tabwarden(
    'navigate',
    `${app.origin}/admin/`,
    '--config',
    'settings.json',
    '--record',
    'flow.json',
  );
  const ref = (name) => new RegExp(`\\[(e\\d+)\\] \\w+: ${name}\\b`).exec(page)[1];
  await tabwarden('fill', ref('Username'), app.admin.username);
  await tabwarden('fill', ref('Password'), '{{secret:PASSWORD}}');
  await tabwarden('click', ref('Log in'));
  await tabwarden('click', '--target', 'Customers', '--role', 'link');
  page = await tabwarden('click', '--target', 'Add customer');
  for (const name of ['Name', 'Email', 'Postcode', 'Notes'])
    await tabwarden('fill', ref(name), rows[0][name.toLowerCase()]);
  await tabwarden('select', ref('Country'), rows[0].country);
  await tabwarden('click', ref('Save'));
  await tabwarden('wait_for', '--text', `“${rows[0].name}” was added`);
  await tabwarden('close');
  console.log(await tabwarden('parameterize', 'flow.json', '--each', 'rows.csv', '--report', 'report.csv'));
  return { app, ...place };
}

const asSaved = (customer) => ({ ...customer, notes: customer.notes.replace('\n', '\r\n') });

test('no row is lost or entered twice, whenever the process or its browser is killed', {
  timeout: 1_200_000,
}, async () => {
  const rows = Array.from({ length: ROWS }, (_, at) => customerOf(at + 1));
  const invalid = rows.filter((_, at) => at % 50 === 6);
  // The browser lets this pass, and Django does not.
  for (const row of invalid) row.email = 'zoe@example';
  const { app, folder, env, node } = await recorded(rows);

  const killed = { process: 0, browser: 0 };
  // Each kill falls at a random moment after a row of its own stretch has ended.
  const due = Array.from({ length: KILLS }, (_, at) =>
    Math.ceil((at + Math.random()) * 0.95 * (ROWS / KILLS)),
  );
  for (let isCalm = false; !isCalm; ) {
    let [isOver, endedAt] = [false, Date.now()];
    isCalm = true;
    const running = startRows(folder, env, async (row) => {
      const rowMs = Math.min(Date.now() - endedAt, 2000);
      endedAt = Date.now();
      if (!(row >= due[0])) return;
      due.shift();
      await sleep(Math.random() * rowMs);
      const browser = descendantsOf(running.pid).find(({ parent }) => parent === running.pid);
      if (isOver || !browser) return;
      const victim = Math.random() < 0.5 ? 'browser' : 'process';
      process.kill(victim === 'browser' ? browser.pid : running.pid, 'SIGKILL');
      killed[victim]++;
      isCalm = false;
    });
    await running.ended;
    isOver = true;
  }

  const result = JSON.parse(await node([CLI, ...RUN, '--json']).catch(({ message }) => message));
  const customers = await app.customers();
  const times = (row) => customers.filter(({ name }) => name === row.name).length;
  const rowsThatAre = (status) => rows.filter((_, at) => result.rows[at].status === status);
  const unknown = rowsThatAre('unknown');
  console.log({
    killed,
    done: result.done,
    failed: result.failed,
    unknown: unknown.length,
    unknownAndSaved: unknown.filter(times).length,
  });
  expect([result.not_begun, killed.process + killed.browser > KILLS / 2]).toEqual([0, true]);
  expect(rows.filter((row) => times(row) > 1)).toEqual([]);
  expect(customers).toEqual(expect.arrayContaining(rowsThatAre('done').map(asSaved)));
  expect(rowsThatAre('failed')).toEqual(invalid.filter((row) => !unknown.includes(row)));
  expect(unknown.length).toBeLessThanOrEqual(killed.process + killed.browser);
  for (const { status, message } of result.rows)
    if (status === 'failed') expect(message).toContain('Email: "Enter a valid email address."');
  expect(readFileSync(join(folder, 'report.csv'), 'utf8')).not.toContain(app.admin.password);
});

/** Runs the export of flow.json under the real test runner, and gives its text. */
async function runExport({ folder, write, node, tabwarden }, env) {
  const home = await installFromNpm('@playwright/test', readManifest(ROOT).dependencies['playwright-core']);
  symlinkSync(dirname(dirname(home)), join(folder, 'node_modules'));
  const code = await tabwarden('export', 'flow.json', '--config', 'settings.json');
  write('flow.spec.ts', code);
  write(
    'playwright.config.ts',
    `export default ${JSON.stringify({ use: { launchOptions: { executablePath: findChromium() } } })};`,
  );
  expect(await node([join(home, 'cli.js'), 'test'], env)).toContain('1 passed');
  return code;
}

test('the export of a recording passes under @playwright/test, and holds no secret', async () => {
  const [first, second] = [customerOf(1), customerOf(2)];
  const place = await recorded([first, second]);
  const env = Object.entries(second).map(([name, text]) => [`FLOW_${name.toUpperCase()}`, text]);
  expect(await runExport(place, Object.fromEntries(env))).not.toContain(place.app.admin.password);
  expect(await place.app.customers()).toEqual([first, second].map(asSaved));
});

test('an exported test sends what its flow sends', async () => {
  const post = (body) => `fetch('/log', {method: 'POST', body: ${body}})`;
  const row = (name) =>
    `<tr><td>${name}<td><button onclick="confirm('Sure?') && ${post(`'${name}'`)}">Ship</button>`;
  const site = await startSite({
    '/': `<form onsubmit="${post('new URLSearchParams(new FormData(this))')}; return false">
      <p>Town <input name=town value=Old> <p><label>Date: * <input name=from></label><label>Date: * <input name=to></label>
      <label><input type=checkbox name=paid> Paid</label><select aria-label=Kind name=kind><option>All<option>Open</select>
      <input type=password placeholder=Key name=key><button>Send</button></form>
      <table><tr><th>Item<th>Step${['Desk', 'Lamp (2)'].map(row).join('')}</table><iframe src=/frame></iframe>
      <div draggable=true>Card</div><button ondragover="return false" ondrop="${post("'moved'")}">Done</button>
      <input type=file hidden onchange="${post('this.files[0].name')}"><button onclick="this.previousElementSibling.click()">Attach</button>
      <a href=/frame target=_blank>More</a> <a href=/file download>File</a>`,
    '/frame': `<span style=cursor:pointer onclick="${post("'inner'")}.then(() => this.after('Thanks'))">Rate us</span><button>Print</button>`,
    '*': 'Fine',
  });
  onTestFinished(site.close);
  const place = workplace(site.origin, 'correct horse');
  const steps = [
    { action: 'navigate', url: site.origin },
    { action: 'type', target: 'Town', role: 'textbox', text: 'ham' },
    { action: 'fill', target: 'date', nth: 2, text: "1 May '27" },
    { action: 'fill', target: 'Paid', text: true },
    { action: 'select', target: 'Kind', text: 'open' },
    { action: 'fill', target: 'Key', text: '{{secret:PASSWORD}}' },
    { action: 'press_key', key: 'return' },
    { action: 'handle_dialog' },
    { action: 'click', target: 'Ship', role: 'button', within: 'Lamp (2)' },
    { action: 'click', target: 'Rate us', role: 'clickable' },
    { action: 'drag', source: { target: 'Card' }, destination: { target: 'Done' } },
    { action: 'click', target: 'Attach' },
    { action: 'upload_file', paths: ['flow.json'] },
    { action: 'download', target: 'File' },
    { action: 'extract', filename: 'items.csv' },
    { action: 'screenshot' },
    { action: 'click', target: 'More' },
    { action: 'tabs', tab_id: 'tab_2' },
    { action: 'click', target: 'Rate us' },
    { action: 'wait_for', text: 'Thanks' },
    { action: 'close_tab' },
  ];
  place.write('flow.json', JSON.stringify({ version: 1, steps }));
  const sent = () => site.requests.splice(0).flatMap(({ method, body }) => (method === 'POST' ? body : []));
  await place.tabwarden('run', 'flow.json', '--config', 'settings.json');
  const byFlow = sent();
  await runExport(place);
  expect([byFlow.length, sent()]).toEqual([6, byFlow]);
});
