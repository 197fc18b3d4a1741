import { legacyStatelessFallback, type Server } from '@modelcontextprotocol/server';
import type { Caller, SessionRegistry } from '@tabwarden/core';
import { offersForms } from '../approval/question.ts';
import type { ServerFactory } from '../server.ts';
import { Elicitations } from './elicitations.ts';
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
  handles: SessionRegistry,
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
      const server = create(client ?? handles, !client, asked?.during.bind(asked));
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
      const minted = handles.mint();
      const caller = handles.connect();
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
