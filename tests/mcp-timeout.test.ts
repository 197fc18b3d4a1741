import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '@tabwarden/core/internal';
import { afterAll, beforeAll, describe, test, vi } from 'vitest';
import { connectMcp, startHttpMcp, startMcp } from '#testing/mcp.ts';
import { startSite } from '#testing/site.ts';

const SECONDS = 10;
const never = () => new Promise(() => {});
const post = (name: string, path = 'save') =>
  `<button onclick="fetch('/${path}', {method: 'POST', body: location.search + ' ${name}'})">${name}</button>`;
const site = await startSite({
  '/': `<p>Page words</p>${post('One')}${post('Two')}${post('Slow', 'never')}${post('Ask', 'ask')}`,
  '/list': '<table><tr><th>Name<tr><td>Ann<tr><td>Bo</table><a rel=next href=/never>Next</a>',
  '/save': 'Saved',
  '/ask': 'Saved',
  '/never': never,
});
const flags = [
  '--allow-host',
  site.origin,
  '--client-timeout',
  String(SECONDS),
  '--rule',
  `ask POST ${site.origin}/ask`,
];
const writesOf = (name: string) =>
  site.requests.filter(({ body }) => body.startsWith(`?${name} `)).map(({ body }) => body.split(' ')[1]);
const click = (target: string) => ({ action: 'click', target });

let server: Awaited<ReturnType<typeof startHttpMcp>>;
const clients = {};

// Each test has its page before any begins, so that their calls spend the time on waiting alone.
beforeAll(async () => {
  server = await startHttpMcp(flags);
  for (const name of ['batch', 'rows', 'queue', 'extract', 'held', 'cancel']) {
    const mcp = await (name === 'batch'
      ? startMcp(flags)
      : connectMcp(
          server.url,
          name === 'rows' ? '2026' : '2025',
          undefined,
          name === 'held' ? never : undefined,
        ));
    const url = `${site.origin}/${name === 'extract' ? 'list' : ''}?${name}`;
    let session: string | undefined;
    const call = (input, options = {}) =>
      mcp.browser({ ...input, session }, { timeout: SECONDS * 1000, ...options });
    // A busy machine may need more than one call's time to start the browser.
    for (let page = { ok: false }; !page.ok; session = page.session)
      page = await call({ action: 'navigate', url }, { timeout: 60_000 });
    clients[name] = { ...mcp, call };
  }
}, 120_000);

afterAll(async () => {
  await Promise.all(Object.values(clients).map((mcp) => mcp.close()));
  await Promise.all([server.close(), site.close()]);
});

describe.concurrent('before the client gives up', () => {
  test('a batch says what was done and what was sent, after progress in our own words', async ({
    expect,
  }) => {
    const { call, client } = clients.batch;
    const [notes, errors] = [[], []];
    const steps = [{ action: 'snapshot' }, click('Slow'), click('Two')];
    const result = await call({ action: 'batch', steps }, { onprogress: (note) => notes.push(note) });
    expect(result).toMatchObject({
      error: 'timeout',
      message: expect.stringMatching(
        /^Step 2 of 3 was cut off.*POST to .*never was sent.*unknown.*Step 1 was done/,
      ),
      results: [{ ok: true }, { ok: false }],
      pending_requests: [{ method: 'POST' }],
      content: expect.stringContaining('Page words'),
      content_trusted: false,
    });
    expect(notes.map(({ progress }) => progress)).toEqual(notes.map((_, at) => at + 1));
    expect(notes.at(-1).message).toBe('Step 2 of 3: click');
    // The client reports a notification for a call that has answered, or that gave no token.
    client.onerror = (error) => errors.push(error);
    expect(await call({ action: 'wait_for', time: 2.2 })).toMatchObject({ ok: true, pending_requests: [{}] });
    expect([errors, writesOf('batch')]).toEqual([[], ['Slow']]);
  });

  test('rows say which were done', async ({ expect }) => {
    const steps = [click('{{var:name}}'), { action: 'wait_for', time: '{{var:time}}' }];
    const each = [
      { name: 'One', time: 60 },
      { name: 'Two', time: 0 },
    ];
    expect(await clients.rows.call({ action: 'batch', steps, each })).toMatchObject({
      message: expect.stringMatching(/^Row 1 of 2 was cut off at step 2 of 2.*No later row/),
      results: [{ row: 1, ok: false }],
    });
    expect((await clients.rows.call({ action: 'snapshot' })).ok).toBe(true);
    expect(writesOf('rows')).toEqual(['One']);
  });

  test('a slow page is stopped, and a click that waited behind it is not begun', async ({ expect }) => {
    const { call } = clients.queue;
    const slow = call({ action: 'navigate', url: `${site.origin}/never?queue` });
    await vi.waitFor(() => expect(site.requests.map(({ url }) => url)).toContain('/never?queue'), {
      timeout: 20_000,
      interval: 5,
    });
    expect((await call(click('One'))).message).toMatch(/not begun|before click was begun/);
    expect((await slow).message).toContain('loading was stopped');
    expect((await call({ action: 'snapshot' })).content).toContain('Page words');
    expect(writesOf('queue')).toEqual([]);
  });

  test('a browser that is slow to start serves a later call', async ({ expect, onTestFinished }) => {
    const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
    const [program, gate] = [join(folder, 'browser'), join(folder, 'go')];
    const script = `#!/bin/sh\nuntil [ -e '${gate}' ]; do sleep 0.2; done\nexec '${await findBrowser()}' "$@"`;
    writeFileSync(program, script, { mode: 0o755 });
    const mcp = await startMcp([...flags, '--executable-path', program]);
    onTestFinished(() => mcp.close().then(() => rmSync(folder, { recursive: true })));
    const go = (query) =>
      mcp.browser({ action: 'navigate', url: `${site.origin}/?${query}` }, { timeout: SECONDS * 1000 });
    expect((await go('early')).message).toContain('the browser was starting, before navigate was begun');
    writeFileSync(gate, '');
    await vi.waitFor(async () => expect((await go('later')).ok).toBe(true), 60_000);
    expect(site.requests.map(({ url }) => url)).not.toContain('/?early');
  });

  test('extract gives the rows that it has', async ({ expect }) => {
    expect(await clients.extract.call({ action: 'extract', pages: 5 })).toMatchObject({
      total: 2,
      complete: false,
      note: expect.stringContaining('time ran out'),
    });
  });

  test('a wait for a person says that the write is still held', async ({ expect }) => {
    const { approval } = await clients.held.call(click('Ask'));
    const waited = await clients.held.call({ action: 'wait_for', approval, timeout: 100 });
    expect(waited).toMatchObject({ error: 'approval_pending', approval });
    expect(writesOf('held')).toEqual([]);
  });

  test('no step is begun that has no time, or whose call was cancelled', async ({ expect }) => {
    const { call } = clients.cancel;
    expect((await call({ ...click('Two'), hold: 9 })).error).toBe('insufficient_time');
    const cancel = new AbortController();
    const steps = [{ action: 'wait_for', time: 3.5 }, click('Two')];
    const options = { signal: cancel.signal, onprogress: () => cancel.abort() };
    await expect(call({ action: 'batch', steps }, options)).rejects.toThrow();
    expect((await call({ action: 'wait_for', time: 2 })).ok).toBe(true);
    expect(writesOf('cancel')).toEqual([]);
  });
});
