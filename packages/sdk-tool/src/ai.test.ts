import { generateText, stepCountIs } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { expect, onTestFinished, test } from 'vitest';
import { startSite } from '#testing/site.ts';
import { toAiSdkTools } from './ai.ts';
import { createBrowserTools } from './index.ts';

const usage = { inputTokens: {}, outputTokens: {} };

test('a model drives the browser, and gets text as text and pictures as pictures', async () => {
  const site = await startSite({ '/': '<button onclick="this.after(`Booked`)">Book</button>' });
  const { tools, close } = createBrowserTools({
    allowHosts: [site.origin],
    tools: ['browser', 'screenshot_page'],
  });
  onTestFinished(() => Promise.all([close(), site.close()]));
  const calls = [
    ['browser', { action: 'navigate', url: site.origin }],
    ['browser', { action: 'click', target: 'Book' }],
    ['browser', { action: 'screenshot' }],
    ['screenshot_page', { url: site.origin }],
  ];
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const [toolName, input] = calls.shift() ?? [];
      const call = {
        type: 'tool-call',
        toolCallId: `call${calls.length}`,
        toolName,
        input: JSON.stringify(input),
      };
      return { content: toolName ? [call] : [], finishReason: { unified: 'stop' }, usage, warnings: [] };
    },
  });
  await generateText({ model, prompt: 'Book', tools: toAiSdkTools(tools), stopWhen: stepCountIs(9) });
  const results = model.doGenerateCalls.at(-1).prompt.filter(({ role }) => role === 'tool');
  const [, clicked, ...pictured] = results.map(({ content }) => content[0].output);
  expect(clicked).toEqual({
    type: 'text',
    value: expect.stringMatching(/^\{"ok":true.*\n<untrusted.*Booked/s),
  });
  expect(pictured.map(({ value }) => value[1].mediaType)).toEqual(['image/png', 'image/jpeg']);
  for (const { value } of pictured) expect(value[0].text.length).toBeLessThan(500);
});
