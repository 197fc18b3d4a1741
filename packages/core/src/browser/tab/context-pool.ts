import type { Settings } from '../../config/settings.ts';
import { TabwardenError } from '../../shared/result.ts';
import { HEAD_START_MS, SPARE_PAUSE_MS, TAB_REQUEST_MS } from '../../shared/time-limits.ts';
import { sleep, within } from '../../shared/waiting.ts';
import type { BrowserHost } from '../context/host.ts';
import { Tabs } from './tabs.ts';

/** Hands out browser contexts, each used by one session only, and keeps unused ones ready. */
export class ContextPool {
  private readonly wanted = new Set<boolean>();
  private readonly spares = new Map<boolean, Promise<Tabs | undefined>>();
  private lastOpening = Promise.resolve();
  private inUse = 0;
  private calls = 0;
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;
  private closed = false;

  constructor(
    private readonly host: BrowserHost,
    private readonly settings: Settings,
  ) {}

  /**
   * From now on, keeps a spare context of this kind. The first is made at once. It resolves when the browser has
   * been asked for that one's tab, or is slow to get there: from then on, other work does not hold the browser up.
   */
  async keepSpare(readOnly: boolean): Promise<void> {
    this.wanted.add(readOnly);
    if (this.spares.size === 0 && this.inUse === 0) this.refill();
    else this.refillSoon();
    await within(this.lastOpening, HEAD_START_MS, undefined);
    await sleep(TAB_REQUEST_MS);
  }

  /** Spares hold no logins, so none can be out of date. */
  async take(readOnly: boolean): Promise<Tabs> {
    const spare = this.spares.get(readOnly);
    if (spare) this.spares.delete(readOnly);
    this.stopped = false;
    this.inUse++;
    try {
      const ready = await spare;
      if (ready && !ready.closed && !ready.crash) return ready;
      void ready?.close();
      return await this.open(readOnly);
    } catch (error) {
      this.inUse--;
      throw error;
    }
  }

  async release(tabs: Tabs): Promise<void> {
    this.inUse--;
    await tabs.close();
  }

  /** Holds the making of spares back while `call` runs. */
  async during<T>(call: () => Promise<T>): Promise<T> {
    this.calls++;
    try {
      return await call();
    } finally {
      this.calls--;
      this.refillSoon();
    }
  }

  /** What broke one context may have broken the spares without a sign. */
  dropSpares(): void {
    for (const spare of this.spares.values()) void spare.then((tabs) => tabs?.close());
    this.spares.clear();
  }

  async stopIfUnused(): Promise<void> {
    if (this.inUse === 0) await this.stop();
  }

  /** Stops the browser until a context is taken again. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    const spares = [...this.spares.values()];
    this.spares.clear();
    await this.host.close();
    await Promise.all(spares.map(async (spare) => (await spare)?.close()));
  }

  /** Stops the browser for good. */
  close(): Promise<void> {
    this.closed = true;
    return this.stop();
  }

  private async open(readOnly: boolean): Promise<Tabs> {
    if (this.closed) throw new TabwardenError('aborted', 'The engine was closed.');
    const opening = this.host.openContext({ readOnly });
    this.lastOpening = opening.then(
      () => {},
      () => {},
    );
    return Tabs.start(await opening, this.settings);
  }

  private refillSoon(): void {
    clearTimeout(this.timer);
    if (this.spares.size < this.wanted.size)
      this.timer = setTimeout(() => this.refill(), SPARE_PAUSE_MS).unref();
  }

  private refill(): void {
    const missing = [...this.wanted].find((readOnly) => !this.spares.has(readOnly));
    if (missing === undefined || this.calls > 0 || this.stopped) return;
    // A spare that cannot be made is no fault yet: the call that needs one will report the cause.
    const spare = this.open(missing).catch(() => undefined);
    this.spares.set(missing, spare);
    void spare.then(() => this.refillSoon());
  }
}
