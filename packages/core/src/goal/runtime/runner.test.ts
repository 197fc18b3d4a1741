import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGoalTools } from '@tabwarden/core';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { filler, useGoals } from '#testing/goals.ts';
import type { Route } from '#testing/site.ts';
import { loginAt, OPEN_WEB, startAgent, startWeb, stateWith } from '#testing/web.ts';

const goal = 'Find the visitor name';
const visitor: Route = ({ headers }, response) => {
  response.setHeader('set-cookie', 'name=Ada');
  return `${filler(5)}<p>The visitor name is ${headers.cookie?.split('=')[1] ?? 'unknown'}.</p>`;
};

/** A page that answers only when the test says so. */
function held() {
  const waiting: ServerResponse[] = [];
  const route: Route = (_, response) => void waiting.push(response);
  const arrived = (count: number) =>
    vi.waitFor(() => expect(waiting).toHaveLength(count), { timeout: 30_000 });
  return { waiting, route, arrived };
}

// These goals wait a quarter of a minute for their deadline, so they begin first and are judged last.
const hurried = useGoals(() => ({ concurrency: 2 }));
let hurriedCalls: ReturnType<typeof hurried.call>[];
beforeAll(async () => {
  const { route, arrived } = held();
  hurried.serve({
    '/': '<p>Each visitor signs the book.</p><a href="/name">Visitor name</a>',
    '/name': route,
    '/slow': route,
    '/ready': 'The visitor name is Bo.',
  });
  // Starting the browser must not take their time.
  await hurried.call('browse_for', { url: '/ready', goal });
  const deadlineAt = Date.now() + 20_500;
  hurriedCalls = ['/', '/slow'].map((url) => hurried.call('browse_for', { url, goal }, { deadlineAt }));
  await arrived(2);
  hurriedCalls.push(hurried.call('browse_for', { goal }, { deadlineAt: Date.now() + 20_100 }));
});

describe('every goal', () => {
  const steps: string[] = [];
  const goals = useGoals(() => ({
    concurrency: 2,
    allowWrites: true,
    onStep: ({ message }) => steps.push(message),
  }));

  test('starts nothing with under 20 s left, or when already cancelled', async () => {
    expect((await goals.call('browse_for', { goal }, { deadlineAt: Date.now() + 19_000 })).error).toBe(
      'insufficient_time',
    );
    expect((await goals.call('browse_for', { goal }, { signal: AbortSignal.abort() })).error).toBe('aborted');
    expect(goals.site.requests).toEqual([]);
  });

  test.each([
    [{}, 'goal is required'],
    [{ goal: '???' }, 'goal must hold a word'],
    [{ gaol: 'x' }, 'Did you mean goal'],
    [{ goal: 'x'.repeat(2001) }, 'at most 2000'],
  ])('refuses bad input %#', async (input, message) => {
    expect(await goals.call('browse_for', input)).toMatchObject({
      error: 'invalid_input',
      message: expect.stringContaining(message),
    });
  });

  test.each([
    ['https://elsewhere.example/', 'host_not_allowed'],
    ['elsewhere.example', 'host_not_allowed'],
    ['file:///etc/hostname', 'insecure_scheme'],
    ['https://', 'invalid_url'],
  ])('refuses %s', async (url, error) => {
    expect(await goals.call('browse_for', { url, goal })).toMatchObject({ ok: false, error });
  });

  test('gets a fresh context, and tells both listeners of its steps', async () => {
    goals.serve({ '/': visitor });
    await goals.call('browse_for', { goal });
    const onStep = vi.fn();
    expect((await goals.call('browse_for', { goal }, { onStep })).findings).toContain('is unknown');
    expect(onStep.mock.calls).toEqual([[{ step: 1, message: `Reading ${goals.site.origin}/` }]]);
    expect(steps.at(-1)).toBe(`Reading ${goals.site.origin}/`);
  });

  test('abort ends the call and closes its connection', async () => {
    const { route, waiting, arrived } = held();
    goals.serve({ '/': route });
    const abort = new AbortController();
    const call = goals.call('browse_for', { goal }, { signal: abort.signal });
    await arrived(1);
    const closed = once(waiting[0] as ServerResponse, 'close');
    abort.abort();
    expect(await call).toMatchObject({ ok: false, error: 'aborted' });
    await closed;
  });

  test('waits its turn, and may be cancelled while it waits', async () => {
    const { route, waiting, arrived } = held();
    goals.serve({ '/': route });
    const abort = new AbortController();
    const calls = [undefined, undefined, abort.signal, undefined].map((signal) =>
      goals.call('browse_for', { goal }, { signal }),
    );
    await arrived(2);
    abort.abort();
    expect((await calls[2])?.error).toBe('aborted');
    expect(waiting).toHaveLength(2);
    waiting[0]?.end('The visitor name is Bo.');
    await arrived(3);
    for (const response of waiting.slice(1)) response.end('The visitor name is Bo.');
    expect((await Promise.all(calls)).map(({ status }) => status)).toEqual([
      'found',
      'found',
      undefined,
      'found',
    ]);
  });

  test('a read-only goal and a writing one run side by side', async () => {
    const { route, waiting, arrived } = held();
    goals.serve({
      '/': `<script src="/wait"></script><script>fetch('/from-reader', { method: 'POST' })</script>`,
      '/wait': route,
      '/form': '<form method=post action=/from-writer><input aria-label=Name><button>Send</button></form>',
      '/from-writer': 'Thanks',
    });
    const reading = goals.call('browse_for', { goal });
    await arrived(1);
    expect((await goals.call('submit_form', { url: '/form', fields: { Name: 'Bo' } })).ok).toBe(true);
    waiting[0]?.end();
    await reading;
    expect(goals.site.requests.filter(({ method }) => method === 'POST').map(({ url }) => url)).toEqual([
      '/from-writer',
    ]);
  });
});

