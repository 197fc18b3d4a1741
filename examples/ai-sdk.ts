// The AI SDK can stand on either side: as the agent that calls the tools, or as the model that steers them.
import { type BrowserTools, createBrowserTools } from '@tabwarden/sdk-tool';
import { generateText, jsonSchema, type LanguageModel, stepCountIs, type ToolSet, tool } from 'ai';

function asToolSet({ tools }: BrowserTools): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema, handler }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema(inputSchema),
        execute: (input, { abortSignal }) => handler(input, { signal: abortSignal }),
      }),
    ]),
  );
}

export async function ask(model: LanguageModel, allowHosts: string[], prompt: string): Promise<string> {
  const browser = createBrowserTools({ allowHosts });
  try {
    const tools = asToolSet(browser);
    const options = { model, prompt, tools, activeTools: ['browse_for'], stopWhen: stepCountIs(5) };
    return (await generateText(options)).text;
  } finally {
    await browser.close();
  }
}

/** `model` steers `browse_for`, and `act_for` is offered too. */
export function steeredBy(model: Exclude<LanguageModel, string>, allowHosts: string[]): BrowserTools {
  return createBrowserTools({ allowHosts, model, allowWrites: true });
}
