import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { killBrowser } from '#testing/engine.ts';
import { startSite } from '#testing/site.ts';
import { resolveSettings } from '../config/settings.ts';
import { createEngine } from './engine.ts';
import { runFlow } from './run-flow.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-rows-'));
const at = (name) => join(folder, name);
const form = (mark = '') => `<h1>New customer</h1><form method=post action=/save>
  <label>Name: <input name=name required ${mark}></label><p id=why>${mark && 'That name is taken.'}</p><button>Save</button></form>
  <script>navigator.sendBeacon('/count'); onpointerdown = () => navigator.sendBeacon('/count'); onbeforeunload = () => true</script>`;
/** The report's last line as each save arrived. */
const reported = [];
const ANSWERS = {
  taken: () => form('value=taken aria-invalid=true aria-describedby=why'),
  refused: (response) => void response.writeHead(422).end('=No such customer'),
  broken: (response) => void response.writeHead(500).end('Traceback'),
  worded: () => `${form()}<p>The books are closed.`,
  dropped: (response) => void response.socket.destroy(),
  killed: () => killBrowser(),
};
const site = await startSite({
  '/': form(),
  '/save': (_, response, body) => {
    reported.push(readFileSync(at('report.csv'), 'utf8').trim().split('\n').at(-1));
    return (ANSWERS[new URLSearchParams(body).get('name')] ?? (() => '<h1>Saved</h1><button>Print</button>'))(
      response,
    );
  },
  '/list': (request) =>
    `<a href="/file${new URL(request.url, site.origin).search}" target=_blank>Open</a><button>Print</button>`,
  '/file': (request) =>
    `<table><tr><th>Asked<tr><td>${new URL(request.url, site.origin).searchParams.get('q')}<tr><td>End</table><button>Print</button>`,
  '/live': `<input aria-label=Name><button onclick="socket.send(document.querySelector('input').value)">Save</button>
    <script>const socket = new WebSocket(location.href.replace('http', 'ws')); socket.onopen = () => document.body.append('Online')</script>`,
  '*': 'Fine',
});
new WebSocketServer({ server: site.server });

vi.stubEnv('SHOP_KEY', 'correct horse');
const options = {
  allowHosts: [site.origin],
  elementTimeout: 3,
  outputDir: at('out'),
  secrets: { KEY: { env: 'SHOP_KEY', hosts: [site.origin] } },
};
const engine = createEngine(resolveSettings(options));
// The browser stays while one session has a context.
await engine.openSession().call({ action: 'tabs' });
afterAll(async () => {
  await Promise.all([engine.close(), site.close()]);
  rmSync(folder, { recursive: true });
});
beforeEach(() => {
  for (const name of ['report.csv', 'out']) rmSync(at(name), { force: true, recursive: true });
  site.requests.length = reported.length = 0;
});

const ADD = {
  setup: [{ action: 'navigate', url: site.origin }],
  steps: [
    { action: 'type', target: 'Name', text: '{{var:name}}' },
    { action: 'click', target: 'Save' },
    { action: 'wait_for', text: 'Saved', timeout: 0.1 },
  ],
};
const saves = () =>
  site.requests.filter(({ url }) => url === '/save').map(({ body }) => new URLSearchParams(body).get('name'));
const statuses = ({ rows }) => rows.map(({ status }) => status);

function run(flow, names, more = {}, own = engine) {
  writeFileSync(at('flow.json'), JSON.stringify({ version: 1, ...flow }));
  return runFlow(own, at('flow.json'), {
    each: names.map((name) => ({ name })),
    report: at('report.csv'),
    ...more,
  });
}

