import { randomUUID } from 'node:crypto';
import type { Server, ServerContext } from '@modelcontextprotocol/server';
import type { Elicit } from '../approval/question.ts';

/**
 * The open elicitations of one client of a 2025 revision. Its answer comes in a request of its own, which the
 * server that asked never sees, and may come after the call has ended.
 */
export class Elicitations {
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
