import { StdioServerTransport, serveStdio as serve } from '@modelcontextprotocol/server/stdio';
import type { Engine } from '@tabwarden/core';
import { createSessionRegistry } from '@tabwarden/core/internal';
import { logCalls, type ServeOptions, serverFactory } from './server.ts';

export interface StdioServer {
  /** Settles when the client has closed stdin, or after `close`. */
  closed: Promise<void>;
  /** Cancels running calls and ends the client's session. The engine stays open. */
  close(): Promise<void>;
}

class ObservedTransport extends StdioServerTransport {
  #done?: () => void;
  readonly closed = new Promise<void>((resolve) => {
    this.#done = resolve;
  });

  override async close(): Promise<void> {
    await super.close();
    this.#done?.();
  }
}

/**
 * Serves one client on this process's stdin and stdout.
 *
 * @example
 * const engine = createEngine(resolveSettings({ allowHosts: ['docs.example.com'] }));
 * await serveStdio(engine, { goalTools: createGoalTools(engine) }).closed;
 * await engine.close();
 */
export function serveStdio(engine: Engine, options: ServeOptions = {}): StdioServer {
  const caller = createSessionRegistry(engine).connect({ owner: true });
  const create = serverFactory(engine, options);
  const transport = new ObservedTransport();
  const connection = serve(() => create(caller), {
    transport,
    onerror: (error) => options.log?.('protocol_error', { message: error.message.slice(0, 200) }),
  });
  const stopLogging = logCalls(engine, options);
  const closed = transport.closed.then(() => caller.close()).finally(stopLogging);
  return { closed, close: () => connection.close().then(() => closed) };
}
