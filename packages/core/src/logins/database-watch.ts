import { LRUCache } from 'lru-cache';
import type { Page } from 'playwright-core';
import type { Databases, Outline } from '../browser/cdp/databases.ts';
import type { PageStorage } from '../browser/cdp/page-storage.ts';
import type { Loss, StoreName } from '../shared/stored.ts';
import { QUICK_READ_MS, RETRY_READ_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import { storesOf } from './database-items.ts';

interface DatabaseListener {
  hasDatabases(origin: string): boolean;
  /** All the databases that the origin has. */
  onOutlines(origin: string, outlines: Outline[]): void;
  onRecords(origin: string, store: StoreName, records: string): void;
  onLoss(origin: string, loss: Loss): void;
}

/** One store, the outlines of an origin's databases, or those and then all their stores. */
type Part = [origin: string, what: StoreName | 'outlines' | 'all'];

const MAX_ORIGINS = 50;
/** After a read, a part rests this many times as long, so that a busy database takes little of the processor. */
const REST_FACTOR = 9;
/** A read may fail because a tab is closing just then. */
const FAILURES_TO_TELL = 3;

/** Follows a context's IndexedDB. The browser says only which store has changed, so that one is then read whole. */
export class DatabaseWatch {
  private readonly tabs = new Set<PageStorage>();
  /** Those of the latest pages and frames. Each tab follows them all, so a popup's last write is heard too. */
  private readonly origins = new Set<string>();
  /** Parts, as JSON. */
  private readonly changed = new Set<string>();
  private readonly reading = new Map<string, Promise<boolean>>();
  private readonly rests = new LRUCache<string, { until: number; failures: number }>({ max: 1000 });

  /** With no listener nothing is read, and the tabs only hear of changes. */
  constructor(
    private readonly databases: Databases,
    private readonly listener: DatabaseListener | undefined,
  ) {}

  watch(page: Page, tab: PageStorage): void {
    const { listener } = this;
    this.tabs.add(tab);
    page.on('close', () => this.tabs.delete(tab));
    for (const origin of this.origins) tab.followDatabases(origin);
    if (!listener) return;
    let shown = '';
    // Clear-Site-Data raises no event, so what is saved of a site is checked as a tab arrives there or leaves.
    page.on('framenavigated', (frame) => {
      if (frame.parentFrame()) return;
      const left = shown;
      shown = URL.parse(frame.url())?.origin ?? '';
      for (const origin of [left, shown]) if (listener.hasDatabases(origin)) this.note([origin, 'outlines']);
    });
    tab.onDatabaseChange((origin, store) =>
      this.note([origin, store && listener.hasDatabases(origin) ? store : 'all']),
    );
  }

  /** A document of this origin is about to load. */
  expect(origin: string): void {
    if (!this.origins.delete(origin)) for (const tab of this.tabs) tab.followDatabases(origin);
    if (this.origins.add(origin).size <= MAX_ORIGINS) return;
    const [oldest = ''] = this.origins;
    this.origins.delete(oldest);
  }

  /** Starts to read what has changed and has rested. */
  async refresh(): Promise<void> {
    const isDue = (id: string): boolean =>
      !this.reading.has(id) && Date.now() >= (this.rests.get(id)?.until ?? 0);
    await Promise.all([...this.changed].filter(isDue).map((id) => this.read(id)));
  }

  /** Reads for the last time all that has changed, rested or not. What it cannot read within `ms` is a loss. */
  async flush(ms: number): Promise<void> {
    const left = new Set<string>();
    const finish = async (id: string): Promise<void> => {
      left.add(id);
      const isStale = this.changed.has(id);
      const ended = await this.reading.get(id);
      if ((ended && !isStale) || (await this.read(id))) left.delete(id);
    };
    const finishAll = (ofStores: boolean): Promise<unknown> => {
      const ids = [...new Set([...this.reading.keys(), ...this.changed])];
      return Promise.all(ids.filter((id) => Array.isArray(JSON.parse(id)[1]) === ofStores).map(finish));
    };
    // Outlines lead to their stores.
    await within(
      finishAll(false).then(() => finishAll(true)),
      ms,
      null,
    );
    for (const id of left) this.listener?.onLoss(JSON.parse(id)[0], 'unread');
  }

  private note(part: Part): void {
    this.changed.add(JSON.stringify(part));
  }

  /** False if it failed. */
  private read(id: string): Promise<boolean> {
    const part: Part = JSON.parse(id);
    const began = Date.now();
    this.changed.delete(id);
    const reading = this.copy(part).then(
      () => {
        const took = Date.now() - began;
        this.rests.set(id, { until: Date.now() + (took - QUICK_READ_MS) * REST_FACTOR, failures: 0 });
        return true;
      },
      () => {
        const failures = (this.rests.get(id)?.failures ?? 0) + 1;
        if (failures === FAILURES_TO_TELL) this.listener?.onLoss(part[0], 'unread');
        this.rests.set(id, { until: Date.now() + RETRY_READ_MS, failures });
        this.note(part);
        return false;
      },
    );
    this.reading.set(id, reading);
    return reading.finally(() => this.reading.delete(id));
  }

  private async copy([origin, what]: Part): Promise<void> {
    if (typeof what === 'string') {
      const outlines = await this.databases.outlines(origin);
      this.listener?.onOutlines(origin, outlines);
      if (what === 'all') for (const store of outlines.flatMap(storesOf)) this.note([origin, store]);
      return;
    }
    const { records, loss } = await this.databases.records(origin, what);
    this.listener?.onRecords(origin, what, records);
    if (loss) this.listener?.onLoss(origin, loss);
  }
}
