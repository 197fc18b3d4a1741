import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { createEngine, resolveSettings, type Session } from '@tabwarden/core';
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { killBrowser, testEngine } from '#testing/engine.ts';
import { startPortal, testFolder } from '#testing/portal.ts';
import { descendantsOf, survivorsOf } from '#testing/processes.ts';
import { startSite } from '#testing/site.ts';

const portal = await startPortal();
const outside = await startSite({}, 'localhost');
portal.routes['/away'] = (_, response) => response.writeHead(302, { location: outside.origin }).end();
afterAll(() => Promise.all([portal.close(), outside.close()]));

let session: Session;
const go = (path = '/', signal?: AbortSignal) =>
  session.call({ action: 'navigate', url: portal.origin + path }, { signal });
const held = () =>
  new Promise<ServerResponse>((resolve) => {
    portal.routes['/held'] = (_, response) => resolve(response);
  });

describe('after a fault, the next call works with its logins and the policy', () => {
  const engine = createEngine(resolveSettings({ allowHosts: [portal.origin], elementTimeout: 2 }));
  afterAll(engine.close);
  beforeEach(async () => {
    session = engine.openSession();
    await go('/in?ann');
  });
  afterEach(async () => {
    expect(await go()).toMatchObject({ ok: true, title: 'ann/ann' });
    expect(await go('/away')).toMatchObject({ error: 'host_not_allowed' });
    expect(outside.requests).toEqual([]);
    await session.close();
  });

  function killTabs() {
    for (const { pid } of descendantsOf(process.pid)) {
      if (spawnSync('ps', ['-ww', '-o', 'args=', `${pid}`]).stdout.includes('--type=renderer'))
        process.kill(pid, 'SIGKILL');
    }
  }

  describe.each([
    ['the tab', killTabs],
    ['the browser', () => killBrowser()],
  ])('%s crashes', { tags: ['procps'] }, (_, kill) => {
    test.each(['snapshot', 'reload'])('just before a %s', async (action) => {
      kill();
      expect(await session.call({ action })).toMatchObject({ error: 'browser_crashed' });
    });

    test('between calls', async () => {
      const before = descendantsOf(process.pid).filter(({ command }) => command !== 'ps');
      kill();
      await vi.waitFor(() => expect(survivorsOf(before).length).toBeLessThan(before.length), 10_000);
      await new Promise((resolve) => setTimeout(resolve, 300));
      expect(await go()).toMatchObject({ error: 'browser_crashed' });
    });

    test('during a call', async () => {
      const asked = held();
      const call = session.call({ action: 'evaluate', expression: 'fetch("/held")' });
      await asked;
      kill();
      expect(await call).toMatchObject({ error: 'browser_crashed' });
    });
  });

  describe('an endless script', () => {
    test('in a click handler, whose page stays usable', async () => {
      portal.routes['/spin'] = '<title>Spin</title><button onclick="for (;;);">Spin</button>';
      const ref = /e\d+/.exec((await go('/spin')).content as string)?.[0];
      expect(await session.call({ action: 'click', ref })).toMatchObject({ error: 'timeout' });
      expect(await session.call({ action: 'snapshot' })).toMatchObject({ title: 'Spin' });
    });

    test('in evaluate', async () => {
      expect(await session.call({ action: 'evaluate', expression: 'for (;;);' })).toMatchObject({
        error: 'timeout',
      });
      expect(await session.call({ action: 'evaluate', expression: '1 + 1' })).toMatchObject({ result: '2' });
    });

    test.each([
      ['on load', 'for (;;);'],
      ['that setInterval starts again', 'setInterval(() => { for (;;); })'],
    ])('%s', async (_, script) => {
      portal.routes['/spin'] = `<p>Spin</p><script>${script}</script>`;
      const result = await go('/spin');
      expect(result.error ?? 'timeout').toBe('timeout');
    });
  });

  test('a page that cannot be interrupted is closed when a second call finds it so', async () => {
    const asked = held();
    const expression =
      'const request = new XMLHttpRequest(); request.open("GET", "/held", false); request.send()';
    const call = session.call({ action: 'evaluate', expression });
    await asked;
    expect(await call).toMatchObject({
      error: 'timeout',
      message: expect.stringContaining('not be interrupted'),
    });
    expect(await session.call({ action: 'snapshot' })).toMatchObject({ error: 'browser_crashed' });
  });

  test('a cancelled call drops its request, and one cancelled in the queue never runs', async () => {
    const [asked, cancel] = [held(), new AbortController()];
    const calls = [go('/held', cancel.signal), go('/out', cancel.signal)];
    const response = await asked;
    cancel.abort();
    expect(await Promise.all(calls)).toMatchObject([{ error: 'aborted' }, { error: 'aborted' }]);
    await vi.waitFor(() => expect(response.closed).toBe(true), 10_000);
  });
});

test('busy sessions each hear of a crash as a crash, and only once', { tags: ['procps'] }, async () => {
  const engine = testEngine({ allowHosts: [portal.origin] });
  portal.routes['/note'] = '<title>Note</title><label>Note <input></label>';
  const open = { action: 'navigate', url: `${portal.origin}/note` };
  const sessions = Array.from({ length: 4 }, () => engine.openSession());
  async function workUntilFailure(worker: Session, page: Record<string, unknown>, typing: boolean) {
    const ref = /e\d+/.exec(page.content as string)?.[0];
    for (let turn = 0; ; turn++) {
      const result = await worker.call(typing ? { action: 'fill', ref, text: `${turn}` } : open);
      if (!result.ok) return result.error;
    }
  }
  for (const pauseMs of [50, 150, 300]) {
    const pages = await Promise.all(sessions.map((worker) => worker.call(open)));
    expect(pages).toMatchObject(sessions.map(() => ({ ok: true })));
    const failures = sessions.map((worker, n) => workUntilFailure(worker, pages[n], n % 2 === 0));
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    killBrowser();
    expect(await Promise.all(failures)).toEqual(sessions.map(() => 'browser_crashed'));
  }
});

test("a dead process's temporary folders go at the next start, except files that it saved for a person", async () => {
  const temporary = testFolder();
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  const dead = spawnSync(process.execPath, ['-v']).pid;
  const kept = [`tabwarden-output-${dead}-filled`, `tabwarden-run-${process.ppid}-filled`];
  for (const name of [...kept, `tabwarden-run-${dead}-filled`, `tabwarden-output-session-${dead}-filled`]) {
    mkdirSync(join(temporary, name));
    writeFileSync(join(temporary, name, 'file'), '');
  }
  mkdirSync(join(temporary, `tabwarden-output-${dead}-vacant`));
  const engine = testEngine({ allowHosts: [portal.origin] });
  session = engine.openSession();
  await go();
  await session.call({ action: 'screenshot', filename: '../refused' });
  await engine.close();
  expect(readdirSync(temporary).sort()).toEqual(kept);
});

test('an output folder that cannot be written gives a clear error, and the session goes on', async () => {
  const blocker = join(testFolder(), 'a-file');
  writeFileSync(blocker, '');
  portal.routes['/file'] = (_, response) =>
    void response.setHeader('content-disposition', 'attachment').end('data');
  session = testEngine({ allowHosts: [portal.origin], outputDir: join(blocker, 'out') }).openSession();
  await go('/in?ann');
  for (const input of [
    { action: 'screenshot' },
    { action: 'pdf_save' },
    { action: 'download', url: `${portal.origin}/file` },
  ]) {
    expect(await session.call(input)).toMatchObject({
      ok: false,
      message: expect.stringContaining('writable --output-dir'),
    });
  }
  expect((await go()).title).toBe('ann/ann');
});
