/** A page keeps a record of each request for every DevTools session that follows them. This keeps those small. */
import { LRUCache } from 'lru-cache';
import { UNUSED_SESSION_MS } from '../../shared/time-limits.ts';
import { KEPT_BODIES } from './answers.ts';
import type { CdpConnection, Message } from './connection.ts';

const MAX_RECORDS = 1000;

export class RequestRecords {
  /** By the id of each session that follows requests. */
  private readonly sessions = new LRUCache<string, { records: number; usedAt: number }>({ max: 10_000 });

  /** The records go when the events are switched off. An event may be lost meanwhile, so a session in use is left alone. */
  constructor(connection: CdpConnection) {
    connection.on('Network.loadingFinished', (_, sessionId = '') => {
      const session = this.sessions.get(sessionId);
      if (!session || ++session.records < MAX_RECORDS || Date.now() - session.usedAt < UNUSED_SESSION_MS)
        return;
      session.records = 0;
      connection.tell('Network.disable', {}, sessionId);
      connection.tell('Network.enable', KEPT_BODIES, sessionId);
    });
  }

  /** Gives the command as it is to be sent. Without limits, each record would hold its response, up to 200 MB a tab. */
  limit(command: Message): Message {
    const { method, params, sessionId = '' } = command;
    if (method === 'Network.enable') {
      this.sessions.set(sessionId, { records: 0, usedAt: 0 });
      return { ...command, params: { ...params, ...KEPT_BODIES } };
    }
    const session = this.sessions.get(sessionId);
    if (session && method === 'Runtime.callFunctionOn') session.usedAt = Date.now();
    return command;
  }
}
