import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { resolveSettings } from '../config/settings.ts';
import { engineScope } from '../engine/own-tools.ts';
import { CallQueue } from '../shared/call-queue.ts';
import { execute, TimeLimit } from './execute.ts';

const settings = resolveSettings({});
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function start() {
  const scope = {
    ...engineScope({ settings, redact: (text) => text, emit() {} }, new CallQueue(1)),
    recover: vi.fn(),
  };
  const call = (run, options = {}) => {
    const lookUp = (fields) => ({ name: 'work', definition: { input: {}, output: {} }, fields });
    return execute({ name: 'work', lookUp, run }, scope, {}, options);
  };
  return {
    scope,
    stuck: (options?) => call(() => new Promise(() => {}), options),
    quick: () => call(async () => ({ outcome: { ok: true }, output: {} })),
  };
}

test('a call that is stuck ends at its limit, and the next one runs', async () => {
  const { scope, stuck, quick } = start();
  const calls = Promise.all([stuck(), quick()]);
  await vi.advanceTimersByTimeAsync(101_000);
  expect(await calls).toMatchObject([
    { error: 'timeout', message: expect.stringContaining('96 s') },
    { ok: true },
  ]);
  expect(scope.recover).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
});

test('a call that was ended keeps its place for a while, and not for good', async () => {
  const { stuck, quick } = start();
  const ended = stuck({ deadlineAt: Date.now() + 100 });
  const done = vi.fn();
  void quick().then(done);
  await vi.advanceTimersByTimeAsync(1000);
  expect(await ended).toMatchObject({ error: 'timeout' });
  expect(done).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(5000);
  expect(done).toHaveBeenCalledWith({ ok: true });
});

test('each step of a batch has its own time, with the wait that it asks for', () => {
  const overrun = vi.fn();
  const limit = new TimeLimit(settings, [{ input: {} }, { input: { time: 100 } }], overrun);
  limit.next();
  vi.advanceTimersByTime(95_000);
  limit.next();
  vi.advanceTimersByTime(195_000);
  expect(overrun).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(overrun.mock.calls[0]?.[0].message).toMatch(/^Step 2 of 2 did not end within 196 s/);
});
