import { EventEmitter } from 'node:events';
import type { CDPSession } from 'playwright-core';

/** As much of a session as following requests and the console takes. */
export type NetworkSession = Pick<CDPSession, 'on' | 'off' | 'send'>;

/**
 * Gives a session on each worker of a page, whose requests the page's own session does not tell of.
 * Playwright gives out none for workers, so their messages are tunnelled through the page's.
 */
export function followWorkers(cdp: CDPSession, onWorker: (worker: NetworkSession) => void): void {
  const workers = new Map<string, EventEmitter>();
  let lastId = 0;

  cdp.on('Target.attachedToTarget', ({ sessionId }) => {
    const events = new EventEmitter();
    async function send(method: string, params: object = {}): Promise<unknown> {
      const id = ++lastId;
      const reply = new Promise((resolve) => events.once(String(id), resolve));
      await cdp.send('Target.sendMessageToTarget', {
        sessionId,
        message: JSON.stringify({ id, method, params }),
      });
      return reply;
    }
    workers.set(sessionId, events);
    onWorker(Object.assign(events, { send }) as unknown as NetworkSession);
    send('Runtime.runIfWaitingForDebugger').catch(() => {});
  });
  cdp.on('Target.receivedMessageFromTarget', ({ sessionId, message }) => {
    const { id, method, params, result } = JSON.parse(message);
    workers.get(sessionId)?.emit(method ?? String(id), params ?? result);
  });
  cdp.on('Target.detachedFromTarget', ({ sessionId }) => {
    const events = workers.get(sessionId);
    // Its commands get no reply any more.
    for (const name of events?.eventNames() ?? []) if (/^\d+$/.test(String(name))) events?.emit(name);
    events?.emit('close');
    workers.delete(sessionId);
  });
  const options = {
    autoAttach: true,
    waitForDebuggerOnStart: true,
    flatten: false,
    filter: [{ type: 'worker' }],
  };
  cdp.send('Target.setAutoAttach', options).catch(() => {});
}
