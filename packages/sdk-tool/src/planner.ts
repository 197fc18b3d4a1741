import type { Planner, Settings } from '@tabwarden/core';
import type { LanguageModel, ModelMessage } from 'ai';

/** An AI SDK language model. It is described here so that the types work without `ai` installed. */
export interface Model {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
}

const MAX_OUTPUT_TOKENS = 4096;

function messagesOf({ task, history }: Parameters<Planner>[0]): ModelMessage[] {
  const turns = history.flatMap(({ name: toolName, input, result }, index): ModelMessage[] => {
    // Some providers take only ids of nine letters and digits.
    const call = { toolCallId: `call${String(index).padStart(5, '0')}`, toolName };
    return [
      { role: 'assistant', content: [{ type: 'tool-call', ...call, input }] },
      { role: 'tool', content: [{ type: 'tool-result', ...call, output: { type: 'text', value: result } }] },
    ];
  });
  return [{ role: 'user', content: task }, ...turns];
}

/** The AI SDK retries twice after a 429, a 5xx or a broken connection, and honours Retry-After. */
export function plannerFromModel(modelOf: () => Promise<Model> | Model): Planner {
  return async (request) => {
    const [{ generateText, jsonSchema }, model] = await Promise.all([import('ai'), modelOf()]);
    const tools = request.tools.map(({ name, description, inputSchema }) => [
      name,
      { description, inputSchema: jsonSchema(inputSchema) },
    ]);
    const { toolCalls, usage } = await generateText({
      model: model as LanguageModel,
      system: request.system,
      messages: messagesOf(request),
      tools: Object.fromEntries(tools),
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      abortSignal: request.signal,
    });
    return {
      calls: toolCalls.map(({ toolName, input }) => ({ name: toolName, input })),
      tokens: usage.totalTokens,
    };
  };
}

/**
 * The planner that `model` and `modelUrl` name, if they do. Its key is `TABWARDEN_MODEL_API_KEY`.
 * Nothing is loaded before the first goal.
 *
 * @example
 * const tools = createGoalTools(engine, { planner: plannerFromSettings(engine.settings) });
 */
export function plannerFromSettings({ model, modelUrl }: Settings): Planner | undefined {
  if (!model || !modelUrl) return undefined;
  const apiKey = process.env.TABWARDEN_MODEL_API_KEY?.trim();
  const plan = plannerFromModel(async () => {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    return createOpenAICompatible({ name: 'tabwarden', baseURL: modelUrl, apiKey }).chatModel(model);
  });
  return (request) =>
    plan(request).catch((error: Error) => {
      // A server that refuses a key may repeat it.
      throw new Error(apiKey ? error.message.replaceAll(apiKey, '[redacted:key]') : error.message);
    });
}
