// screenshot_page returns a data URL of at most 900,000 bytes, for the agent's image model to read.
import type { BrowserTools } from '@tabwarden/sdk-tool';
import type { Agent, CreateAgent } from './coresource.ts';

export function agentThatSees(createAgent: CreateAgent, { tools }: BrowserTools, imageModel: string): Agent {
  return createAgent({
    type: 'agent',
    systemPrompt: 'Read with browse_for. For a chart or a layout, use screenshot_page.',
    imageModel,
    tools,
  });
}

/** The same tool without an agent: every part of a long page, top to bottom. */
export async function picturesOf({ tools }: BrowserTools, url: string): Promise<string[]> {
  const screenshot = tools.find(({ name }) => name === 'screenshot_page');
  const pictures: string[] = [];
  for (let part = 1, parts = 1; part <= parts; part++) {
    const result = await screenshot?.handler({ url, part });
    if (!result?.ok) throw new Error(result?.message);
    pictures.push(String(result.image));
    parts = Number(result.parts);
  }
  return pictures;
}
