import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEngine, resolveSettings, runFlow } from '@tabwarden/core';
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { startMcp } from '#testing/mcp.ts';
import { useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';
import { answers, post, saveButton } from '#testing/writes.ts';

const site = await startSite({ '/next': '', '/poll': answers(500) });
afterAll(site.close);
beforeEach(() => {
  site.requests.length = 0;
});
const shell = useShell();
const allow = ['--allow-host', site.origin];
const file = join(shell.folder, 'flow.json');
const posts = () =>
  site.requests.filter(({ method, url }) => method === 'POST' && url !== '/poll').map(({ url }) => url);

const NOW = saveButton(post('/save'));
const LATER = saveButton(`save.after('Saved'); setTimeout(() => ${post('/save')}, 1000)`);
const NEXT = `<button onclick="${post('/next')}">Next</button>`;
const POLL = `<script>setInterval(() => ${post('/poll')}, 400)</script>`;
const navigate = { action: 'navigate', url: site.origin };
const click = (target: string) => ({ action: 'click', target });

function serve(html: string, save, ...more: object[]) {
  Object.assign(site.routes, { '/': html, '/save': save });
  writeFileSync(file, JSON.stringify({ version: 1, steps: [navigate, click('Save'), ...more] }));
}

describe('a flow', () => {
  function run(options = {}, onApproval?) {
    const settings = resolveSettings({ allowHosts: [site.origin], outputDir: shell.folder, ...options });
    const engine = createEngine(settings, { onApproval });
    onTestFinished(engine.close);
    return runFlow(engine, file);
  }

  test.each([
    ['ends', []],
    ['leaves the page', [navigate]],
  ])("sends a timer's write before it %s, whatever a poll gets", async (_, more) => {
    serve(LATER + POLL, '', ...more);
    expect([(await run()).message, posts()]).toEqual([undefined, ['/save']]);
  });

  test.each([
    ['at its end', []],
    ['during a later step', [{ action: 'wait_for', time: 1.5 }, click('Next')]],
  ])("fails when a timer's write fails %s", async (_, more) => {
    serve(LATER + NEXT, answers(500, 'No'), ...more);
    expect(await run()).toMatchObject({ error: 'write_failed', screenshot: expect.any(String) });
    expect(posts()).toEqual(['/save']);
  });

  test('does not go on past a write that fails slowly', async () => {
    serve(NOW + NEXT, answers(500, '', 3500), click('Next'));
    expect([await run(), posts()]).toMatchObject([{ error: 'write_failed', step: 2 }, ['/save']]);
  });

  test('says that the outcome of an unanswered write is unknown', async () => {
    serve(NOW, () => {});
    expect(await run({ navigationTimeout: 4 })).toMatchObject({
      error: 'write_failed',
      message: expect.stringContaining('unknown'),
    });
  });

  test.each([
    [true, undefined],
    [false, 'approval_denied'],
  ])("waits for the operator's decision (%s) on a timer's write", async (approve, error) => {
    serve(LATER, '');
    expect([(await run({ writes: 'ask' }, () => approve)).error, posts().length]).toEqual([
      error,
      Number(approve),
    ]);
  });

  test.each([
    ['gets 500', NOW, [], 'write_failed'],
    ['is refused by --read-only', NOW, ['--read-only'], 'read_only'],
    ['is refused later', LATER, ['--read-only'], 'read_only'],
  ])('exits with 1 when its save %s', async (_, html, flags, error) => {
    serve(html, answers(500));
    expect(await shell.run('run', file, ...allow, ...flags)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`(${error})`),
    });
  });

  test('exits with 2 when it repeats a key', async () => {
    writeFileSync(file, '{"version": 1, "steps": [{"action": "click", "target": "A", "target": "B"}]}');
    expect(await shell.run('run', file)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"target"'),
    });
  });
});

test('in the shell, a failed step exits with 1 and is not recorded, and so does a close that sees a write fail', async () => {
  const required = '<form><input aria-label=Name required><button>Send</button></form>';
  serve(
    `<title>A\x9b2J</title>${LATER}${required}<button onclick="${post('/save')}">Now</button>`,
    answers(500, 'No\x9b'),
  );
  const opened = await shell.run('navigate', site.origin, ...allow, '--record', 'recorded.json', '--json');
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

test("engine.close sends a timer's write first, and tells the observers if it fails", async () => {
  serve(LATER, answers(500));
  const events: string[] = [];
  const engine = createEngine(resolveSettings({ allowHosts: [site.origin] }), {
    log: (event) => events.push(event),
  });
  await engine.openSession().call({ action: 'batch', steps: [navigate, click('Save')] });
  await engine.close();
  expect([posts(), events]).toEqual([['/save'], expect.arrayContaining(['write_failed'])]);
});

test("an MCP server sends a timer's write before it ends", async () => {
  serve(LATER, '');
  const mcp = await startMcp([...allow, '--isolated']);
  await mcp.browser({ action: 'batch', steps: [navigate, click('Save')] });
  await mcp.close();
  expect(posts()).toEqual(['/save']);
});