describe('with reuseContext', () => {
  const goals = useGoals(() => ({ reuseContext: true, allowWrites: true }));

  test('cookies and storage last, also from a writing goal to a read-only one', async () => {
    goals.serve({
      '/': visitor,
      '/form': `<form onsubmit="localStorage.pet = 'Rex'"><button>Send</button></form>`,
      '/pet': `<body><script>document.write('The pet is ' + localStorage.pet); fetch('/', { method: 'POST' })</script>`,
    });
    await goals.call('browse_for', { goal });
    expect((await goals.call('browse_for', { goal })).findings).toContain('is Ada');
    await goals.call('submit_form', { url: '/form', fields: {} });
    expect((await goals.call('browse_for', { url: '/pet', goal: 'pet' })).findings).toContain(
      'The pet is Rex',
    );
    expect((await goals.call('browse_for', { goal })).findings).toContain('is Ada');
    expect(goals.site.requests.filter(({ method }) => method === 'POST')).toEqual([]);
  });
});

describe('with reuseContext and a saved login', () => {
  test('a token that the site replaces on every use lasts, also past a cancelled goal', async () => {
    let token = 'bank-login';
    let uses = 0;
    const { route, arrived } = held();
    const rotating: Route = ({ headers }, response) => {
      if (headers.cookie !== `sid=${token}`) return '<title>Signed out</title>';
      token = `token-${++uses}`;
      response.setHeader('set-cookie', `sid=${token}; Path=/; HttpOnly`);
      return '<title>Signed in</title><form><input name=q aria-label=Words><button>Send</button></form>';
    };
    const web = await startWeb({ 'bank/': rotating, 'bank/slow': route });
    const storageState = stateWith(loginAt('bank'));
    const { engine } = startAgent({ ...OPEN_WEB, storageState, reuseContext: true, allowWrites: true });
    const [, picture, submit] = createGoalTools(engine);
    const url = web.url('bank');
    const signedIn = { ok: true, title: 'Signed in' };
    expect(await picture.handler({ url })).toMatchObject(signedIn);
    expect(await submit.handler({ url, fields: { Words: 'rope' } })).toMatchObject(signedIn);
    expect(await picture.handler({ url })).toMatchObject(signedIn);
    const abort = new AbortController();
    const cancelled = picture.handler({ url: web.url('bank', '/slow') }, { signal: abort.signal });
    await arrived(1);
    abort.abort();
    expect(await cancelled).toMatchObject({ error: 'aborted' });
    expect(await picture.handler({ url })).toMatchObject(signedIn);
  });
});

describe('with a login, a secret and a reranker', () => {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  const storageState = join(folder, 'state.json');
  const cookie = {
    name: 'name',
    value: 'Grace',
    domain: '127.0.0.1',
    path: '/',
    expires: -1,
    httpOnly: true,
    secure: false,
    sameSite: 'Lax',
  };
  writeFileSync(storageState, JSON.stringify({ cookies: [cookie], origins: [] }));
  vi.stubEnv('TEST_PIN', 'open sesame 42');
  afterAll(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const reranker = vi.fn((_: string, passages: { text: string }[]) =>
    passages.map(({ text }) => Number(text.includes('Last'))),
  );
  const secrets = { PIN: { env: 'TEST_PIN', hosts: ['example.com'] } };
  const goals = useGoals(() => ({ storageState, secrets, reranker, maxFindings: 300 }));

  test('starts logged in', async () => {
    goals.serve({ '/': visitor });
    expect((await goals.call('browse_for', { goal })).findings).toContain('is Grace');
  });

  test('a secret is redacted in findings, title and URL', async () => {
    goals.serve({ '/': '<title>open sesame 42</title><p>The visitor name is open sesame 42.</p>' });
    const result = await goals.call('browse_for', { url: '/?pin=open%20sesame%2042', goal });
    expect(result.findings).toContain('name is [redacted:PIN]');
    expect(JSON.stringify(result)).not.toContain('sesame');
  });

  test('the reranker decides what is quoted, and its failure loses nothing', async () => {
    const names = Array.from({ length: 30 }, (_, n) => `<p>The visitor name is number ${n}.</p>`);
    goals.serve({
      '/': `${names.join('')}<p>Last of all, one more visitor came by, late in the evening.</p>`,
    });
    const reranked = await goals.call('browse_for', { goal });
    expect(reranked.findings).toContain('Last of all');
    expect(reranked.findings.length).toBeLessThanOrEqual(300);
    reranker.mockReturnValueOnce([1]);
    const plain = await goals.call('browse_for', { goal });
    expect(plain).toMatchObject({ status: 'found', note: expect.stringContaining('The reranker failed') });
    expect(plain.findings).not.toContain('Last of all');
  });
});

test('a goal ends before the deadline with what it has; one that never left the queue is busy', async () => {
  const [partly, nothing, queued] = await Promise.all(hurriedCalls);
  expect(partly).toMatchObject({ ok: true, note: expect.stringContaining('Time ran out') });
  expect(partly?.findings).toContain('signs the book');
  expect([nothing?.error, queued?.error]).toEqual(['timeout', 'busy']);
});
