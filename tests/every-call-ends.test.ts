import { setTimeout as delay } from 'node:timers/promises';
import { createEngine, createGoalTools, type Result, resolveSettings } from '@tabwarden/core';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { startMcp } from '#testing/mcp.ts';
import { startSite } from '#testing/site.ts';
import { watchedBrowser } from '#testing/watched-browser.ts';
import { within } from '../packages/core/src/shared/waiting.ts';

const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const SEED = Number(process.env.PROPERTY_SEED ?? 3);
/** The runs go in lanes side by side, since most of a run is waiting. */
const LANES = 2;
const RUNS_IN_A_LANE = 2 * SCALE;
/** Tells a hang from a slow machine. It is below the limit on a step, so that limit hides no hang. */
const ANSWER_MS = 40_000;

const site = await startSite({
  '/': '<title>Home</title><p>The shop opens at nine.</p>',
  '/slow': () => delay(300, '<title>Slow</title>'),
  '/held': () => undefined,
  '/ferry': '<p>The harbour office sells ferry tickets.</p><a href=/held>Ferry ticket prices</a>',
});
afterAll(site.close);

const home = { action: 'navigate', url: site.origin };
const input = fc.constantFrom<object>(
  home,
  { action: 'navigate', url: `${site.origin}/slow` },
  { action: 'close' },
  { action: 'close' },
  { action: 'new_tab', url: site.origin },
  { action: 'close_tab' },
  { action: 'tabs', tab_id: 'tab_1' },
  { action: 'snapshot' },
  { action: 'batch', steps: [home, { action: 'close' }, { action: 'new_tab' }] },
);
const session = fc.nat(1);
const event = fc.oneof(
  { weight: 8, arbitrary: fc.record({ input, session, awaited: fc.boolean() }) },
  { weight: 2, arbitrary: fc.record({ input, session, abortAfter: fc.nat(400) }) },
  fc.record({
    input: fc.constant({ action: 'navigate', url: `${site.origin}/held` }),
    session,
    abortAfter: fc.nat(400),
  }),
  fc.record({ goal: fc.constant('When does the shop open?') }),
  fc.record({ replace: session }),
  {
    weight: 3,
    arbitrary: fc.record({
      signal: fc.constantFrom('SIGKILL', 'SIGSTOP'),
      kind: fc.constantFrom(
        undefined,
        undefined,
        undefined,
        '--type=renderer',
        '--type=gpu',
        'NetworkService',
      ),
    }),
  },
);
const pause = fc.oneof(fc.nat(20), fc.integer({ min: 90, max: 300 }));
const story = fc.array(fc.tuple(event, pause), { minLength: 5, maxLength: 9 });

async function answered<T>(what: unknown, work: Promise<T>): Promise<T> {
  const answer = await within(work, ANSWER_MS, 'no answer' as const);
  expect(answer, JSON.stringify(what)).not.toBe('no answer');
  return answer as T;
}

async function play(events: typeof story extends fc.Arbitrary<infer T> ? T : never) {
  const browser = await watchedBrowser();
  const engine = createEngine(
    resolveSettings({ allowHosts: [site.origin], executablePath: browser.path, elementTimeout: 5 }),
  );
  try {
    engine.warmUp();
    const browseFor = createGoalTools(engine).find(({ name }) => name === 'browse_for');
    const sessions = [engine.openSession(), engine.openSession()];
    await answered('the first call', sessions[0].call(home));
    const calls: Promise<unknown>[] = [];
    const follow = (what: unknown, call: Promise<Result>) => {
      const checked = answered(what, call).then((result) =>
        expect(result.error, JSON.stringify([what, result])).not.toBe('internal_error'),
      );
      calls.push(checked);
      return checked.catch(() => {});
    };
    for (const [next, ms] of events) {
      if ('signal' in next) browser.signal(next.signal, next.kind);
      else if ('goal' in next) follow(next, browseFor.handler({ url: site.origin, ...next }));
      else if ('replace' in next) {
        follow(
          next,
          sessions[next.replace].close().then(() => ({ ok: true })),
        );
        sessions[next.replace] = engine.openSession();
      } else {
        const signal = 'abortAfter' in next ? AbortSignal.timeout(next.abortAfter) : undefined;
        const call = follow(next, sessions[next.session].call(next.input, { signal }));
        if ('awaited' in next && next.awaited) await call;
      }
      await delay(ms);
    }
    await Promise.all(calls);

    // Each fault may fail one call that comes after it.
    const faults = events.filter(([next]) => 'signal' in next).length;
    for (const each of sessions) {
      let result = await answered('a later call', each.call(home));
      for (let left = faults; left > 0 && result.error === 'browser_crashed'; left--)
        result = await answered('a later call', each.call(home));
      expect(result, JSON.stringify(result)).toMatchObject({ ok: true, title: 'Home' });
    }
  } finally {
    await answered("the engine's close", engine.close());
  }
  await vi.waitFor(() => expect(browser.survivors()).toEqual([]), 10_000);
  browser.remove();
}

test.concurrent.each(Array.from({ length: LANES }, (_, lane) => lane))(
  'whatever comes in whatever order, each call answers, a later one works, and no process is left (lane %i)',
  { tags: ['procps'], timeout: RUNS_IN_A_LANE * 90_000 },
  (lane) =>
    fc.assert(fc.asyncProperty(story, play), {
      seed: SEED * LANES + lane,
      numRuns: RUNS_IN_A_LANE,
      // Timing decides too much for a smaller story to fail in the same way.
      endOnFailure: true,
    }),
);

test.concurrent('a goal answers with what it has before the client gives up', async ({ onTestFinished }) => {
  const mcp = await startMcp([
    '--allow-host',
    site.origin,
    '--client-timeout',
    '25',
    '--navigation-timeout',
    '100',
  ]);
  onTestFinished(mcp.close);
  const input = { url: `${site.origin}/ferry`, goal: 'What is the price of a ferry ticket?' };
  expect(await mcp.call('browse_for', input, { timeout: 25_000 })).toMatchObject({
    ok: true,
    note: expect.stringContaining('Time ran out'),
    content: expect.stringContaining('harbour office'),
  });
});
