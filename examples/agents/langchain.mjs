// An agent of LangChain.js.
//   npm install langchain @langchain/core @langchain/openai
//   MODEL=… MODEL_URL=… MODEL_KEY=… node langchain.mjs https://example.com "What is this domain for?"
import { ChatOpenAI } from '@langchain/openai';
import { createBrowserTools, resultContent } from '@tabwarden/sdk-tool';
import { createAgent, tool } from 'langchain';

const [url, task] = process.argv.slice(2);
const { MODEL, MODEL_URL, MODEL_KEY } = process.env;
const model = new ChatOpenAI({ model: MODEL, apiKey: MODEL_KEY, configuration: { baseURL: MODEL_URL } });

const { tools, close } = createBrowserTools({
  allowHosts: [new URL(url).origin],
  tools: ['browser', 'browse_for'],
});
const agentTools = tools.map(({ name, description, inputSchema: schema, handler }) =>
  tool(async (input, { signal }) => resultContent(await handler(input, { signal })).text, {
    name,
    description,
    schema,
  }),
);
try {
  const agent = createAgent({ model, tools: agentTools });
  const { messages } = await agent.invoke({
    messages: [{ role: 'user', content: `${task} Start at ${url}` }],
  });
  console.log(messages.at(-1).text);
} finally {
  await close();
}
