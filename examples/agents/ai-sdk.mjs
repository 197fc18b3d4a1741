// An agent of the AI SDK, version 6 or 7.
//   npm install ai @ai-sdk/openai-compatible
//   MODEL=… MODEL_URL=… MODEL_KEY=… node ai-sdk.mjs https://example.com "What is this domain for?"
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createBrowserTools } from '@tabwarden/sdk-tool';
import { toAiSdkTools } from '@tabwarden/sdk-tool/ai';
import { generateText, stepCountIs } from 'ai';

const [url, task] = process.argv.slice(2);
const { MODEL, MODEL_URL, MODEL_KEY } = process.env;
const model = createOpenAICompatible({ name: 'mine', baseURL: MODEL_URL, apiKey: MODEL_KEY }).chatModel(
  MODEL,
);

const { tools, close } = createBrowserTools({
  allowHosts: [new URL(url).origin],
  tools: ['browser', 'browse_for'],
});
try {
  const prompt = `${task} Start at ${url}`;
  const { text } = await generateText({
    model,
    prompt,
    tools: toAiSdkTools(tools),
    stopWhen: stepCountIs(20),
  });
  console.log(text);
} finally {
  await close();
}
