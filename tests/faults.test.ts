import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { createEngine, resolveSettings, type Session } from '@tabwarden/core';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { killBrowser, testEngine } from '#testing/engine.ts';
import { startPortal, testFolder } from '#testing/portal.ts';
import { descendantsOf, survivorsOf } from '#testing/processes.ts';
import { startSite } from '#testing/site.ts';

const portal = await startPortal();
const outside = await startSite({}, 'localhost');
portal.routes['/away'] = (_, response) => response.writeHead(302, { location: outside.origin }).end();
afterAll(() => Promise.all([portal.close(), outside.close()]));

const go = (session: Session, path = '/', signal?: AbortSignal) =>
  session.call({ action: 'navigate', url: portal.origin + path }, { signal });
const held = (path: string) =>
  new Promise<ServerResponse>((resolve) => {
    portal.routes[path] = (_, response) => resolve(response);
  });

describe('after a fault, the next call works with its logins and the policy', () => {
  const engine = createEngine(resolveSettings({ allowHosts: [portal.origin], elementTimeout: 2 }));
  afterAll(engine.close);

  async function signedIn() {
    const session = engine.openSession();
    await go(session, '/in?ann');
    return session;
  }

  async function expectRecovered(session: Session) {
    expect(await go(session)).toMatchObject({ ok: true, title: 'ann/ann' });
    expect(await go(session, '/away')).toMatchObject({ error: 'host_not_allowed' });
    expect(outside.requests).toEqual([]);
    await session.close();
  }

  function killTabs() {
    for (const { pid } of descendantsOf(process.pid)) {
      if (spawnSync('ps', ['-ww', '-o', 'args=', `${pid}`]).stdout.includes('--type=renderer'))
        process.kill(pid, 'SIGKILL');
    }
  }

  test.each([
    ['the tab', killTabs],
    ['the browser', () => killBrowser()],
  ])(
    '%s crashes during a call, just before one, and between calls',
    { tags: ['procps'] },
    async (_, kill) => {
      const sessions = await Promise.all([signedIn(), signedIn(), signedIn(), signedIn()]);
      const [busy, looking, reloading, idle] = sessions;
      const asked = held('/held');
      const during = busy.call({ action: 'evaluate', expression: 'fetch("/held")' });
      const before = descendantsOf(process.pid).filter(({ command }) => command !== 'ps');
      await asked;
      kill();
      const calls = [during, looking.call({ action: 'snapshot' }), reloading.call({ action: 'reload' })];
      expect(await Promise.all(calls)).toMatchObject(Array(3).fill({ error: 'browser_crashed' }));
      await vi.waitFor(() => expect(survivorsOf(before).length).toBeLessThan(before.length), 10_000);
      expect(await go(idle)).toMatchObject({ error: 'browser_crashed' });
      await Promise.all(sessions.map(expectRecovered));
    },
  );

  describe.concurrent('an endless script', () => {
    test.each([
      ['on load', 'for (;;);'],
      ['that setInterval starts again', 'setInterval(() => { for (;;); })'],
    ])('%s', async (_, script) => {
      const [session, path] = [await signedIn(), `/spin-${script.length}`];
      portal.routes[path] = `<p>Spin</p><script>${script}</script>`;
      expect((await go(session, path)).error ?? 'timeout').toBe('timeout');
      await expectRecovered(session);
    });

    test('that cannot be interrupted has its page closed when a second call finds it so', async () => {
      const [session, asked] = [await signedIn(), held('/blocking')];
      const expression =
        'const request = new XMLHttpRequest(); request.open("GET", "/blocking", false); request.send()';
      const call = session.call({ action: 'evaluate', expression });
      await asked;
      expect(await call).toMatchObject({
        error: 'timeout',
        message: expect.stringContaining('not be interrupted'),
      });
      expect(await session.call({ action: 'snapshot' })).toMatchObject({ error: 'browser_crashed' });
      await expectRecovered(session);
    });
  });

  test('a cancelled call drops its request, and one cancelled in the queue never runs', async () => {
    const [session, asked, cancel] = [await signedIn(), held('/held'), new AbortController()];
    const calls = [go(session, '/held', cancel.signal), go(session, '/out', cancel.signal)];
    const response = await asked;
    cancel.abort();
    expect(await Promise.all(calls)).toMatchObject([{ error: 'aborted' }, { error: 'aborted' }]);
    await vi.waitFor(() => expect(response.closed).toBe(true), 10_000);
    await expectRecovered(session);
  });

  describe.concurrent('an endless script that is interrupted', () => {
    test('in a click handler, whose page stays usable', async () => {
      const session = await signedIn();
      portal.routes['/spin'] = '<title>Spin</title><button onclick="for (;;);">Spin</button>';
      const ref = /e\d+/.exec((await go(session, '/spin')).content as string)?.[0];
      expect(await session.call({ action: 'click', ref })).toMatchObject({ error: 'timeout' });
      expect(await session.call({ action: 'snapshot' })).toMatchObject({ title: 'Spin' });
      await expectRecovered(session);
    });

    test('in evaluate', async () => {
      const session = await signedIn();
      expect(await session.call({ action: 'evaluate', expression: 'for (;;);' })).toMatchObject({
        error: 'timeout',
      });
      expect(await session.call({ action: 'evaluate', expression: '1 + 1' })).toMatchObject({ result: '2' });
      await expectRecovered(session);
    });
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
  const session = engine.openSession();
  await go(session);
  await session.call({ action: 'screenshot', filename: '../refused' });
  await engine.close();
  expect(readdirSync(temporary).sort()).toEqual(kept);
});

test('an output folder that cannot be written gives a clear error, and the session goes on', async () => {
  const blocker = join(testFolder(), 'a-file');
  writeFileSync(blocker, '');
  portal.routes['/file'] = (_, response) =>
    void response.setHeader('content-disposition', 'attachment').end('data');
  const session = testEngine({ allowHosts: [portal.origin], outputDir: join(blocker, 'out') }).openSession();
  await go(session, '/in?ann');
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
  expect((await go(session)).title).toBe('ann/ann');
});