test("a row's status follows from its writes, and a second run does only those that failed", async () => {
  const names = ['{{secret:KEY}}', '', 'taken', 'refused', 'broken', 'worded', 'dropped', '007'];
  const result = await run(ADD, names);
  expect(result).toMatchObject({ ok: false, error: 'rows_not_done', done: 2, failed: 3, unknown: 3 });
  expect(result.rows.map(({ status, message }) => `${status}: ${message}`)).toEqual([
    'done: ',
    expect.stringMatching(/^failed: Step 2 \(click "Save"\).*nothing was written\. Name: ".+"/),
    expect.stringMatching(/^failed: .*Name: "That name is taken\." Screenshot: .*row-3\.png$/),
    expect.stringMatching(/^failed: .*422.*No such customer/),
    expect.stringMatching(/^unknown: A POST to .*\/save may have taken effect.*500/),
    expect.stringMatching(/^unknown: .*The page says: "The books are closed\."/),
    expect.stringMatching(/^unknown: .*got no answer/),
    'done: ',
  ]);
  expect(saves()).toEqual(names.filter(Boolean));
  expect(reported.map((line) => line.split(',', 2).join())).toEqual(saves().map((name) => `${name},unknown`));

  site.requests.length = 0;
  const again = await run(ADD, names.toSpliced(1, 3, 'Bo', 'Cy', 'Di'));
  expect(again).toMatchObject({ ok: false, done: 5, done_before: 2, failed: 0, unknown: 3 });
  expect(saves()).toEqual(['Bo', 'Cy', 'Di']);
});

test('each row meets the same tab ids, and keeps its own file', async () => {
  const steps = [
    { action: 'navigate', url: `${site.origin}/list?q={{var:name}}` },
    { action: 'click', target: 'Open' },
    { action: 'tabs', tab_id: 'tab_2' },
    { action: 'extract', filename: 'found.csv' },
    { action: 'close' },
  ];
  const { ok, rows } = await run({ steps }, ['A&B #1', 'Bo']);
  expect([ok, readdirSync(at('out')).length]).toEqual([true, 2]);
  const saved = rows.map(({ message }) => readFileSync(message.replace('Saved ', ''), 'utf8'));
  expect(saved).toEqual(['Asked\nA&B #1\nEnd\n', 'Asked\nBo\nEnd\n']);
});

test('a row that may have written over a WebSocket is not tried again', async () => {
  const setup = [
    { action: 'navigate', url: `${site.origin}/live` },
    { action: 'wait_for', text: 'Online' },
  ];
  expect(statuses(await run({ ...ADD, setup }, ['Ann']))).toEqual(['unknown']);
});

test('a write does not leave unless the report has it', async () => {
  const result = await run(ADD, ['Ann', 'Bo', 'Cy'], {
    onRow: () => writeFileSync(at('report.csv'), 'edited\n'),
  });
  expect(result).toMatchObject({ error: 'storage_failed', done: 1, not_begun: 2 });
  expect(saves()).toEqual(['Ann']);
});

test.each([
  [
    { steps: [{ action: 'fill', target: 'Name', text: '{{var:nmae}}' }] },
    /no column nmae.*Did you mean name/,
  ],
  [{ steps: [{ action: 'fill', target: 'Name', text: 'Ann' }] }, /tabwarden parameterize/],
  [{ steps: [{ action: 'clik', target: '{{var:name}}' }] }, /step 1.*Did you mean click/],
  [{ ...ADD, setup: [{ action: 'navigate', url: '{{var:name}}' }] }, /setup step 1/],
])('a flow that does not fit the rows is refused before the first (%#)', async (flow, message) => {
  await expect(run(flow, ['Ann', 'Bo'])).rejects.toThrow(message);
  expect(site.requests).toEqual([]);
});

test('the rows after a crash are guarded as the first was', async () => {
  const result = await run(ADD, ['killed', 'Bo']);
  expect([statuses(result), saves()]).toEqual([
    ['unknown', 'done'],
    ['killed', 'Bo'],
  ]);
  expect(reported[1]).toMatch(/^Bo,unknown/);
});

test('a held write waits for the operator, and one that is refused fails its row', async () => {
  const asking = createEngine(resolveSettings({ ...options, rules: [`ask POST ${site.origin}/save`] }));
  onTestFinished(asking.close);
  const onApproval = async ({ fields }) => fields.name === 'Bo';
  const result = await run(ADD, ['Ann', 'Bo'], { onApproval }, asking);
  expect([statuses(result), saves()]).toEqual([['failed', 'done'], ['Bo']]);
});
