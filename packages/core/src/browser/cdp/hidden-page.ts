/** Only a document of an origin can reach that origin's storage or fetch with its cookies, so we open an unseen one. */

import { HIDDEN_PAGE_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import type { Attached, CdpConnection } from './connection.ts';
import type { Interception } from './interception.ts';

/** An empty document of an origin. It has no window, no service worker, and no script or header of the site's. */
export interface HiddenPage {
  readonly frameId: string;
  readonly closed: AbortSignal;
  /** The value of the expression, awaited. Nothing if it throws. */
  evaluate(expression: string): Promise<unknown>;
  close(): void;
}

/** A `null` value removes the item. */
export type StorageEdits = [name: string, value: string | null][];

/** Opening one sends no request. What it then asks for passes the guard. With no context's id, it is in the default one. */
export class HiddenPages {
  private readonly opening = new Set<string>();
  private readonly supplying: Promise<void>;
  /** Playwright would take a session on the browser's first one for its own. */
  private parent: Promise<Attached> | undefined;

  /** Make it before any other interceptor, which should not see the documents that it supplies. */
  constructor(
    private readonly connection: CdpConnection,
    interception: Interception,
    private readonly identity: { userAgent?: string; locale?: string } = {},
  ) {
    this.supplying = interception.add({
      pauses: ['documents'],
      onRequest: ({ frameId }) => (this.opening.has(frameId) ? { empty: 200 } : undefined),
    });
    this.supplying.catch(() => {});
  }

  async open(contextId: string | undefined, origin: string): Promise<HiddenPage> {
    const { connection } = this;
    const targetId = await this.createHidden(contextId);
    const life = new AbortController();
    life.signal.addEventListener('abort', () => connection.tell('Target.closeTarget', { targetId }));
    this.opening.add(targetId);
    try {
      const sessionId = await within(this.enter(targetId, origin), HIDDEN_PAGE_MS, undefined);
      if (!sessionId) throw new Error(`No document of ${origin} could be made.`);
      this.opening.delete(targetId);
      const evaluate = async (source: string): Promise<unknown> => {
        const expression = `if (origin === ${JSON.stringify(origin)}) { ${source} }`;
        const { result } = await connection.call<{ result: { value?: unknown; subtype?: string } }>(
          'Runtime.evaluate',
          { expression, returnByValue: true, awaitPromise: true },
          sessionId,
        );
        return result.subtype === 'error' ? undefined : result.value;
      };
      return { frameId: targetId, closed: life.signal, evaluate, close: () => life.abort() };
    } catch (error) {
      life.abort();
      throw error;
    }
  }

  /** Edits an origin's localStorage, and gives all that it then holds. */
  async editStorage(contextId: string | undefined, origin: string, edits: StorageEdits): Promise<string[][]> {
    const page = await this.open(contextId, origin);
    const editing = page.evaluate(`
      for (const [name, value] of ${JSON.stringify(edits)})
        value === null ? localStorage.removeItem(name) : localStorage.setItem(name, value);
      Array.from({ length: localStorage.length }, (_, at) => localStorage.key(at))
        .map((name) => [name, localStorage.getItem(name)]);`);
    const items = await within(editing, HIDDEN_PAGE_MS, undefined).finally(page.close);
    if (Array.isArray(items)) return items;
    throw new Error(`The localStorage of ${origin} is out of reach.`);
  }

  private async enter(targetId: string, origin: string): Promise<string> {
    const { connection } = this;
    const { userAgent = '', locale: acceptLanguage } = this.identity;
    this.parent ??= connection.call<Attached>('Target.attachToBrowserTarget');
    const { sessionId } = await connection.call<Attached>(
      'Target.attachToTarget',
      { targetId, flatten: true },
      (await this.parent).sessionId,
    );
    connection.tell('Network.enable', { maxTotalBufferSize: 1, maxResourceBufferSize: 1 }, sessionId);
    if (userAgent || acceptLanguage)
      connection.tell('Emulation.setUserAgentOverride', { userAgent, acceptLanguage }, sessionId);
    connection.tell('Runtime.runIfWaitingForDebugger', {}, sessionId);
    await connection.call('Network.setBypassServiceWorker', { bypass: true }, sessionId);
    await this.supplying;
    await connection.call('Page.navigate', { url: origin }, sessionId);
    return sessionId;
  }

  private async create(options: object): Promise<string> {
    const blank = { url: 'about:blank', background: true, ...options };
    return (await this.connection.call<{ targetId: string }>('Target.createTarget', blank)).targetId;
  }

  /** The browser makes one only while it has a tab, and a login is read after its window has been closed. */
  private createHidden(browserContextId: string | undefined): Promise<string> {
    const hidden = (): Promise<string> => this.create({ browserContextId, hidden: true });
    return hidden().catch(async (error) => {
      if (!/Hidden target/.test(String(error))) throw error;
      const targetId = await this.create({ newWindow: true, windowState: 'minimized' });
      return hidden().finally(() => this.connection.tell('Target.closeTarget', { targetId }));
    });
  }
}
