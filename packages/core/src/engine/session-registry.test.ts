import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type Desk, startDesk } from '#testing/desk.ts';
import { resolveSettings } from '../config/settings.ts';
import { createEngine, type Engine } from './engine.ts';
import { createSessionRegistry } from './session-registry.ts';

let desk: Desk;
let engine: Engine;
beforeAll(async () => {
  desk = await startDesk();
  engine = createEngine(resolveSettings({ allowHosts: [desk.origin] }));
});

afterAll(() => Promise.all([engine.close(), desk.close()]));

/** One browser serves the whole file, so only the limits differ. */
const handlesWith = (limits = {}) =>
  createSessionRegistry({ ...engine, settings: { ...engine.settings, ...limits } });
const visit = (path, session?) => ({ action: 'navigate', url: desk.origin + path, session });

test('callers that interleave on one connection see only their own page', async () => {
  const caller = handlesWith({ replica: 'east' }).connect();
  const [ann, bob, own] = await Promise.all([
    caller.call(visit('/enter?ann', 'new')),
    caller.call(visit('/enter?bob', 'new')),
    caller.call(visit('/enter?own', null)),
  ]);
  expect(ann.session).toMatch(/^east\.[\w-]{22}$/);
  expect(own).not.toHaveProperty('session');
  const pages = await Promise.all(
    [bob.session, '', ann.session].map((session) => caller.call(visit('/', session))),
  );
  expect(pages.map((page) => /Hello \w+/.exec(page.content)[0])).toEqual([
    'Hello bob',
    'Hello own',
    'Hello ann',
  ]);
});

test('a handle that was never given is refused, and opens nothing', async () => {
  const handles = handlesWith();
  expect(await handles.call(visit('/', 'default'))).toMatchObject({ error: 'unknown_session' });
  expect(await handles.call(visit('/', 1))).toMatchObject({ error: 'invalid_input' });
  expect(handles.count()).toBe(0);
});

test('past the limit the answer is busy, until close frees a slot', async () => {
  const handles = handlesWith({ maxSessions: 1 });
  const caller = handles.connect();
  const [first, second] = await Promise.all([handles.call(visit('/')), handles.call(visit('/'))]);
  expect(second).toEqual({ ok: false, error: 'busy', message: expect.stringContaining('--max-sessions') });
  expect(await caller.call(visit('/'))).toMatchObject({ error: 'busy' });

  await handles.call({ action: 'close', session: first.session });
  expect(await caller.call(visit('/'))).toMatchObject({ ok: true });
  expect(await handles.call(visit('/', first.session))).toMatchObject({ error: 'busy' });
  await caller.close();
  expect(await handles.call(visit('/', first.session))).toMatchObject({ ok: true });
});

test('a first call that fails or is cancelled holds no slot, unless it asked for one', async () => {
  const handles = handlesWith();
  const refused = { action: 'navigate', url: 'file:///' };
  await handles.call(refused);
  await handles.call({ action: 'nonsense', session: 'new' });
  const cancel = new AbortController();
  desk.held().then(() => cancel.abort());
  expect(await handles.call(visit('/held', 'new'), cancel)).toMatchObject({ error: 'aborted' });
  expect(handles.count()).toBe(0);
  expect(await handles.call({ ...refused, session: 'new' })).toHaveProperty('session');
});

test('an idle session ends, but never during a call', async () => {
  const handles = handlesWith({ idleTimeout: 0.2 });
  const { session } = await handles.call(visit('/'));
  desk.held().then((response) => setTimeout(() => response.end('Late'), 600));
  expect((await handles.call(visit('/held', session))).content).toContain('Late');
  await expect.poll(handles.count, { timeout: 20_000 }).toBe(0);
  expect(await handles.call(visit('/', session))).toMatchObject({ error: 'unknown_session' });
});

test('a client whose own session ended is told so once, and the policy still holds', async () => {
  const handles = handlesWith({ idleTimeout: 0.2 });
  const caller = handles.connect();
  await caller.call(visit('/enter?ann'));
  await expect.poll(handles.count, { timeout: 20_000 }).toBe(0);
  expect(await caller.call(visit('/'))).toMatchObject({
    session_expired: true,
    content: expect.stringContaining('Hello stranger'),
  });
  const refused = await caller.call({
    action: 'navigate',
    url: desk.origin.replace('127.0.0.1', 'localhost'),
  });
  expect(refused.ok).toBe(false);
  expect(refused).not.toHaveProperty('session_expired');
});

test('a client gets neither the operations of a program, nor its option that lifts --deny-action', async () => {
  const denying = createEngine(resolveSettings({ denyActions: ['tabs'] }));
  onTestFinished(denying.close);
  const caller = createSessionRegistry(denying).connect();
  expect(await caller.call({ action: 'tabs' }, { denied: [] })).toMatchObject({
    error: 'action_not_allowed',
  });
  expect(await caller.call({ action: 'readContent' })).toMatchObject({ error: 'invalid_input' });
});
