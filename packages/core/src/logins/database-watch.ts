import type { Page } from 'playwright-core';
import type { Databases } from '../browser/cdp/databases.ts';
import type { PageStorage } from '../browser/cdp/page-storage.ts';

const MAX_ORIGINS = 50;
/** After a slow read, an origin rests this many times as long, so that a busy database takes little of the processor. */
const REST_FACTOR = 4;
const SLOW_READ_MS = 250;
const RETRY_MS = 1000;

/** Follows a context's IndexedDB. The browser says only that an origin's has changed, so it is then read whole. */
export class DatabaseWatch {
  private readonly tabs = new Set<PageStorage>();
  /** Those of the latest pages and frames. Each tab follows them all, so a popup's last write is heard too. */
  private readonly origins = new Set<string>();
  private readonly changed = new Set<string>();
  private readonly reading = new Map<string, Promise<void>>();
  private readonly restsUntil = new Map<string, number>();

  constructor(
    private readonly databases: Databases,
    private readonly hasDatabases: (origin: string) => boolean,
    private readonly onAll: (origin: string, databases: string[][]) => void,
  ) {}

  watch(page: Page, tab: PageStorage): void {
    this.tabs.add(tab);
    page.on('close', () => this.tabs.delete(tab));
    let shown = '';
    // Clear-Site-Data raises no event, so what is saved of a site is checked as a tab arrives there or leaves.
    page.on('framenavigated', (frame) => {
      if (frame.parentFrame()) return;
      const left = shown;
      shown = URL.parse(frame.url())?.origin ?? '';
      for (const origin of [left, shown]) if (this.hasDatabases(origin)) this.changed.add(origin);
    });
    tab.onDatabaseChange((origin) => this.changed.add(origin));
    for (const origin of this.origins) tab.followDatabases(origin);
  }

  /** A document of this origin is about to load. */
  expect(origin: string): void {
    if (!this.origins.delete(origin)) for (const tab of this.tabs) tab.followDatabases(origin);
    if (this.origins.add(origin).size <= MAX_ORIGINS) return;
    const [oldest = ''] = this.origins;
    this.origins.delete(oldest);
    this.restsUntil.delete(oldest);
  }

  async refresh(): Promise<void> {
    const isDue = (origin: string): boolean =>
      !this.reading.has(origin) && Date.now() >= (this.restsUntil.get(origin) ?? 0);
    await Promise.all([...this.changed].filter(isDue).map((origin) => this.read(origin)));
  }

  /** Reads all that has changed, rested or not. */
  async flush(): Promise<void> {
    await Promise.all(this.reading.values());
    await Promise.all([...this.changed].map((origin) => this.reading.get(origin) ?? this.read(origin)));
  }

  private read(origin: string): Promise<void> {
    const began = Date.now();
    this.changed.delete(origin);
    const reading = this.databases
      .read(origin)
      .then((all) => this.onAll(origin, all))
      .catch(() => {
        this.changed.add(origin);
        this.restsUntil.set(origin, Date.now() + RETRY_MS);
      })
      .finally(() => {
        const took = Date.now() - began;
        if (took > SLOW_READ_MS) this.restsUntil.set(origin, Date.now() + took * REST_FACTOR);
        this.reading.delete(origin);
      });
    this.reading.set(origin, reading);
    return reading;
  }
}
