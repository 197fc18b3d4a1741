import type { Settings } from '../../config/settings.ts';
import { TabwardenError } from '../../shared/result.ts';
import { LEAST_FROZEN_MS, WATCHDOG_TICK_MS } from '../../shared/time-limits.ts';
import type { BrowserProcess, CdpConnection, CdpTransport } from '../cdp/connection.ts';

const TICKS_PER_QUESTION = 4;
/** A browser that is starting, or is seen to be at work, may be silent this many times as long. */
const PATIENCE_WITH_SLOW = 4;

/** Short enough that a call hears of a frozen browser before its own wait runs out. */
export function frozenAfterMs({ elementTimeout, navigationTimeout }: Settings): number {
  return Math.max(LEAST_FROZEN_MS, 750 * Math.min(elementTimeout, navigationTimeout));
}

/**
 * Ends a browser that has stopped answering, and one of whose processes stays stopped. It counts its own ticks
 * and not the clock, so a stall of this process, or a computer's sleep, is not held against the browser.
 */
export class Watchdog {
  private ticks = 0;
  private silentMs = 0;
  private started = false;
  private asking = false;
  private processes: BrowserProcess[] = [];
  /** For how long each stopped process has been so without a break. A throttle stops one too, but in turns. */
  private stopped = new Map<number, { mark: string; ms: number }>();
  private waiting: (() => void)[] = [];

  constructor(
    private readonly connection: CdpConnection,
    private readonly transport: CdpTransport,
    private readonly limitMs: number,
  ) {
    transport.events.on('message', () => {
      this.started = true;
      this.silentMs = 0;
    });
    const timer = setInterval(() => this.tick(), WATCHDOG_TICK_MS).unref();
    void connection.closed.then(() => {
      clearInterval(timer);
      this.release();
    });
  }

  /** Resolves once the browser has proved to be well, or has been ended. Ask before blaming a page for a delay. */
  verdict(): Promise<void> {
    if (!this.connection.open) return Promise.resolve();
    this.ask();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private tick(): void {
    if (this.asking) {
      const activity = this.transport.activity?.();
      const slow = activity === 'working' || (!this.started && activity !== 'stopped');
      this.silentMs += slow ? WATCHDOG_TICK_MS / PATIENCE_WITH_SLOW : WATCHDOG_TICK_MS;
    }
    if (this.silentMs >= this.limitMs) this.giveUp('The browser stopped answering');
    else if (this.stopped.size > 0) this.watchStopped();
    if (++this.ticks % TICKS_PER_QUESTION === 0 || this.waiting.length > 0) this.ask();
  }

  private ask(): void {
    if (this.asking) return;
    this.asking = true;
    // An error is an answer too.
    void this.connection
      .processes()
      .catch(() => [])
      .then((processes) => {
        this.asking = false;
        this.processes = processes;
        this.findStopped(
          processes.map(({ id }) => id),
          0,
        );
        if (this.stopped.size === 0) this.release();
      });
  }

  private findStopped(pids: number[], passedMs: number): void {
    const stopped = this.transport.processes?.stoppedAmong(pids) ?? [];
    const before = this.stopped;
    this.stopped = new Map();
    for (const [pid, mark] of stopped) {
      const known = before.get(pid);
      this.stopped.set(pid, { mark, ms: known?.mark === mark ? known.ms + passedMs : 0 });
    }
  }

  private watchStopped(): void {
    this.findStopped([...this.stopped.keys()], WATCHDOG_TICK_MS);
    for (const [pid, { ms }] of this.stopped) {
      if (ms < this.limitMs) continue;
      // Only its own tabs depend on a renderer. They crash, and other sessions go on.
      if (this.processes.find(({ id }) => id === pid)?.type === 'renderer')
        this.transport.processes?.kill(pid);
      else this.giveUp('A process of the browser was frozen');
    }
  }

  private giveUp(cause: string): void {
    const message = `${cause}, so the browser was given up. The next call starts anew, with no page open.`;
    this.connection.abandon(new TabwardenError('browser_crashed', message));
  }

  private release(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
