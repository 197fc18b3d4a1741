/**
 * Sends the commands of our own sessions straight to the browser. Playwright would validate, trace and queue
 * each of them, which takes longer than the browser needs to answer.
 */
import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { CDPSession } from 'playwright-core';
import type { CdpConnection } from './connection.ts';

/** Playwright keeps a session's id to itself, so the session's first command carries a tag by which we learn it. */
const awaited = new Map<string, (connection: CdpConnection, sessionId: string) => void>();

/** For each session, the command that is still being put together. */
const gathering = new WeakMap<CDPSession, () => void>();

function sendGathered(cdp: CDPSession): void {
  const send = gathering.get(cdp);
  gathering.delete(cdp);
  send?.();
}

/** Calls `send` once the running code waits for something, or before another command would overtake it. */
export function sendSoon(cdp: CDPSession, send: () => void): void {
  sendGathered(cdp);
  gathering.set(cdp, send);
  process.nextTick(sendGathered, cdp);
}

export function findOwnSessions(connection: CdpConnection): void {
  connection.watch<{ tag?: string }>('find-own-sessions', 'Target.getTargetInfo', (params, sessionId) => {
    if (params?.tag && sessionId) awaited.get(params.tag)?.(connection, sessionId);
  });
}

function sendDirectly(cdp: CDPSession, connection: CdpConnection, sessionId: string): void {
  const pending = new Set<(error: Error) => void>();
  let closed: Error | undefined;
  function close(): void {
    closed ??= new Error('The tab or the browser has been closed.');
    for (const reject of pending) reject(closed);
  }
  cdp.once('close', close);
  cdp.send = (method, params) =>
    new Promise((resolve, reject) => {
      sendGathered(cdp);
      if (closed) throw closed;
      pending.add(reject);
      // Events still come through Playwright, a turn of the event loop late. No answer may overtake them.
      const answer = connection.command(method, params ?? {}, sessionId).finally(() => setImmediate());
      answer
        .then(resolve as (result: object) => void, (error) => (connection.open ? reject(error) : close()))
        .finally(() => pending.delete(reject));
    });
}

/** Takes over a new session's commands, and gives the id of its target. */
export async function takeOver(cdp: CDPSession): Promise<string> {
  const tag = randomUUID();
  awaited.set(tag, (connection, sessionId) => sendDirectly(cdp, connection, sessionId));
  try {
    return (await cdp.send('Target.getTargetInfo', { tag } as object)).targetInfo.targetId;
  } finally {
    awaited.delete(tag);
  }
}
