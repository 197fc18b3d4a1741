import {
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import {
  browserTool,
  type Caller,
  type Engine,
  type GoalStep,
  type GoalTool,
  type Result,
} from '@tabwarden/core';
import manifest from '../package.json' with { type: 'json' };
import { toContent } from './content.ts';

export interface ServeOptions {
  /** Offered beside `browser`, as far as the `tools` setting names them. */
  goalTools?: GoalTool[];
  log?(event: string, fields: object): void;
}

/** The client's clock started before the call arrived, and runs until the result has. */
const TRANSIT_MS = 3000;

const KEEP_THE_HANDLE =
  'Pass the `session` of your first result in every later call, or you get a blank browser.';

/** A server for one connection or one request. `anonymous`: only a handle tells this client from others. */
export type ServerFactory = (caller: Pick<Caller, 'call'>, anonymous?: boolean) => Server;

function progressOf({ mcpReq }: ServerContext): ((step: GoalStep) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return ({ message }) => {
    const params = { progressToken, progress: ++progress, message };
    // A client that has gone cancels the goal by itself.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}

export function serverFactory({ settings }: Engine, { goalTools = [] }: ServeOptions): ServerFactory {
  const offered = [browserTool(settings), ...goalTools].filter((tool) => settings.tools.includes(tool.name));
  const names = offered.map((tool) => tool.name);

  function list(anonymous: boolean): Tool[] {
    return offered.map(({ name, description, inputSchema, annotations }) => ({
      name,
      description: anonymous && name === 'browser' ? `${description} ${KEEP_THE_HANDLE}` : description,
      inputSchema: inputSchema as Tool['inputSchema'],
      annotations,
    }));
  }

  return (caller, anonymous = false) => {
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
      const { signal } = context.mcpReq;
      const deadlineAt = Date.now() + settings.clientTimeout * 1000 - TRANSIT_MS;
      const goal = goalTools.find((tool) => tool.name === name);
      const result: Result = await (goal
        ? goal.handler(input, { signal, deadlineAt, onStep: progressOf(context) })
        : caller.call(input, { signal }));
      if (anonymous && result.error === 'unknown_ref' && !result.session) {
        result.message = 'This call has no `session`, so it ran in a blank browser. Pass your handle.';
      }
      return toContent(result);
    });
    return server;
  };
}
