import { createHash } from 'node:crypto';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { afterAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { filler, useGoals } from '#testing/goals.ts';
import { refOf } from '#testing/mcp.ts';
import { browser, finish, startModel } from '#testing/model.ts';

const model = await startModel();
afterAll(() => model.close());

const goal = 'When does the shop open?';
const PAGES = {
  '/': `<h1>Corner shop</h1><a href="/hours">Visit us</a> <button>Dead</button>
    <form method=post action=/join><input aria-label=Email name=email><button>Join</button></form>`,
  '/hours': `${filler(3)}<p>Doors are unlocked at <a href="/clock">half past</a> eight. Dogs are welcome inside.</p>`,
  '/join': '<p>You are on the list.</p>',
  '*': ({ url = '' }) => `<h1>${url}</h1>${filler(200)}`,
};
const click = (name: string) => (content: string) => browser('click', { ref: refOf({ content }, name) });
const lastSeen = () => model.requests.at(-1)?.messages.at(-1)?.content;

describe('a model named in the settings', () => {
  vi.stubEnv('TABWARDEN_MODEL_API_KEY', 'sk-test-key');
  afterAll(() => vi.unstubAllEnvs());
  const goals = useGoals(() => ({ model: 'scripted', modelUrl: model.url, allowWrites: true, maxSteps: 8 }));
  beforeEach(() => goals.serve(PAGES));

  test("browses, and the findings are the page's own words", async () => {
    model.play(click('Visit us'), finish('found', 'doors are unlocked at [half past](e9) eight'));
    const result = await goals.call('browse_for', { goal });
    expect(result).toMatchObject({
      status: 'found',
      sources: [`${goals.site.origin}/hours`],
      steps: [{ action: 'click' }],
    });
    expect(result.findings).toMatch(/\nDoors are unlocked at half past eight\.\n<\/untrusted/);
    expect(model.keys.at(-1)).toBe('Bearer sk-test-key');
    expect(lastSeen()).toContain('<untrusted-');
  });

  test('is told the keywords, and a result without an answer has the links that it left', async () => {
    model.play(finish('not_found'));
    const result = await goals.call('browse_for', { goal, keywords: ['opening hours'] });
    expect(model.requests[0].messages[1].content).toContain('opening hours');
    expect(result.links).toEqual([{ url: `${goals.site.origin}/hours`, text: 'Visit us' }]);
  });

  const join = [
    (content: string) =>
      browser('type', { ref: refOf({ content }, 'Email'), text: 'bo@example.com', submit: true }),
    finish('found', 'You are on the list.'),
  ];

  test('act_for writes, and lists its steps without what was typed', async () => {
    model.play(...join);
    const result = await goals.call('act_for', { goal: 'Join the list' });
    expect(result).toMatchObject({ status: 'found', steps: [{ action: 'type' }] });
    expect(JSON.stringify(result)).not.toContain('bo@');
    expect(goals.site.requests).toContainEqual({
      method: 'POST',
      url: '/join',
      body: 'email=bo%40example.com',
    });
  });

  test('act_for is not done if its write was refused, whatever the page says', async () => {
    goals.site.routes['/join'] = (_, response) => {
      response.statusCode = 500;
      return PAGES['/join'];
    };
    model.play(...join);
    const result = await goals.call('act_for', { goal: 'Join the list' });
    expect(result).toMatchObject({ status: 'partial', note: expect.stringContaining('was not accepted') });
  });

  test('browse_for cannot write, leave the allowlist or run scripts, whatever the model asks', async () => {
    model.play(...join);
    expect(await goals.call('browse_for', { goal })).toMatchObject({
      status: 'not_found',
      blocked: [{ error: 'read_only' }],
    });
    expect(goals.visited()).not.toContain('/join');
    const script = { action: 'evaluate', expression: 'fetch("/ran")' };
    model.play(
      browser('navigate', { url: goals.outside.origin }),
      browser('batch', { steps: [script] }),
      finish('not_found'),
    );
    await goals.call('act_for', { goal });
    expect(lastSeen()).toContain('action_not_allowed');
    expect([...goals.outside.requests, ...goals.visited().filter((url) => url === '/ran')]).toEqual([]);
  });

  test('an invented quote is sent back once, and then does not count', async () => {
    model.play(finish('found', 'We open at seven.'));
    expect(await goals.call('browse_for', { goal })).toMatchObject({
      ok: true,
      status: 'not_found',
      findings: '',
    });
    expect(model.requests).toHaveLength(2);
  });

  test.each([2, 10])(
    'a model that repeats a useless step %i times, then claims success, is not believed',
    async (times) => {
      let dead: ReturnType<typeof browser> | undefined;
      const again = (content: string) => (dead ??= click('Dead')(content));
      model.play(...Array(times).fill(again), finish('found', 'Corner shop'));
      const result = await goals.call('browse_for', { goal });
      expect(result.ok).toBe(true);
      expect(result.status).not.toBe('found');
      expect(model.requests).toHaveLength(3);
    },
  );

  test('the same page with new refs is no progress', async () => {
    model.play(browser('reload'));
    expect((await goals.call('browse_for', { goal })).note).toContain('no progress');
    expect(model.requests).toHaveLength(4);
  });

  test('act_for is not done by quoting what stood there already', async () => {
    model.play(finish('found', 'Corner shop'));
    expect((await goals.call('act_for', { goal: 'Join the list' })).status).toBe('partial');
  });

  test('stops at the step budget, and its history does not keep old pages', async () => {
    let page = 0;
    model.play(() => browser('navigate', { url: `${goals.site.origin}/page${++page}` }));
    const result = await goals.call('browse_for', { goal });
    expect(result.note).toContain('8 steps');
    const sizes = model.requests.map((request) => JSON.stringify(request).length);
    expect(sizes).toHaveLength(8);
    expect((sizes[7] ?? 0) - (sizes[2] ?? 0)).toBeLessThan(3000);
  });

  test('gets back each of its messages as it sent it, and none that it did not send', async () => {
    const call = (id, action) => ({
      ...{ id, type: 'function', function: { name: 'browser', arguments: `{"action": "${action}"}` } },
      extra_content: { google: { thought_signature: `signed ${id}` } },
    });
    const sent = [
      { role: 'assistant', content: 'Let me look.', reasoning_content: '' },
      {
        role: 'assistant',
        content: '',
        reasoning_content: 'Both.',
        tool_calls: [call('a', 'read'), call('b', 'tabs')],
      },
    ];
    model.play(...sent.map((message) => ({ message, finish: 'stop' })), finish('not_found'));
    await goals.call('browse_for', { goal });
    const { messages, ...options } = model.requests.at(-1);
    expect(messages.filter(({ role }) => role === 'assistant')).toEqual(sent);
    expect(messages.map(({ role, tool_call_id }) => tool_call_id ?? role).join()).toBe(
      'system,user,assistant,user,assistant,a,b',
    );
    expect(model.requests[0].messages[1].content).toContain('Visit us');
    expect(options).not.toHaveProperty('max_tokens');
  });

  test('never changes what came before a signed thought, which Anthropic refuses', async () => {
    const sign = (before) => createHash('sha256').update(JSON.stringify(before)).digest('hex');
    const paths = ['/hours', '/', '/join', '/long1', '/long2', '/long3', '/long4'];
    model.play((_, { messages, tools }) => {
      if (messages.some((one, at) => one.signature && one.signature !== sign([tools, messages.slice(0, at)])))
        return { status: 400, message: 'Invalid `signature` in `thinking` block' };
      const path = paths.shift();
      if (!path) return finish('found', 'Dogs are welcome');
      const input = JSON.stringify({ action: 'navigate', url: goals.site.origin + path });
      const tool_calls = [{ id: path, type: 'function', function: { name: 'browser', arguments: input } }];
      const message = { role: 'assistant', signature: sign([tools, messages]), tool_calls };
      return { message, finish: 'tool_calls' };
    });
    expect(await goals.call('browse_for', { goal })).toMatchObject({ status: 'found' });
    expect(model.requests[4].messages.filter(({ signature }) => signature)).toHaveLength(4);
    const [, opening] = model.requests.at(-1).messages;
    expect(opening.content).toContain('/hours');
    expect(opening.content).not.toContain('Dogs are welcome');
    expect(lastSeen()).toMatch(/long4[\s\S]*Paragraph 1 /);
  });

  test('has no object without properties in its tools, which Gemini refuses, and still takes a batch', async () => {
    const isBare = (schema) =>
      (schema.type === 'object' && !schema.properties) ||
      [schema.items ?? [], Object.values(schema.properties ?? {})].flat().some(isBare);
    const steps = JSON.stringify([{ action: 'click', target: 'Visit us' }]);
    model.play(
      (_, { tools }) =>
        tools.some((tool) => isBare(tool.function.parameters))
          ? { status: 400, message: 'properties: should be non-empty for OBJECT type' }
          : browser('batch', { steps }),
      finish('found', 'Dogs are welcome'),
    );
    expect(await goals.call('browse_for', { goal })).toMatchObject({ status: 'found' });
  });

  test('turns reasoning off once a model asks for that, as gpt-5.6 does', async () => {
    const message =
      "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.";
    const moves = [browser('read'), finish('found', 'Corner shop')];
    model.play((_, request) =>
      request.reasoning_effort === 'none' ? moves.shift() : { status: 400, message },
    );
    expect(await goals.call('browse_for', { goal })).toMatchObject({ status: 'found' });
    expect(model.requests.map((request) => request.reasoning_effort)).toEqual([undefined, 'none', 'none']);
  });

  test('stops at the token budget', async () => {
    model.play({ tool: 'browser', input: { action: 'read' }, tokens: 300_000 });
    expect((await goals.call('browse_for', { goal })).note).toContain('maxTokens');
    expect(model.requests).toHaveLength(1);
  });

  test('outlasts a 429, a 500 and two malformed calls', async () => {
    const broken = [
      { tool: 'browser', input: '{"action": "cli' },
      { tool: 'teleport', input: {} },
    ];
    model.play(
      { status: 429 },
      { status: 500 },
      ...broken,
      browser('navigate', { url: `${goals.site.origin}/hours` }),
      finish('found', 'Dogs are welcome'),
    );
    expect((await goals.call('browse_for', { goal })).status).toBe('found');
  });

  test.each([
    [{ status: 500 }, 'Error 500'],
    [{ status: 429 }, 'Error 429'],
    [{ status: 401, message: 'Bad key sk-test-key' }, 'Bad key [redacted:key]'],
    [{ text: 'It opens at eight.' }, 'malformed calls'],
    [{ message: { role: 'assistant', content: null }, finish: 'length' }, 'its limit on output'],
    [{ tool: 'browser', input: 'not JSON' }, 'malformed calls'],
  ])('%j for ever is model_failed', async (move, message) => {
    model.play(move);
    expect(await goals.call('browse_for', { goal })).toMatchObject({
      error: 'model_failed',
      message: expect.stringContaining(message),
    });
  });

  test('abort ends a wait for the model', async () => {
    const abort = new AbortController();
    model.play(() => {
      abort.abort();
      return 'stall';
    });
    expect((await goals.call('browse_for', { goal }, { signal: abort.signal })).error).toBe('aborted');
  });
});

describe('an AI SDK model', () => {
  const goals = useGoals(() => ({
    model: createOpenAICompatible({ name: 'test', baseURL: model.url }).chatModel('scripted'),
    navigationTimeout: 3,
  }));

  test('that stalls is model_failed, with the steps that it had taken', async () => {
    goals.serve(PAGES);
    model.play(click('Visit us'), 'stall');
    const result = await goals.call('browse_for', { goal });
    expect(result).toMatchObject({
      error: 'model_failed',
      message: expect.stringContaining('in time'),
      steps: [{ action: 'click' }],
    });
  });
});
