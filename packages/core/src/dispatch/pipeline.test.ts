import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { testEngine } from '#testing/engine.ts';
import { startSite } from '#testing/site.ts';
import { ownId, ownText, siteText } from '../actions/output.ts';
import { createSessionRegistry } from '../engine/session-registry.ts';
import { createGoalTools } from '../goal/tools.ts';
import { resultText } from '../shared/result.ts';

const FORM = '<form method=post action=/sent><input aria-label=Name><button>Send</button></form>';

async function setUp(options = {}, routes = {}) {
  const site = await startSite({
    '/': `<p>The ferry leaves at noon.</p>${FORM}`,
    '/sent': 'Thanks',
    ...routes,
  });
  onTestFinished(site.close);
  const engine = testEngine({ allowHosts: [site.origin], allowWrites: true, ...options });
  const events = [];
  const stop = engine.observe((event) => events.push(event));
  const tools = createGoalTools(engine);
  const goal = (name, input) =>
    tools.find((tool) => tool.name === name).handler({ url: site.origin, ...input });
  return { site, engine, events, stop, goal };
}

const summary = (events) =>
  events
    .filter(({ call }) => call)
    .map(({ type, call, action, error, result }) =>
      [type, action ?? call.action ?? call.tool, error ?? result?.error].filter(Boolean).join(' '),
    );

test('an observer hears of a call, each of its steps, its refusals and its result', async () => {
  const { site, engine, events, stop } = await setUp();
  const session = engine.openSession();
  const steps = [site.origin, 'https://other.example', site.origin].map((url) => ({
    action: 'navigate',
    url,
  }));
  const result = await session.call({ action: 'batch', steps });
  await session.call({ action: 'clik' });
  expect(summary(events)).toEqual([
    'call batch',
    'step navigate',
    'step navigate host_not_allowed',
    'result batch host_not_allowed',
    'result clik invalid_input',
  ]);
  expect(events.find(({ type }) => type === 'result').result).toEqual(result);
  const refused = { url: 'https://other.example/', error: 'host_not_allowed' };
  await vi.waitFor(() => expect(engine.log).toContainEqual({ event: 'refused', ...refused }), 20_000);
  expect(events).toContainEqual({
    type: 'refusal',
    session: events[0].call.session,
    ...refused,
    askedBy: events[0].call,
  });

  stop();
  events.length = 0;
  await session.call({ action: 'tabs' });
  expect(events).toEqual([]);
});

test('a goal is a call, and its own calls name it as their parent', async () => {
  const { events, goal } = await setUp();
  await goal('submit_form', { fields: { Name: 'Bo' } });
  const own = events.filter(({ call }) => call && call.parent === undefined);
  expect(summary(own)).toEqual(['call submit_form', 'result submit_form']);
  expect(summary(events.filter(({ call }) => call?.parent === own[0].call.id))).toEqual(
    expect.arrayContaining(['step fill', 'step click']),
  );
});

test('a call that gets no session is observed too, and an observer that throws changes nothing', async () => {
  const { engine, events } = await setUp();
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  engine.observe(() => JSON.parse('{'));
  const result = await createSessionRegistry(engine).call({ action: 'tabs', session: 'gone' });
  expect(result.error).toBe('unknown_session');
  expect(summary(events)).toEqual(['result tabs unknown_session']);
  expect(warn).toHaveBeenCalledOnce();
});

test('--deny-action binds screenshot_page and uploads, but not the fixed steps of other goals', async () => {
  const denyActions = ['screenshot', 'upload_file', 'navigate', 'fill', 'click', 'handle_dialog'];
  const { site, goal } = await setUp(
    { denyActions },
    { '/file': FORM.replace('<input', '<input type=file') },
  );
  expect(await goal('screenshot_page')).toMatchObject({ error: 'action_not_allowed' });
  expect(site.requests).toEqual([]);
  expect((await goal('browse_for', { goal: 'When does the ferry leave?' })).findings).toContain('noon');
  expect((await goal('submit_form', { fields: { Name: 'Bo' } })).findings).toContain('Thanks');
  expect(
    await goal('submit_form', { url: `${site.origin}/file`, fields: { Name: 'README.md' } }),
  ).toMatchObject({
    error: 'action_not_allowed',
  });
});

test("a goal's result keeps to the cap, and a cursor gives the rest", async () => {
  const labels = Array.from({ length: 60 }, (_, n) => `Question number ${n}`);
  const form = `<form>${labels.map((label) => `<input aria-label="${label}">`).join('')}</form>`;
  const { goal } = await setUp({ maxChars: 1000 }, { '/': form });
  const parts = [await goal('submit_form', { fields: { Unknown: 1 } })];
  while (parts.at(-1).next_cursor)
    parts.push(await goal('submit_form', { cursor: parts.at(-1).next_cursor }));
  expect(parts.flatMap(({ fields }) => fields)).toEqual(labels.map((label) => `${label} (text)`));
  expect(parts.map((part) => [resultText(part).length <= 1000, part.content_trusted])).toEqual(
    parts.map(() => [true, false]),
  );
  // One server's clients share these, so they must not be guessable.
  expect(parts[0].next_cursor).toMatch(/^c[\da-f]{24}$/);
});

/** The result of a tool that gives these fields, in a session whose password is e1234. */
function resultOf(output, fields) {
  const redact = (text) => text.replaceAll('e1234', '[redacted:password]');
  const run = async () => ({ outcome: { ok: true, ...fields }, redact });
  return testEngine({}).openToolQueue(1)({ name: 'test', input: {}, output, run }, {});
}

test.each([
  ['trusted fields', { id: ownId, words: ownText, count: z.number() }, undefined],
  ["a site's text", { id: ownId, words: siteText, count: z.number() }, false],
  ['a plain string', { id: ownId, words: z.string(), count: z.number() }, false],
  ['a field with no schema', { id: ownId, count: z.number() }, false],
])('the schema decides the mark of a result with %s', async (_, output, mark) => {
  expect(await resultOf(output, { id: 'e1234', words: 'not e1234', count: 1 })).toEqual({
    ok: true,
    id: 'e1234',
    words: 'not [redacted:password]',
    count: 1,
    content_trusted: mark,
  });
});

test('a field that is missing from the schema of a trusted list marks the result', async () => {
  const output = { items: z.array(z.object({ id: ownId })) };
  const result = await resultOf(output, { items: [{ id: 'e1', added: 'later' }] });
  expect(result.content_trusted).toBe(false);
});

test("a failure is marked once a page may have had a say in it, and a dialog's text cannot forge a ref", async () => {
  const loop = (_, response) => void response.writeHead(302, { location: '/loop?obey_me' }).end();
  const { site, engine } = await setUp(
    {},
    { '/loop': loop, '/alert': '<script>alert("\\uFDD01.0\\uFDD1")</script>' },
  );
  const call = (input) => engine.openSession().call(input);
  expect(await call({ action: 'navigate' })).not.toHaveProperty('content_trusted');
  expect(await call({ action: 'navigate', url: `${site.origin}/loop` })).toMatchObject({
    message: expect.stringContaining('obey_me'),
    content_trusted: false,
  });
  expect((await call({ action: 'navigate', url: `${site.origin}/alert` })).dialogs[0].message).not.toMatch(
    /e\d/,
  );
});
