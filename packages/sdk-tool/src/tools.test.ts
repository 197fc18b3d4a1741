// Needs no browser.
import { expect, test } from 'vitest';
import { createBrowserTools } from './index.ts';

const allowHosts = ['example.com'];
const model = { model: 'any', modelUrl: 'https://models.example/v1' };
const namesWith = (options: object) =>
  createBrowserTools({ allowHosts, ...options }).tools.map(({ name }) => name);

test('the tools that write need allowWrites, and act_for a model too', () => {
  expect(namesWith({})).toEqual(['browse_for', 'screenshot_page']);
  expect(namesWith(model)).toEqual(['browse_for', 'screenshot_page']);
  expect(namesWith({ allowWrites: true })).toEqual(['browse_for', 'screenshot_page', 'submit_form']);
  expect(namesWith({ allowWrites: true, ...model })).toContain('act_for');
});

test('tools chooses which are offered, the browser tool among them', () => {
  expect(namesWith({ tools: ['browser', 'browse_for'] })).toEqual(['browser', 'browse_for']);
});

test('the schemas and annotations are as promised', () => {
  const { tools } = createBrowserTools({ allowHosts, allowWrites: true, ...model });
  const shapes = tools.map(({ inputSchema: { properties, required, additionalProperties }, annotations }) => [
    Object.entries(properties)
      .map(([key, { type }]) => `${key}${required.includes(key) ? '' : '?'}: ${type}`)
      .join(', '),
    additionalProperties,
    annotations.readOnlyHint,
    annotations.destructiveHint,
  ]);
  expect(shapes).toEqual([
    ['url: string, goal: string, keywords?: array', false, true, false],
    ['url: string, part?: integer', false, true, false],
    ['url: string, fields: object, submit?: string', false, false, true],
    ['url: string, goal: string', false, false, true],
  ]);
});

test.each([
  [undefined, 'allowHosts is required'],
  [{}, 'allowHosts is required'],
  [{ allowHosts: [] }, 'allowHosts'],
  [{ allowHosts, alowHttp: true }, 'allowHttp'],
  [{ allowHosts, model: { modelId: 'x' } }, 'model must be'],
  [{ allowHosts, reranker: 'best' }, 'reranker must be a function'],
])('%j is refused', (options, message) => {
  expect(() => createBrowserTools(options as never)).toThrow(message);
});

test('input that is no object, and a call after close, are failures and not exceptions', async () => {
  const { tools, close } = createBrowserTools({ allowHosts });
  expect(await tools[0]?.handler(null)).toMatchObject({
    error: 'invalid_input',
    message: expect.stringContaining('url, goal'),
  });
  await close();
  expect(await tools[0]?.handler({ url: 'example.com', goal: 'anything' })).toMatchObject({
    error: 'aborted',
  });
});
