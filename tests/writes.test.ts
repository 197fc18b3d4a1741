import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEngine, resolveSettings, runFlow } from '@tabwarden/core';
import { afterAll, describe, expect, test } from 'vitest';
import { startMcp } from '#testing/mcp.ts';
import { useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';
import { answers, post, saveButton } from '#testing/writes.ts';

const site = await startSite({ '/': 'Home', '/poll': answers(500) });
afterAll(site.close);
const shell = useShell();
const allow = ['--allow-host', site.origin];

const NOW = saveButton(post('save'));
/** Long enough that the click ends first, also on a busy machine. */
const later = (ms = 2500) => saveButton(`save.after('Saved'); setTimeout(() => ${post('save')}, ${ms})`);
const NEXT = `<button onclick="${post('next')}">Next</button>`;
const POLL = `<script>setInterval(() => ${post('/poll')}, 400)</script>`;
const click = (target: string) => ({ action: 'click', target });

let served = 0;

/** Serves a page and its `save` in a folder of their own, and writes a flow that opens it, saves, and does `more`. */
function serve(html: string, save, ...more: object[]) {
  const folder = `/${++served}/`;
  Object.assign(site.routes, { [folder]: html, [`${folder}save`]: save, [`${folder}next`]: '' });
  const [url, file] = [site.origin + folder, join(shell.folder, `flow-${served}.json`)];
  const steps = [{ action: 'navigate', url }, click('Save'), ...more];
  writeFileSync(file, JSON.stringify({ version: 1, steps }));
  const posts = () =>
    site.requests
      .filter((request) => request.method === 'POST' && request.url.startsWith(folder))
      .map((request) => request.url.slice(folder.length));
  return { url, file, steps, posts };
}

describe.concurrent('a flow', () => {
  const start = (options = {}, onApproval?) =>
    createEngine(resolveSettings({ allowHosts: [site.origin], outputDir: shell.folder, ...options }), {
      onApproval,
    });
  const approved = new Set<string>();
  const engine = start({ navigationTimeout: 5 });
  const asking = start({ writes: 'ask' }, ({ url }) => approved.has(url));
  afterAll(() => Promise.all([engine.close(), asking.close()]));

  test('says that the outcome of an unanswered write is unknown', async () => {
    expect(await runFlow(engine, serve(NOW, () => {}).file)).toMatchObject({
      error: 'write_failed',
      message: expect.stringContaining('unknown'),
    });
  });

  test('does not go on past a write that fails slowly', async () => {
    const { file, posts } = serve(NOW + NEXT, answers(500, '', 3500), click('Next'));
    expect([await runFlow(engine, file), posts()]).toMatchObject([
      { error: 'write_failed', step: 2 },
      ['save'],
    ]);
  });

  test.each([
    ['ends', []],
    ['leaves the page', [{ action: 'navigate', url: site.origin }]],
  ])("sends a timer's write before it %s, whatever a poll gets", async (_, more) => {
    const { file, posts } = serve(later() + POLL, '', ...more);
    expect([(await runFlow(engine, file)).message, posts()]).toEqual([undefined, ['save']]);
  });

  test.each([
    ['at its end', []],
    ['during a later step', [{ action: 'wait_for', time: 3.5 }, click('Next')]],
  ])("fails when a timer's write fails %s", async (_, more) => {
    const { file, posts } = serve(later() + NEXT, answers(500, 'No'), ...more);
    expect(await runFlow(engine, file)).toMatchObject({
      error: 'write_failed',
      screenshot: expect.any(String),
    });
    expect(posts()).toEqual(['save']);
  });

  test.each([
    [true, undefined],
    [false, 'approval_denied'],
  ])("waits for the operator's decision (%s) on a timer's write", async (approve, error) => {
    const { url, file, posts } = serve(later(), '');
    if (approve) approved.add(`${url}save`);
    expect([(await runFlow(asking, file)).error, posts().length]).toEqual([error, Number(approve)]);
  });

  test.each([
    ['gets 500', NOW, [], 'write_failed'],
    ['is refused by --read-only', NOW, ['--read-only'], 'read_only'],
    ['is refused later', later(), ['--read-only'], 'read_only'],
  ])('exits with 1 when its save %s', async (_, html, flags, error) => {
    expect(await shell.run('run', serve(html, answers(500)).file, ...allow, ...flags)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`(${error})`),
    });
  });

  test('exits with 2 when it repeats a key', async () => {
    const file = join(shell.folder, 'repeats.json');
    writeFileSync(file, '{"version": 1, "steps": [{"action": "click", "target": "A", "target": "B"}]}');
    expect(await shell.run('run', file)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"target"'),
    });
  });
});

test.concurrent('in the shell, a failed step exits with 1 and is not recorded, and so does a close that sees a write fail', async () => {
  const required = '<form><input aria-label=Name required><button>Send</button></form>';
  const { url } = serve(
    `<title>A\x9b2J</title>${later()}${required}<button onclick="${post('save')}">Now</button>`,
    answers(500, 'No\x9b'),
  );
  const opened = await shell.run('navigate', url, ...allow, '--record', 'recorded.json', '--json');
  expect([opened.stdout.includes('\x9b'), JSON.parse(opened.stdout).title]).toEqual([false, 'A\x9b2J']);
  const ran = [];
  for (const target of ['Now', 'Send', 'Save']) ran.push(await shell.run('click', '--target', target));
  ran.push(await shell.run('close'));
  expect(ran.map(({ status }) => status)).toEqual([1, 1, 0, 1]);
  expect(ran[3].stderr).toMatch(/answered 500.*write_failed/);
  expect(JSON.stringify(ran)).not.toContain('\x9b');
  const { steps } = JSON.parse(readFileSync(join(shell.folder, 'recorded.json'), 'utf8'));
  expect(steps).toMatchObject([{ action: 'navigate' }, { target: 'Save' }]);
});

test.concurrent("engine.close sends a timer's write first, and tells the observers if it fails", async () => {
  const { steps, posts } = serve(later(), answers(500));
  const events: string[] = [];
  const engine = createEngine(resolveSettings({ allowHosts: [site.origin] }), {
    log: (event) => events.push(event),
  });
  await engine.openSession().call({ action: 'batch', steps });
  await engine.close();
  expect([posts(), events]).toEqual([['save'], expect.arrayContaining(['write_failed'])]);
});

test.concurrent("an MCP server sends a timer's write before it ends", async () => {
  // The client waits only 2 s for a server to end.
  const { steps, posts } = serve(later(1000), '');
  const mcp = await startMcp([...allow, '--isolated']);
  await mcp.browser({ action: 'batch', steps });
  await mcp.close();
  expect(posts()).toEqual(['save']);
});
