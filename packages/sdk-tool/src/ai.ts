import { type GoalTool, type Result, resultContent } from '@tabwarden/core';
import { jsonSchema, type Tool } from 'ai';

function toAiSdkTool({ description, inputSchema, handler }: GoalTool): Tool<unknown, Result> {
  return {
    description,
    inputSchema: jsonSchema(inputSchema),
    execute: (input, { abortSignal }) => handler(input, { signal: abortSignal }),
    toModelOutput({ output }) {
      const { text, pictures } = resultContent(output);
      if (pictures.length === 0) return { type: 'text', value: text };
      // Version 7 prefers `file`, which version 6 does not know.
      const images = pictures.map(({ data, mimeType }) => ({
        type: 'image-data' as const,
        data,
        mediaType: mimeType,
      }));
      return { type: 'content', value: [{ type: 'text', text }, ...images] };
    },
  };
}

/**
 * The tools as an AI SDK tool set. The model gets each result as text, and its pictures as pictures.
 *
 * @example
 * const { tools, close } = createBrowserTools({ allowHosts: ['example.com'], tools: ['browser'] });
 * await generateText({ model, prompt, tools: toAiSdkTools(tools), stopWhen: stepCountIs(20) });
 */
export function toAiSdkTools(tools: readonly GoalTool[]): Record<string, Tool<unknown, Result>> {
  return Object.fromEntries(tools.map((tool) => [tool.name, toAiSdkTool(tool)]));
}
