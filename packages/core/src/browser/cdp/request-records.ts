/** Whoever follows a tab's requests keeps a record of each, in the page and in Node. This keeps those from growing. */
import { LRUCache } from 'lru-cache';
import { UNUSED_SESSION_MS } from '../../shared/time-limits.ts';
import { KEPT_BODIES } from './answers.ts';
import type { Attached, CdpConnection, Message } from './connection.ts';

interface Session {
  /** It is on a tab or a frame, and not on a worker. */
  hasPage?: boolean;
  /** It is Playwright's own, and hears of no request. */
  deaf?: boolean;
  /** What it was switched on with. */
  buffers?: object;
  records: number;
  usedAt: number;
}

const MAX_RECORDS = 1000;

export class RequestRecords {
  private readonly sessions = new LRUCache<string, Session>({ max: 10_000 });
  private readonly offline = new Set<string>();

  /** A page drops them when the events are switched off. One may be lost meanwhile, so a session in use is left alone. */
  constructor(connection: CdpConnection) {
    connection.on('Network.loadingFinished', (_, sessionId = '') => {
      const session = this.of(sessionId);
      if (++session.records < MAX_RECORDS || Date.now() - session.usedAt < UNUSED_SESSION_MS) return;
      // Switching them off would also bring an offline page back.
      if (this.offline.size > 0) return;
      session.records = 0;
      connection.tell('Network.disable', {}, sessionId);
      connection.tell('Network.enable', session.buffers ?? KEPT_BODIES, sessionId);
    });
    connection.on<Attached>('Target.detachedFromTarget', ({ sessionId }) => this.offline.delete(sessionId));
  }

  /**
   * The command as it is to be sent, or nothing. A tab's requests are followed by its `Traffic` alone, which states its
   * limits. Playwright would keep 18 KB for each navigation until the tab closes.
   */
  limit(command: Message): Message | undefined {
    const { method, params = {}, sessionId = '' } = command;
    const session = this.of(sessionId);
    if (method === 'Page.enable') session.hasPage = true;
    // A silent call only reads what the page has logged.
    if (method === 'Runtime.callFunctionOn' && !('silent' in params)) session.usedAt = Date.now();
    if (method === 'Network.emulateNetworkConditions') {
      if (Reflect.get(params, 'offline')) this.offline.add(sessionId);
      else this.offline.delete(sessionId);
    }
    if (method === 'Network.enable' && 'maxTotalBufferSize' in params) session.buffers = params;
    if (method !== 'Network.enable' || 'maxTotalBufferSize' in params) return command;
    session.deaf = session.hasPage;
    return session.deaf ? undefined : { ...command, params: KEPT_BODIES };
  }

  /** Told of a navigation, Playwright would wait for ever for one that is called off: only its request would say so. */
  withholds({ method, sessionId = '' }: Message): boolean {
    return method === 'Page.frameRequestedNavigation' && this.of(sessionId).deaf === true;
  }

  private of(sessionId: string): Session {
    const session = this.sessions.get(sessionId) ?? { records: 0, usedAt: 0 };
    this.sessions.set(sessionId, session);
    return session;
  }
}
