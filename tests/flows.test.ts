import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { createEngine, resolveSettings, runFlow } from '@tabwarden/core';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { refOf, startMcp } from '#testing/mcp.ts';
import { useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';
import { ROOT } from '#testing/workspace.ts';

const FIXTURE = join(import.meta.dirname, 'fixtures/flow-1.json');
const PASSWORD = 'correct horse';
const row = (name) =>
  `<tr><td>${name}<td><button onclick="fetch('/ship', {method: 'POST', body: '${name}'})">Ship</button>`;
const site = await startSite({
  '/': `<form method=post action=/orders><input aria-label=User name=user><input aria-label=Password name=password type=password>
    <button>Sign in</button></form>`,
  '/orders': (_, __, body) => `<h1>Welcome, ${new URLSearchParams(body).get('user')}</h1>
    <select aria-label=Kind><option>All<option>Open</select>
    <div draggable=true>Card</div><button ondragover="return false" ondrop="fetch('/moved', {method: 'POST'})">Done</button>
    <table><tr><th>Item<th>Step${['Desk', 'Lamp'].map(row).join('')}</table>`,
  '*': 'Fine',
});
afterAll(site.close);
beforeEach(() => {
  site.requests.length = 0;
});

const shell = useShell().with({ env: { SHOP_PASSWORD: PASSWORD } });
const at = (name) => join(shell.folder, name);
const settings = {
  allowHosts: [site.origin],
  outputDir: 'out',
  elementTimeout: 1,
  secrets: { PASSWORD: { env: 'SHOP_PASSWORD', hosts: [site.origin] } },
};
writeFileSync(at('settings.json'), JSON.stringify(settings));
const config = ['--config', at('settings.json')];
const runFixture = ['run', FIXTURE, ...config, '--var', `site=${site.origin}`, '--var', 'user=a"b'];
const writes = () =>
  site.requests.filter(({ method }) => method === 'POST').map(({ url, body }) => `${url} ${body}`);
const schema = z.fromJSONSchema(JSON.parse(readFileSync(join(ROOT, 'docs/flow.schema.json'), 'utf8')));

function flowOf(...steps) {
  writeFileSync(at('flow.json'), JSON.stringify({ version: 1, steps }));
  return at('flow.json');
}

test('a flow of version 1 signs in, acts and saves its data, under the audit log', async () => {
  const result = await shell.json(...runFixture, '--audit-log', 'audit.jsonl');
  expect(result).toMatchObject({ ok: true, content_trusted: false, results: Array(9).fill({ ok: true }) });
  expect(writes()).toEqual(['/orders user=a%22b&password=correct+horse', '/moved ', '/ship Lamp']);
  expect(readFileSync(result.results[8].path, 'utf8')).toContain('Lamp');
  expect(readFileSync(at('audit.jsonl'), 'utf8')).toContain('/ship');
  expect(schema.safeParse(JSON.parse(readFileSync(FIXTURE, 'utf8'))).error).toBeUndefined();
});

test('a rule stops a flow at its step', async () => {
  expect(await shell.json(...runFixture, '--rule', `deny POST ${site.origin}/moved`)).toMatchObject({
    error: 'rule_denied',
    step: 7,
  });
  expect(writes()).toHaveLength(1);
});

test('a held write waits for the operator, and the flow then goes on', async () => {
  const engine = createEngine(resolveSettings({ allowHosts: [site.origin], writes: 'ask' }), {
    onApproval: () => delay(500, true),
  });
  onTestFinished(engine.close);
  const steps = [
    { action: 'navigate', url: site.origin },
    { action: 'click', target: 'Sign in' },
    { action: 'wait_for', text: 'Welcome' },
  ];
  expect(await runFlow(engine, flowOf(...steps))).toMatchObject({ ok: true });
  expect(writes()).toHaveLength(1);
});

test('a session over MCP is recorded by name, without its password, and replays', async () => {
  writeFileSync(at('recorded.json'), 'edited by hand');
  const mcp = await startMcp(['--allow-host', site.origin, '--record', at('recorded.json')]);
  onTestFinished(mcp.close);
  const form = await mcp.browser({ action: 'navigate', url: site.origin });
  await mcp.browser({ action: 'fill', ref: refOf(form, 'User'), text: PASSWORD });
  await mcp.browser({ action: 'click', ref: 'e999' });
  await mcp.browser({ action: 'snapshot' });
  const steps = [
    { action: 'fill', ref: refOf(form, 'User'), text: 'ann' },
    { action: 'type', ref: refOf(form, 'Password'), text: PASSWORD, submit: true },
  ];
  const orders = await mcp.browser({ action: 'batch', steps });
  await mcp.browser({ action: 'drag', source_ref: refOf(orders, 'Card'), target_ref: refOf(orders, 'Done') });
  await mcp.browser({ action: 'click', ref: refOf({ content: orders.content.split('Lamp')[1] }, 'Ship') });

  const flow = JSON.parse(readFileSync(at('recorded.json'), 'utf8'));
  expect(flow.steps).toMatchObject([
    { action: 'navigate' },
    { action: 'fill', target: 'User', text: '{{var:password}}' },
    { action: 'fill', target: 'User', text: 'ann' },
    { action: 'type', target: 'Password', text: '{{var:password}}', submit: true },
    { action: 'drag', source: { target: 'Card' }, destination: { target: 'Done' } },
    { action: 'click', target: 'Ship', role: 'button', within: 'Lamp' },
  ]);
  expect(schema.safeParse(flow).error).toBeUndefined();
  expect(readFileSync(at('recorded.json.1.bak'), 'utf8')).toBe('edited by hand');
  const recorded = writes();
  site.requests.length = 0;
  const replay = await shell.run('run', 'recorded.json', ...config, '--var', 'password={{secret:PASSWORD}}');
  expect([replay.status, writes()]).toEqual([0, recorded]);
});

test('it stops rather than guess, and says where', async () => {
  const file = flowOf(
    { action: 'navigate', url: site.origin },
    { action: 'click', target: 'Sign up' },
    { action: 'click', target: 'Sign in' },
  );
  const { status, stdout, stderr } = await shell.run('run', file, ...config);
  expect([status, writes()]).toEqual([1, []]);
  expect(stderr).toMatch(/Step 2 of 3 \(click "Sign up"\) failed: .*button: Sign in.*no_such_target/);
  expect(existsSync(/^Screenshot: (.*)/m.exec(stdout)[1])).toBe(true);
});

test.each([
  [{ action: 'fill', target: 'User', text: '{{var:who}}' }, '--var who='],
  [{ action: 'click', ref: 'e3' }, 'by target'],
  [{ action: 'clik', target: 'Save' }, 'Did you mean click'],
  [{ action: 'drag', source: { target: 'Card' } }, 'destination'],
])('%j is refused before any step runs', async (step, message) => {
  const { status, stderr } = await shell.run(
    'run',
    flowOf({ action: 'navigate', url: site.origin }, step),
    ...config,
  );
  expect([status, site.requests]).toEqual([2, []]);
  expect(stderr).toMatch('step 2');
  expect(stderr).toContain(message);
});
