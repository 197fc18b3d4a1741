import { type EventEmitter, once, setMaxListeners } from 'node:events';
import type { ConnectOverCDPTransport } from 'playwright-core';
import { abortable } from '../../shared/waiting.ts';
import type { HookName } from './hook-names.ts';

/** What a browser is doing, as far as that can be seen without asking it. */
export type Activity = 'working' | 'stopped' | 'unknown';

export interface BrowserProcess {
  id: number;
  /** Such as `browser`, `renderer` or `GPU`. */
  type: string;
}

/** The processes of a browser that we started. */
export interface LocalProcesses {
  /** Which of these, and of those that started them, the system has stopped. Each has a mark that changes when it runs. */
  stoppedAmong(pids: number[]): Map<number, string>;
  kill(pid: number): void;
}

/** The DevTools protocol as JSON texts, over a pipe or a socket. Emits `message` and, once, `close`. */
export interface CdpTransport {
  events: EventEmitter<{ message: [string]; close: [reason: Error] }>;
  send(text: string): void;
  /** Never fails. */
  close(): Promise<void>;
  activity?(): Activity;
  processes?: LocalProcesses;
}

/** The event that announces a session on a tab, frame or worker. */
export interface Attached {
  sessionId: string;
  targetInfo: { targetId: string; type: string; url?: string; openerId?: string; browserContextId?: string };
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
  readonly forPlaywright: ConnectOverCDPTransport;
  /** Resolves with the reason when the browser is gone. */
  readonly closed: Promise<Error>;
  #reason: Error | undefined;
  readonly #life = new AbortController();
  // Playwright counts up from 1.
  #nextId = -10_000;
  readonly #transport: CdpTransport;
  readonly #calls = new Map<number, (reply: Message | Error) => void>();
  readonly #watchers = new Map<string, Watcher<never>[]>();
  readonly #standIns = new Map<string, StandIn<never>>();
  readonly #perSession: Map<string | undefined, unknown>[] = [];

  constructor(transport: CdpTransport) {
    this.#transport = transport;
    this.forPlaywright = {
      send: (message) => this.#fromPlaywright(message),
      close: () => void transport.close(),
    };
    // Playwright relies on the promises of one message settling before the next message arrives.
    transport.events.on('message', (text) => setImmediate(() => this.#fromBrowser(JSON.parse(text))));
    const { signal } = this.#life;
    setMaxListeners(0, signal);
    this.closed = once(signal, 'abort').then(() => signal.reason);
    transport.events.once('close', (reason) => this.#end(reason));
    this.watch<Attached>('forget-detached-sessions', 'Target.detachedFromTarget', ({ sessionId }) => {
      for (const states of this.#perSession) states.delete(sessionId);
    });
  }

  get open(): boolean {
    return this.#reason === undefined;
  }

  /** Why the browser is gone, if it is. */
  get reason(): Error | undefined {
    return this.#reason;
  }

  call<Reply extends object>(method: string, params: object = {}, sessionId?: string): Promise<Reply> {
    if (this.#reason) return Promise.reject(this.#reason);
    const id = this.#nextId--;
    this.#transport.send(JSON.stringify({ id, method, params, sessionId }));
    return new Promise((resolve, reject) => {
      this.#calls.set(id, (reply) => {
        this.#calls.delete(id);
        if (reply instanceof Error) reject(reply);
        else if (reply.error) reject(new Error(`${method}: ${reply.error.message}`));
        else resolve(reply.result as Reply);
      });
    });
  }

  /** As `call`, but the hooks see it as they see a command of Playwright's. */
  command(method: string, params: object, sessionId: string): Promise<object> {
    const answer = this.#standIns.get(method)?.(params as never, sessionId);
    if (answer) return answer;
    return this.#passes({ method, params, sessionId })
      ? this.call(method, params, sessionId)
      : Promise.resolve({});
  }

  /**
   * Fails as soon as the browser is gone. Whatever has Playwright open a page needs this: if the browser goes
   * while the page is half made, Playwright waits for ever to hear that the page has closed.
   */
  whileOpen<T>(work: Promise<T>): Promise<T> {
    return abortable(work, this.#life.signal);
  }

  /** The listener hears that the browser is gone before any command fails for it, unless `signal` has aborted. */
  onClose(listener: () => void, signal: AbortSignal): void {
    this.#life.signal.addEventListener('abort', listener, { signal });
  }

  /** What the browser was started with. */
  async commandLine(): Promise<string> {
    return (await this.call<{ commandLine: string }>('SystemInfo.getInfo')).commandLine;
  }

  async processes(): Promise<BrowserProcess[]> {
    return (await this.call<{ processInfo: BrowserProcess[] }>('SystemInfo.getProcessInfo')).processInfo;
  }

  /** For commands whose subject may be gone by the time they arrive. */
  tell(method: string, params: object = {}, sessionId?: string): void {
    this.#transport.send(JSON.stringify({ id: this.#nextId--, method, params, sessionId }));
  }

  /** Watches an event of the browser, or a command of Playwright's. The name ties the hook to its test. */
  watch<Params>(_name: HookName, method: string, watcher: Watcher<Params>): void {
    this.#watchers.set(method, [...(this.#watchers.get(method) ?? []), watcher]);
  }

  /** Answers a command of Playwright's in place of the browser. */
  standIn<Params>(_name: HookName, method: string, answer: StandIn<Params>): void {
    this.#standIns.set(method, answer);
  }

  /** A map by session id, whose entries go with their sessions. */
  perSession<State>(): Map<string | undefined, State> {
    const states = new Map<string | undefined, State>();
    this.#perSession.push(states);
    return states;
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  /** Closes without waiting for the browser to go, which a frozen one may be slow to do. */
  abandon(reason: Error): void {
    if (this.#reason) return;
    void this.#transport.close();
    this.#end(reason);
  }

  #end(reason: Error): void {
    if (this.#reason) return;
    this.#reason = reason;
    for (const settle of this.#calls.values()) settle(reason);
    this.forPlaywright.onclose?.(reason.message);
    this.#life.abort(reason);
  }

  #fromBrowser(message: Message): void {
    if (this.#reason) return;
    if (message.id !== undefined && message.id < 0) this.#calls.get(message.id)?.(message);
    else if (this.#passes(message)) this.forPlaywright.onmessage?.(message);
  }

  #fromPlaywright(message: Message): void {
    const { id, sessionId, method = '', params } = message;
    if (this.#reason) throw this.#reason;
    const answer = this.#standIns.get(method)?.(params as never, sessionId);
    if (answer) {
      answer.then(
        (result) => this.forPlaywright.onmessage?.({ id, sessionId, result }),
        (error: Error) =>
          this.forPlaywright.onmessage?.({ id, sessionId, error: { message: error.message } }),
      );
    } else if (this.#passes(message)) this.#transport.send(JSON.stringify(message));
  }

  #passes({ method = '', params, sessionId }: Message): boolean {
    return (
      this.#watchers.get(method)?.every((watcher) => watcher(params as never, sessionId) !== false) ?? true
    );
  }
}
