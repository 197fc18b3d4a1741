import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  isInputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import {
  browserTool,
  type Engine,
  type GoalStep,
  type GoalTool,
  type Result,
  resultContent,
} from '@tabwarden/core';
import type { Caller } from '@tabwarden/core/internal';
import manifest from '../package.json' with { type: 'json' };
import { approves, type Elicit, offersForms, questionOf } from './approval/question.ts';
import { Questions, type ToolCall } from './approval/questions.ts';
import { Progress } from './progress.ts';

export interface ServeOptions {
  /** Offered beside `browser`, as far as the `tools` setting names them. */
  goalTools?: GoalTool[];
  log?(event: string, fields: object): void;
}

/** The client's clock started before the call arrived, and runs until the result has. */
const TRANSIT_MS = 3000;

const deadlineOf = (timeoutMs: number): number =>
  Date.now() + timeoutMs - Math.min(TRANSIT_MS, timeoutMs / 4);

const KEEP_THE_HANDLE =
  'Pass the `session` of your first result in every later call, or you get a blank browser.';

/** Gives the way to ask the client during this call. */
type Stream = (server: Server, context: ServerContext) => Elicit;

/**
 * A server for one connection or one request. `anonymous`: only a handle tells this client from others.
 * `stream` is for a client that offers elicitation to a server that did not see it initialize.
 */
export type ServerFactory = (
  caller: Pick<Caller, 'call' | 'binding'>,
  anonymous?: boolean,
  stream?: Stream,
) => Server;

/** One text block, then the pictures. */
function toContent(result: Result): CallToolResult {
  const { text, pictures } = resultContent(result);
  return {
    content: [{ type: 'text', text }, ...pictures.map((picture) => ({ type: 'image' as const, ...picture }))],
    ...(result.ok ? {} : { isError: true }),
  };
}

/** A goal's own account of a step may quote a page, so its progress names only where the caller had it start. */
function titleOf(goal: string, { url }: Record<string, unknown>, redact: Engine['redact']): string {
  const start = URL.parse(redact(String(url)));
  return start?.host ? `${goal} at ${start.origin}${start.pathname}`.slice(0, 200) : goal;
}

export function serverFactory({ settings, redact }: Engine, { goalTools = [] }: ServeOptions): ServerFactory {
  const names = ['browser', ...goalTools.map((tool) => tool.name)].filter((name) =>
    settings.tools.includes(name),
  );
  // Making the schema would hold up the start, so it waits until a client asks for it.
  let offered: Pick<GoalTool, 'name' | 'description' | 'inputSchema' | 'annotations'>[] | undefined;

  function list(anonymous: boolean): Tool[] {
    offered ??= [browserTool(settings), ...goalTools].filter((tool) => names.includes(tool.name));
    return offered.map(({ name, description, inputSchema, annotations }) => ({
      name,
      description: anonymous && name === 'browser' ? `${KEEP_THE_HANDLE}\n${description}` : description,
      inputSchema: inputSchema as Tool['inputSchema'],
      annotations,
    }));
  }

  const questions = new Questions();

  /** Runs the call so that held requests are put to its client, in the way that this client allows. */
  function run(
    call: ToolCall,
    server: Server,
    context: ServerContext,
    stream?: Stream,
  ): Promise<Result | InputRequiredResult> {
    const { signal, envelope } = context.mcpReq;
    const stated = envelope && Reflect.get(envelope, CLIENT_CAPABILITIES_META_KEY);
    if (stated) return offersForms(stated) ? questions.inRounds(call, context) : call.start({ signal });
    if (stream) return questions.onStream(call, signal, stream(server, context));
    if (!offersForms(server.getClientCapabilities())) return call.start({ signal });
    // The request's own expiry cancels the question, so this limit only has to be longer.
    const timeout = 2000 * settings.approvalTimeout;
    return call.start({
      signal,
      onApproval: (request, { signal: over }) =>
        server
          .request({ method: 'elicitation/create', params: questionOf(request) }, { signal: over, timeout })
          .then(approves),
    });
  }

  return (caller, anonymous = false, stream = undefined) => {
    // McpServer would check the arguments first, and refuse in its own words what the pipeline mends.
    const server = new Server(
      { name: 'tabwarden', version: manifest.version },
      { capabilities: { tools: {} } },
    );
    server.setRequestHandler('tools/list', () => ({ tools: list(anonymous) }));
    server.setRequestHandler('tools/call', async ({ params: { name, arguments: input = {} } }, context) => {
      if (!names.includes(name)) {
        const message = `Unknown tool. This server offers ${names.join(', ')} (see --tools).`;
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
      }
      const deadlineAt = deadlineOf(settings.clientTimeout * 1000);
      const goal = goalTools.find((tool) => tool.name === name);
      const title = goal ? titleOf(name, input, redact) : 'Waiting for its turn';
      const progress = new Progress(context.mcpReq, title);
      const onProgress = (message: string): void => {
        progress.message = message;
      };
      const onStep = ({ step }: GoalStep): void => {
        progress.message = `Step ${step} of ${title}`;
        progress.send();
      };
      const start: ToolCall['start'] = (options) =>
        goal
          ? goal.handler(input, { ...options, deadlineAt, binding: caller.binding, onStep })
          : caller.call(input, { ...options, deadlineAt, onProgress });
      const call = { caller, input, isGoal: goal !== undefined, start };
      const result = await run(call, server, context, stream).finally(() => progress.stop());
      if (isInputRequiredResult(result)) return result;
      if (anonymous && result.error === 'unknown_ref' && !result.session) {
        result.message = 'This call has no `session`, so it ran in a blank browser. Pass your handle.';
      }
      return toContent(result);
    });
    return server;
  };
}

/** Logs one line for each call, but not for those that a goal makes itself. Returns the function that stops that. */
export function logCalls(engine: Engine, { log }: ServeOptions): () => void {
  if (!log) return () => {};
  return engine.observe((event) => {
    if (event.type !== 'result' || event.call.parent !== undefined) return;
    const { call, result, ms } = event;
    const outcome = result.ok ? { ok: true } : { ok: false, error: result.error, message: result.message };
    log('call', { tool: call.tool, action: call.action, ms, ...outcome });
  });
}
