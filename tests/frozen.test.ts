import { setTimeout as delay } from 'node:timers/promises';
import { createEngine, type Options, resolveSettings } from '@tabwarden/core';
import { afterAll, describe, expect, type TestContext, test, vi } from 'vitest';
import { startSite } from '#testing/site.ts';
import { watchedBrowser } from '#testing/watched-browser.ts';

const site = await startSite({ '/': '<title>Home</title><button>Go</button>', '/held': () => undefined });
afterAll(site.close);
const home = { action: 'navigate', url: site.origin };
const WORKS = { ok: true, title: 'Home' };
const CRASHED = { error: 'browser_crashed' };

async function start({ onTestFinished }: TestContext, first?: string, options: Options = {}) {
  const browser = await watchedBrowser(first);
  const engine = createEngine(
    resolveSettings({
      allowHosts: [site.origin],
      executablePath: browser.path,
      elementTimeout: 5,
      ...options,
    }),
  );
  onTestFinished(async () => {
    await engine.close();
    await vi.waitFor(() => expect(browser.survivors()).toEqual([]), 10_000);
    browser.remove();
  });
  return { browser, engine, session: engine.openSession() };
}

// Each waits some seconds for the watchdog, with a browser of its own.
describe.concurrent('a frozen browser', { tags: ['procps'] }, () => {
  test('fails the calls of every session, is ended, and is replaced', async (context) => {
    const { browser, engine, session } = await start(context);
    const [other, idle] = [engine.openSession(), engine.openSession()];
    for (const each of [session, other, idle]) await each.call(home);
    browser.signal('SIGSTOP');
    const calls = [session.call({ action: 'snapshot' }), other.call(home)];
    expect(await Promise.all(calls)).toMatchObject([
      { ...CRASHED, message: expect.stringContaining('stopped answering') },
      CRASHED,
    ]);
    await vi.waitFor(() => expect(browser.survivors()).toEqual([]), 10_000);
    expect(await idle.call(home)).toMatchObject(CRASHED);
    for (const each of [session, idle]) expect(await each.call(home)).toMatchObject(WORKS);
    expect(browser.started()).toHaveLength(2);
  });

  test('as it starts', async (context) => {
    const { session } = await start(context, '[ -e "$0.once" ] || { touch "$0.once"; kill -STOP $$; }');
    expect(await session.call(home)).toMatchObject(CRASHED);
    expect(await session.call(home)).toMatchObject(WORKS);
  });

  test('can be closed, by the action and with its engine', async (context) => {
    const { browser, session } = await start(context);
    await session.call(home);
    browser.signal('SIGSTOP');
    expect(await session.call({ action: 'close' })).toMatchObject({ ok: true });
    expect(await session.call(home)).toMatchObject(WORKS);
    expect(browser.signal('SIGSTOP')).toBe(1);
  });

  test.for([
    ['renderer', '--type=renderer', { action: 'snapshot' }, 1],
    ['network process', 'network.mojom.NetworkService', home, 2],
  ] as const)('in its %s only', async ([, kind, input, browsers], context) => {
    const { browser, session } = await start(context);
    await session.call(home);
    expect(browser.signal('SIGSTOP', kind)).toBeGreaterThan(0);
    expect(await session.call(input)).toMatchObject(CRASHED);
    expect(await session.call(home)).toMatchObject(WORKS);
    expect(browser.started()).toHaveLength(browsers);
  });
});

test.concurrent('a spare context that has lost its proxy is replaced', {
  tags: ['procps'],
}, async (context) => {
  const { browser, engine, session } = await start(context);
  engine.warmUp();
  await session.call(home);
  await delay(700);
  expect(browser.signal('SIGKILL', 'network.mojom.NetworkService')).toBe(1);
  await delay(300);
  const next = engine.openSession();
  expect((await next.call(home)).error ?? CRASHED.error).toBe(CRASHED.error);
  expect(await next.call(home)).toMatchObject(WORKS);
});

test.concurrent('close answers while a spare context is half made', { tags: ['procps'] }, async (context) => {
  const { engine, session } = await start(context);
  engine.warmUp();
  for (const pause of [130, 180]) {
    expect(await session.call(home)).toMatchObject(WORKS);
    await delay(pause);
    expect(await session.call({ action: 'close' })).toMatchObject({ ok: true });
  }
});

// It stops this whole process, so it runs alone.
test('a pause of the browser, then a longer one of our own, is no freeze', {
  tags: ['procps'],
}, async (context) => {
  const { browser, session } = await start(context);
  await session.call(home);
  browser.signal('SIGSTOP');
  const call = session.call({ action: 'tabs' });
  await delay(1200);
  browser.signal('SIGCONT');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4200);
  expect(await call).toMatchObject({ ok: true });
  expect(await session.call({ action: 'snapshot' })).toMatchObject(WORKS);
});
