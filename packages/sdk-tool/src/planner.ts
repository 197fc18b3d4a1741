import type { MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { Planner, Settings } from '@tabwarden/core';
import type { JSONValue, LanguageModel } from 'ai';
import { type Memo, messagesOf, type Turn } from './conversation.ts';

/** An AI SDK language model. It is described here so that the types work without `ai` installed. */
export interface Model {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
}

/**
 * The OpenAI-compatible provider drops the fields of a message that it does not know, such as a thought's signature.
 * This keeps the whole message in the form in which that provider sends further fields back.
 */
const keepMessage: MetadataExtractor = {
  async extractMetadata({ parsedBody }) {
    const [{ message }] = (parsedBody as { choices: [{ message: Record<string, JSONValue> }] }).choices;
    const fields = Object.entries(message).filter(([, value]) => value !== null && !isEmptyList(value));
    return { wholeMessage: Object.fromEntries(fields) };
  },
  createStreamExtractor: () => ({ processChunk() {}, buildMetadata: () => undefined }),
};

/** Some servers send `tool_calls: []`, and refuse to get it back. */
const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

/** A bundler lets an optional peer be missing only where its `import()` is followed by a `catch`. */
function notInstalled({ message }: Error): never {
  throw new Error(`A model needs the AI SDK: npm install ai @ai-sdk/openai-compatible (${message})`);
}

/** Some of OpenAI's models take tools on `/chat/completions` only with this, and say so. Others refuse it. */
const NO_REASONING = { openaiCompatible: { reasoningEffort: 'none' }, openai: { reasoningEffort: 'none' } };
const ASKS_FOR_NO_REASONING = /reasoning_effort\b.*\bnone\b/s;

/** The AI SDK retries twice after a 429, a 5xx or a broken connection, and honours Retry-After. */
export function plannerFromModel(modelOf: () => Promise<Model> | Model): Planner {
  let providerOptions: typeof NO_REASONING | undefined;
  return async (request) => {
    const [{ generateText, jsonSchema }, model] = await Promise.all([
      import('ai').catch(notInstalled),
      modelOf(),
    ]);
    const tools = request.tools.map(({ name, description, inputSchema }) => [
      name,
      { description, inputSchema: jsonSchema(inputSchema) },
    ]);
    // No limit on output is sent: providers disagree on its name, and a reasoning model needs much room.
    const generate = (): ReturnType<typeof generateText> =>
      generateText({
        model: model as LanguageModel,
        system: request.system,
        messages: messagesOf(request.task, request.history),
        tools: Object.fromEntries(tools),
        providerOptions,
        abortSignal: request.signal,
      });
    const { toolCalls, usage, finishReason, response, providerMetadata } = await generate().catch((error) => {
      if (!ASKS_FOR_NO_REASONING.test(error.message)) throw error;
      providerOptions = NO_REASONING;
      return generate();
    });
    const reply = response.messages.find((message) => message.role === 'assistant');
    // A call that is no JSON goes back as the AI SDK mends it, since servers refuse to read it again.
    const whole = toolCalls.some((call) => typeof call.input === 'string')
      ? undefined
      : providerMetadata?.wholeMessage;
    const turn: Turn = {
      message: reply && whole ? { ...reply, providerOptions: { openaiCompatible: whole } } : reply,
      calls: toolCalls.map(({ toolCallId, toolName }) => ({ toolCallId, toolName })),
    };
    const calls = toolCalls.map(({ toolName: name, input }, index) => ({
      ...{ name, input },
      memo: { turn, index } satisfies Memo,
    }));
    return {
      calls: calls.length > 0 ? calls : [{ name: '', input: {}, memo: { turn } satisfies Memo }],
      tokens: usage.totalTokens,
      cutOff: finishReason === 'length',
    };
  };
}

/**
 * The planner that `model` and `modelUrl` name, if they do. Its key is `TABWARDEN_MODEL_API_KEY`.
 * Nothing is loaded before the first goal.
 */
export function plannerFromSettings({ model, modelUrl }: Settings): Planner | undefined {
  if (!model || !modelUrl) return undefined;
  const apiKey = process.env.TABWARDEN_MODEL_API_KEY?.trim();
  const plan = plannerFromModel(async () => {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible').catch(notInstalled);
    const options = { name: 'tabwarden', baseURL: modelUrl, apiKey, metadataExtractor: keepMessage };
    return createOpenAICompatible(options).chatModel(model);
  });
  return (request) =>
    plan(request).catch((error: Error) => {
      // A server that refuses a key may repeat it.
      throw new Error(apiKey ? error.message.replaceAll(apiKey, '[redacted:key]') : error.message);
    });
}
