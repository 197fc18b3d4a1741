import { type Site, startSite } from './site.ts';

interface ChatRequest {
  model: string;
  messages: { role: string; content: string | null; [field: string]: unknown }[];
  tools: { function: { name: string; description: string; parameters: object } }[];
}

/** What the model does in one turn: a tool call, plain text, a whole message, an HTTP error, or nothing at all. */
type Move =
  | { tool: string; input: object | string; tokens?: number }
  | { text: string }
  | { message: object; finish: string }
  | { status: number; message?: string }
  | 'stall';

interface ScriptedModel {
  /** The base URL of its OpenAI-compatible API. */
  url: string;
  requests: ChatRequest[];
  keys: (string | undefined)[];
  /** Sets the moves of the coming turns. The last one repeats. A function is given the last message, and the whole request. */
  play(...moves: (Move | ((seen: string, request: ChatRequest) => Move))[]): void;
  close: Site['close'];
}

export const browser = (action: string, input: object = {}): Move => ({
  tool: 'browser',
  input: { action, ...input },
});
export const finish = (status: string, ...quotes: string[]): Move => ({
  tool: 'finish',
  input: { status, quotes },
});

function completionOf(
  move: Extract<Move, { tool: string } | { text: string } | { finish: string }>,
  turn: number,
): object {
  const usage = { prompt_tokens: ('tokens' in move && move.tokens) || 100, completion_tokens: 10 };
  if ('finish' in move)
    return { choices: [{ index: 0, message: move.message, finish_reason: move.finish }], usage };
  if ('text' in move)
    return {
      choices: [{ index: 0, message: { role: 'assistant', content: move.text }, finish_reason: 'stop' }],
      usage,
    };
  const input = typeof move.input === 'string' ? move.input : JSON.stringify(move.input);
  const calls = [{ id: `call_${turn}`, type: 'function', function: { name: move.tool, arguments: input } }];
  return {
    choices: [{ index: 0, message: { role: 'assistant', tool_calls: calls }, finish_reason: 'tool_calls' }],
    usage,
  };
}

/** An OpenAI-compatible server on loopback that plays a script. */
export async function startModel(): Promise<ScriptedModel> {
  let moves: Parameters<ScriptedModel['play']> = [];
  const requests: ChatRequest[] = [];
  const keys: ScriptedModel['keys'] = [];
  const site = await startSite({
    '/v1/chat/completions'({ headers }, response, body) {
      const request: ChatRequest = JSON.parse(body);
      requests.push(request);
      keys.push(headers.authorization);
      const next = (moves.length > 1 ? moves.shift() : moves[0]) ?? 'stall';
      const move = typeof next === 'function' ? next(request.messages.at(-1)?.content ?? '', request) : next;
      if (move === 'stall') return;
      const failed = 'status' in move;
      response.writeHead(failed ? move.status : 200, {
        'content-type': 'application/json',
        'retry-after-ms': '1',
      });
      response.end(
        JSON.stringify(
          failed
            ? { error: { message: move.message ?? `Error ${move.status}` } }
            : { id: `reply_${requests.length}`, ...completionOf(move, requests.length) },
        ),
      );
    },
  });
  return {
    url: `${site.origin}/v1`,
    requests,
    keys,
    play(...script) {
      moves = script;
      requests.length = 0;
    },
    close: site.close,
  };
}
