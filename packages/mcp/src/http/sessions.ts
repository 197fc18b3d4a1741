import { randomUUID } from 'node:crypto';
import { legacyStatelessFallback, type Server, type ServerContext } from '@modelcontextprotocol/server';
import type { Caller, SessionRegistry } from '@tabwarden/core/internal';
import { type Elicit, offersForms } from '../approval/question.ts';
import type { ServerFactory } from '../server.ts';
import { bodyOf } from './gate.ts';

/** Many clients never say goodbye. One that is remembered costs a few hundred bytes. */
const MOST_CLIENTS = 10_000;
const SESSION_HEADER = 'mcp-session-id';

/** The parts of an unchecked JSON-RPC message that routing looks at. */
export interface Message {
  id?: unknown;
  method?: unknown;
  params?: { capabilities?: unknown; requestId?: unknown; name?: unknown; arguments?: { session?: unknown } };
}

/**
 * The open elicitations of one client of a 2025 revision. Its answer comes in a request of its own, which the
 * server that asked never sees, and may come after the call has ended.
 */
class Elicitations {
  private readonly open = new Map<unknown, (answer: { result?: unknown; error?: unknown }) => void>();

  /** Asks on the stream of the call that `context` belongs to. */
  during(server: Server, { mcpReq }: ServerContext): Elicit {
    return (params, signal) =>
      new Promise((resolve, reject) => {
        const id = randomUUID();
        this.open.set(id, ({ result, error }) => (error ? reject(error) : resolve(result)));
        signal.addEventListener('abort', () => this.open.delete(id));
        const request = { jsonrpc: '2.0', id, method: 'elicitation/create', params } as const;
        if (server.transport) server.transport.send(request, { relatedRequestId: mcpReq.id }).catch(reject);
        else reject(new Error('The call has ended.'));
      });
  }

  /** False if the message answers none of them. */
  takeAnswer(message: { id?: unknown; method?: unknown; result?: unknown; error?: unknown }): boolean {
    const settle = message.method === undefined && this.open.get(message.id);
    if (settle) settle(message);
    return Boolean(settle);
  }
}

function reject(status: number, message: string, headers?: Record<string, string>): Response {
  return new Response(bodyOf({ status, message }), {
    status,
    headers: { 'content-type': 'application/json', ...headers },
  });
}

/** A balancer sends these to the replica of the handle, which need not be the one that knows the client. */
function followsHandle({ method, params }: Message): boolean {
  const session = method === 'tools/call' && params?.name === 'browser' && params.arguments?.session;
  return method === 'notifications/cancelled' || (typeof session === 'string' && session.includes('.'));
}

/**
 * The route for clients of the 2025 revisions. As for newer clients, each request gets a server of its own;
 * `Mcp-Session-Id` picks the browser session, and brings a cancellation to the request that it means.
 */
export function sessionRoute(
  registry: SessionRegistry,
  create: ServerFactory,
): (request: Request, message?: Message) => Promise<Response> {
  const clients = new Map<string, Caller>();
  /** Of the clients that offer elicitation. */
  const elicitations = new WeakMap<Caller, Elicitations>();
  const running = new Map<string, Server>();

  function remember(id: string, client: Caller): void {
    clients.delete(id);
    clients.set(id, client);
    if (clients.size > MOST_CLIENTS) void forget(clients.keys().next().value as string);
  }

  async function forget(id: string): Promise<void> {
    const client = clients.get(id);
    clients.delete(id);
    await client?.close();
  }

  function serve(request: Request, message?: Message, client?: Caller, key?: string): Promise<Response> {
    const serveOne = legacyStatelessFallback(() => {
      const asked = client && elicitations.get(client);
      const server = create(client ?? registry, !client, asked?.during.bind(asked));
      if (key) {
        running.set(key, server);
        server.onclose = () => running.delete(key);
      }
      return server;
    });
    return serveOne(request, { parsedBody: message });
  }

  return async (request, message) => {
    const id = request.headers.get(SESSION_HEADER);
    if (message?.method === 'initialize') {
      const response = await serve(request, message);
      if (!response.ok) return response;
      const minted = registry.mint();
      const caller = registry.connect();
      if (offersForms(message.params?.capabilities)) elicitations.set(caller, new Elicitations());
      remember(minted, caller);
      response.headers.set(SESSION_HEADER, minted);
      return response;
    }
    if (id === null) return serve(request, message);

    const client = clients.get(id);
    if (!client && !(message && followsHandle(message))) {
      return reject(404, 'Session not found. Initialize again; `session` handles outlive the connection.');
    }
    if (client) remember(id, client);
    if (request.method === 'DELETE') return forget(id).then(() => new Response());
    if (request.method !== 'POST')
      return reject(405, 'This server has no standing stream.', { allow: 'POST, DELETE' });

    if (client && message && elicitations.get(client)?.takeAnswer(message))
      return new Response(null, { status: 202 });
    const keyOf = (requestId: unknown): string => JSON.stringify([id, requestId]);
    if (message?.method === 'notifications/cancelled')
      await running.get(keyOf(message.params?.requestId))?.close();
    return serve(request, message, client, message?.method === 'tools/call' ? keyOf(message.id) : undefined);
  };
}
