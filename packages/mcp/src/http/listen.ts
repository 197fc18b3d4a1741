import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { createMcpHandler, isLegacyRequest } from '@modelcontextprotocol/server';
import type { Engine } from '@tabwarden/core';
import { closeToPages, createSessionRegistry, refusal, within } from '@tabwarden/core/internal';
import { logCalls, type ServeOptions, serverFactory } from '../server.ts';
import { bodyOf, createGate, type Rejection } from './gate.ts';
import { type Message, sessionRoute } from './sessions.ts';

/** deploy/haproxy.cfg buffers this much, to find the handle in a body. */
const MOST_BODY_BYTES = 1024 * 1024;
/** Under the 30 s after which Kubernetes kills a pod. */
const DRAIN_MS = 25_000;
/** How long a health check waits for a browser that is starting. */
const STARTING_MS = 10_000;

export interface HttpOptions extends ServeOptions {
  /** The bearer token that clients must send. Required off loopback. */
  token?: string;
}

export interface HttpServer {
  /** Where clients connect, ending in `/mcp`. */
  url: string;
  /** Refuses new calls, gives running ones 25 s, then stops. The engine stays open. */
  close(): Promise<void>;
}

const DRAINING: Rejection = {
  status: 503,
  message: 'This server is shutting down. Try again.',
  headers: { 'retry-after': '1' },
};

function send(response: ServerResponse, status: number, body: string, headers?: object): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body);
}

/**
 * Serves Streamable HTTP on the engine's `host` and `port`, to clients of the 2025 revisions and of 2026-07-28.
 *
 * @example
 * const engine = createEngine(resolveSettings({ port: 8931 }));
 * const server = await serveHttp(engine, { token: process.env.TABWARDEN_TOKEN });
 */
export async function serveHttp(engine: Engine, options: HttpOptions = {}): Promise<HttpServer> {
  const { host, port } = engine.settings;
  // The engine keeps sessions' files apart only when it has a port.
  if (port === undefined) throw refusal('serveHttp needs the setting port.');
  const check = createGate(engine.settings, options.token);
  // Loaded here so that a stdio server starts without it.
  const { toNodeHandler } = await import('@modelcontextprotocol/node');

  const registry = createSessionRegistry(engine);
  const create = serverFactory(engine, options);
  const onerror = (error: Error): void =>
    options.log?.('protocol_error', { message: error.message.slice(0, 200) });
  const modern = createMcpHandler(() => create(registry, true), {
    legacy: 'reject',
    // These clients cancel by hanging up, which HAProxy passes on only when it has something to write.
    responseMode: 'sse',
    keepAliveMs: 1000,
    onerror,
  });
  const legacy = sessionRoute(registry, create);
  const calls = new Set<Promise<unknown>>();
  let draining: Promise<void> | undefined;

  async function serveMcp(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    async function fetch(request: Request): Promise<Response> {
      // What is not JSON goes on unparsed, for the SDK to refuse.
      const message: Message | undefined =
        (await request
          .clone()
          .json()
          .catch(() => undefined)) ?? undefined;
      if (message?.method === 'tools/call' || message?.method === 'initialize') {
        if (draining) return new Response(bodyOf(DRAINING), DRAINING);
        const answered = served.finally(() => calls.delete(answered));
        calls.add(answered);
      }
      if (!(await isLegacyRequest(request, message))) return modern.fetch(request, { parsedBody: message });
      const answer = await legacy(request, message);
      // From the head of the answer, a balancer learns where to send this call's cancellation.
      setImmediate(() => response.headersSent && !response.writableEnded && response.flushHeaders());
      return answer;
    }
    const served = toNodeHandler({ fetch }, { maxRequestBodySize: MOST_BODY_BYTES, onerror })(
      incoming,
      response,
    );
    await served;
  }

  /** It needs no token, so the cause of a failure goes only to the log. */
  async function serveHealth(response: ServerResponse): Promise<void> {
    const readiness = (): Promise<string> =>
      engine.ready().then(
        () => 'ok',
        () => 'no_browser',
      );
    const status = draining ? 'draining' : await within(readiness(), STARTING_MS, 'starting');
    send(response, status === 'ok' ? 200 : 503, JSON.stringify({ status, sessions: registry.count() }));
  }

  const server = createServer((request, response) => {
    const path = request.url?.replace(/\/?(\?.*)?$/, '');
    if (path === '/healthz') return serveHealth(response);
    const rejection =
      path === '/mcp' ? check(request.headers) : { status: 404, message: 'MCP is served at /mcp.' };
    if (!rejection) return serveMcp(request, response).catch(onerror);
    const { status, message, headers } = rejection;
    options.log?.('request_rejected', { status, message, from: request.socket.remoteAddress });
    send(response, status, bodyOf(rejection), headers);
  });
  // Longer than a balancer or client keeps an idle connection, so that they never reuse one as it closes.
  server.keepAliveTimeout = 75_000;
  await once(server.listen(port, host), 'listening').catch((error: Error) => {
    throw refusal(`${error.message}. Choose another --port or --host.`);
  });

  const reopen = closeToPages((server.address() as AddressInfo).port);
  server.once('close', reopen);

  const stopLogging = logCalls(engine, options);

  async function drain(): Promise<void> {
    options.log?.('draining', { calls: calls.size });
    await within(Promise.allSettled(calls), DRAIN_MS, undefined);
    await modern.close();
    server.close();
    server.closeAllConnections();
    stopLogging();
  }

  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/mcp`,
    close: () => (draining ??= drain()),
  };
}
