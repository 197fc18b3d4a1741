// An agent of the OpenAI Agents SDK.
//   npm install @openai/agents openai zod
//   MODEL=… MODEL_URL=… MODEL_KEY=… node openai-agents.mjs https://example.com "What is this domain for?"
import { Agent, OpenAIChatCompletionsModel, run, setTracingDisabled, tool } from '@openai/agents';
import { createBrowserTools, resultContent } from '@tabwarden/sdk-tool';
import OpenAI from 'openai';

const [url, task] = process.argv.slice(2);
const { MODEL, MODEL_URL, MODEL_KEY } = process.env;
const model = new OpenAIChatCompletionsModel(new OpenAI({ baseURL: MODEL_URL, apiKey: MODEL_KEY }), MODEL);
// Traces would send the pages' text to OpenAI.
setTracingDisabled(true);

const { tools, close } = createBrowserTools({
  allowHosts: [new URL(url).origin],
  tools: ['browser', 'browse_for'],
});
const agentTools = tools.map(({ name, description, inputSchema, handler }) =>
  tool({
    name,
    description,
    parameters: inputSchema,
    // A strict schema may have no optional fields.
    strict: false,
    execute: async (input, _, details) =>
      resultContent(await handler(input, { signal: details?.signal })).text,
  }),
);
try {
  const agent = new Agent({ name: 'Browser', model, tools: agentTools });
  console.log((await run(agent, `${task} Start at ${url}`, { maxTurns: 20 })).finalOutput);
} finally {
  await close();
}
