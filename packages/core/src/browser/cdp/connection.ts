import { EventEmitter } from 'node:events';
import type { ConnectOverCDPTransport } from 'playwright-core';

/** The DevTools protocol as JSON texts, over a pipe or a socket. Emits `message` and, once, `close`. */
export interface CdpTransport {
  events: EventEmitter<{ message: [string]; close: [reason: Error] }>;
  send(text: string): void;
  /** Never fails. */
  close(): Promise<void>;
}

interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: object;
  result?: object;
  error?: { message: string };
}

/** Returning false keeps the message from its addressee. */
type Watcher<Params> = (params: Params, sessionId: string | undefined) => unknown;

type StandIn<Params> = (params: Params, sessionId: string | undefined) => Promise<object>;

/**
 * Sits between Playwright and the browser, so that the guard can speak to the browser itself and
 * sees every target and frame before Playwright does.
 */
export class CdpConnection {
  readonly transport: ConnectOverCDPTransport;
  /** Resolves with the reason when the browser is gone. */
  readonly closed: Promise<Error>;
  #reason: Error | undefined;
  // Playwright counts up from 1.
  #nextId = -10_000;
  readonly #wire: CdpTransport;
  readonly #calls = new Map<number, (reply: Message | Error) => void>();
  readonly #watchers = new Map<string, Watcher<never>[]>();
  readonly #standIns = new Map<string, StandIn<never>>();

  constructor(wire: CdpTransport) {
    this.#wire = wire;
    this.transport = { send: (message) => this.#fromPlaywright(message), close: () => void wire.close() };
    // Playwright relies on the promises of one message settling before the next message arrives.
    wire.events.on('message', (text) => setImmediate(() => this.#fromBrowser(JSON.parse(text))));
    this.closed = EventEmitter.once(wire.events, 'close').then(([reason]) => {
      this.#reason = reason;
      for (const settle of this.#calls.values()) settle(reason);
      this.transport.onclose?.(reason.message);
      return reason;
    });
  }

  get open(): boolean {
    return this.#reason === undefined;
  }

  call<Reply extends object>(method: string, params: object = {}, sessionId?: string): Promise<Reply> {
    if (this.#reason) return Promise.reject(this.#reason);
    const id = this.#nextId--;
    this.#wire.send(JSON.stringify({ id, method, params, sessionId }));
    return new Promise((resolve, reject) => {
      this.#calls.set(id, (reply) => {
        this.#calls.delete(id);
        if (reply instanceof Error) reject(reply);
        else if (reply.error) reject(new Error(`${method}: ${reply.error.message}`));
        else resolve(reply.result as Reply);
      });
    });
  }

  /** For commands whose subject may be gone by the time they arrive. */
  tell(method: string, params: object = {}, sessionId?: string): void {
    this.#wire.send(JSON.stringify({ id: this.#nextId--, method, params, sessionId }));
  }

  /** Watches an event of the browser, or a command of Playwright's. */
  watch<Params>(method: string, watcher: Watcher<Params>): void {
    this.#watchers.set(method, [...(this.#watchers.get(method) ?? []), watcher]);
  }

  /** Answers a command of Playwright's in place of the browser. */
  standIn<Params>(method: string, answer: StandIn<Params>): void {
    this.#standIns.set(method, answer);
  }

  close(): Promise<void> {
    return this.#wire.close();
  }

  #fromBrowser(message: Message): void {
    if (this.#reason) return;
    if (message.id !== undefined && message.id < 0) this.#calls.get(message.id)?.(message);
    else if (this.#passes(message)) this.transport.onmessage?.(message);
  }

  #fromPlaywright(message: Message): void {
    const { id, sessionId, method = '', params } = message;
    if (this.#reason) throw this.#reason;
    const answer = this.#standIns.get(method)?.(params as never, sessionId);
    if (answer) {
      answer.then(
        (result) => this.transport.onmessage?.({ id, sessionId, result }),
        (error: Error) => this.transport.onmessage?.({ id, sessionId, error: { message: error.message } }),
      );
    } else if (this.#passes(message)) this.#wire.send(JSON.stringify(message));
  }

  #passes({ method = '', params, sessionId }: Message): boolean {
    return (
      this.#watchers.get(method)?.every((watcher) => watcher(params as never, sessionId) !== false) ?? true
    );
  }
}
