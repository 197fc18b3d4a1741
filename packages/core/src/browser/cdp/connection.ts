import { EventEmitter, once, setMaxListeners } from 'node:events';
import { abortable } from '../../shared/waiting.ts';
import { platformOf, withPlatform } from '../../system/keyboard.ts';
import type { Platform } from '../../system/platform.ts';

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
  /** Known for a browser that we started. */
  platform?: Platform;
}

/** The event that announces a session on a tab, frame or worker. */
export interface Attached {
  sessionId: string;
  targetInfo: { targetId: string; type: string; url?: string; openerId?: string; browserContextId?: string };
}

export interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: object;
  result?: object;
  error?: { message: string };
}

/** The one connection to a browser. The guard speaks on it, and relays what Playwright and the browser say to each other. */
export class CdpConnection {
  private readonly life = new AbortController();
  /** Aborts, with the reason, when the browser is gone. Its listeners hear that before any command fails for it. */
  readonly ended: AbortSignal = this.life.signal;
  /** Resolves with that reason. */
  readonly closed: Promise<Error>;
  /** The system that the browser runs on, once `version` has answered. */
  platform: Platform = 'linux';
  // Playwright counts up from 1.
  private nextId = -10_000;
  private readonly replies = new Map<number, (reply: Message) => void>();
  private readonly events = new EventEmitter();

  constructor(private readonly transport: CdpTransport) {
    setMaxListeners(0, this.ended);
    this.closed = once(this.ended, 'abort').then(() => this.ended.reason);
    // Playwright relies on the promises of one message settling before the next message arrives.
    transport.events.on('message', (text) => setImmediate(() => this.receive(JSON.parse(text))));
    transport.events.once('close', (reason) => this.life.abort(reason));
  }

  get open(): boolean {
    return !this.ended.aborted;
  }

  /** Why the browser is gone, if it is. */
  get reason(): Error | undefined {
    return this.ended.reason;
  }

  async call<Reply extends object>(method: string, params: object = {}, sessionId?: string): Promise<Reply> {
    const id = this.nextId--;
    this.relay({ id, method, params, sessionId });
    const { result, error } = await this.whileOpen(new Promise<Message>((end) => this.replies.set(id, end)));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result as Reply;
  }

  /** For commands whose subject may be gone by the time they arrive. */
  tell(method: string, params: object = {}, sessionId?: string): void {
    if (this.open) this.relay({ id: this.nextId--, method, params, sessionId });
  }

  /** Hears an event of the browser on any session, before Playwright does. */
  on<Params>(method: string, listener: (params: Params, sessionId: string | undefined) => void): void {
    this.events.on(method, listener);
  }

  relay(message: Message): void {
    this.ended.throwIfAborted();
    this.transport.send(JSON.stringify(message));
  }

  /** Hears every event, and the replies to what was relayed. */
  onRelayed(listener: (message: Message) => void): void {
    this.events.on('relayed', listener);
  }

  /**
   * Fails as soon as the browser is gone. Whatever has Playwright open a page needs this: if the browser goes
   * while the page is half made, Playwright waits for ever to hear that the page has closed.
   */
  whileOpen<T>(work: Promise<T>): Promise<T> {
    return abortable(work, this.ended);
  }

  /** Playwright chooses its keyboard by the user agent in this, so `--user-agent` must not hide the real system. */
  async version(): Promise<object> {
    const version = await this.call<{ userAgent: string }>('Browser.getVersion');
    this.platform = this.transport.platform ?? platformOf(version.userAgent);
    return { ...version, userAgent: withPlatform(version.userAgent, this.platform) };
  }

  /** What the browser was started with. */
  async commandLine(): Promise<string> {
    return (await this.call<{ commandLine: string }>('SystemInfo.getInfo')).commandLine;
  }

  async processes(): Promise<BrowserProcess[]> {
    return (await this.call<{ processInfo: BrowserProcess[] }>('SystemInfo.getProcessInfo')).processInfo;
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  /** Closes without waiting for the browser to go, which a frozen one may be slow to do. */
  abandon(reason: Error): void {
    if (this.open) void this.transport.close();
    this.life.abort(reason);
  }

  private receive(message: Message): void {
    const { id = 0, method, params, sessionId } = message;
    if (!this.open) return;
    if (method) this.events.emit(method, params, sessionId);
    if (id >= 0) this.events.emit('relayed', message);
    this.replies.get(id)?.(message);
    this.replies.delete(id);
  }
}
