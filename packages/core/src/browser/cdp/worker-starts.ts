import { LRUCache } from 'lru-cache';
import { WORKER_START_MS } from '../../shared/time-limits.ts';
import { StateWatcher } from '../../shared/waiting.ts';
import type { Attached, CdpConnection, Message } from './connection.ts';

/**
 * Playwright and `followWorkers` each get a session on a new worker, and either can start it. Playwright is the
 * quicker, so its command is held back. Otherwise the worker's first requests could go unseen.
 */
export class WorkerStarts {
  /** The sessions that are still being set up, each with that worker's id. */
  private readonly unready = new LRUCache<string, string>({ max: 10_000 });
  private readonly watcher = new StateWatcher();

  constructor(private readonly connection: CdpConnection) {
    connection.on<Attached>('Target.attachedToTarget', ({ sessionId, targetInfo: { type, targetId } }) => {
      if (type === 'worker') this.unready.set(sessionId, targetId);
    });
    // Two sessions' commands arrive in any order, so only the worker's reply shows that it is being followed.
    connection.on<{ sessionId: string; message: string }>(
      'Target.receivedMessageFromTarget',
      ({ sessionId, message }) => {
        if (this.unready.has(sessionId) && 'id' in JSON.parse(message)) this.noteReady(sessionId);
      },
    );
  }

  /** Whether this command is held back, and will be sent from here. */
  holds(command: Message): boolean {
    const { method, sessionId = '' } = command;
    const worker = method === 'Runtime.runIfWaitingForDebugger' && this.unready.get(sessionId);
    if (!worker) return false;
    this.noteReady(sessionId);
    // This fails only if the browser is gone.
    this.sendLast(command, worker).catch(() => {});
    return true;
  }

  private noteReady(sessionId: string): void {
    this.unready.delete(sessionId);
    this.watcher.notify();
  }

  private async sendLast(command: Message, worker: string): Promise<void> {
    const { connection, unready } = this;
    // The browser announces all of a worker's sessions before it answers this. There may be no other.
    await connection.call('Browser.getVersion');
    await this.watcher.until(() => !unready.find((id) => id === worker), WORKER_START_MS, connection.ended);
    connection.relay(command);
  }
}
