import type { Frame, Page } from 'playwright-core';
import { PageStorage } from '../browser/cdp/page-storage.ts';
import type { GuardedContext } from '../browser/context/host.ts';

interface StorageListener {
  onItem(origin: string, name: string, value: string | undefined): void;
  /** Everything that the origin stores. */
  onAll(origin: string, items: string[][]): void;
}

const MAX_STALE = 20;

/**
 * Follows a context's localStorage by the browser's events. Those miss Clear-Site-Data, a popup's first
 * writes, and what a page writes just before it leaves, which is how most logins end. So some origins are read.
 */
export class StorageWatch {
  private readonly tabs = new Map<PageStorage, string>();
  private readonly entered = new Set<string>();
  private readonly left = new Set<string>();
  private readonly reading = new Set<Promise<unknown>>();

  constructor(
    private readonly guarded: GuardedContext,
    private readonly listener: StorageListener,
  ) {}

  watch(page: Page, tab: PageStorage): void {
    const onArrival = (url: string): void => {
      this.tabs.set(tab, URL.parse(url)?.origin ?? '');
      markStale(this.entered, this.tabs.get(tab));
    };
    const onLeaving = (): void => markStale(this.left, this.tabs.get(tab));
    onArrival(page.url());
    page.on('close', () => {
      onLeaving();
      this.tabs.delete(tab);
    });
    this.listen(tab, onArrival, onLeaving);
  }

  /** Follows the frames of other sites too, whose events do not reach the tab. A sign-in may be inside one. */
  watchFrames(page: Page): void {
    const sessions = new WeakMap<Frame, PageStorage>();
    page.on('framenavigated', async (frame) => {
      const origin = URL.parse(frame.url())?.origin ?? '';
      if (!origin.startsWith('http') || origin === URL.parse(page.url())?.origin) return;
      try {
        const storage = sessions.get(frame) ?? this.listen(await PageStorage.of(page, frame));
        sessions.set(frame, storage);
        await this.readInTab(origin, storage);
      } catch {
        // It has gone, or it shares the tab's process and so its events.
        sessions.delete(frame);
      }
    });
  }

  /** Reads every origin whose copy may be stale. A busy page answers late. */
  async refreshAll(): Promise<void> {
    await Promise.all([...new Set([...this.left, ...this.entered])].map((origin) => this.read(origin)));
  }

  /** Also waits for the reads that are under way. */
  async flush(): Promise<void> {
    await Promise.all([...this.reading, this.refreshAll()]);
  }

  /** Cheap enough for the end of a call: only where a page has led to another of its own origin. */
  async refreshOpenTabs(): Promise<void> {
    await Promise.all(
      [...this.left].filter((origin) => this.tabAt(origin)).map((origin) => this.read(origin)),
    );
  }

  private listen(storage: PageStorage, onArrival = (_url: string) => {}, onLeaving = () => {}): PageStorage {
    const { onItem, onAll } = this.listener;
    storage.watch({ onItem, onCleared: (origin) => onAll(origin, []), onArrival, onLeaving });
    return storage;
  }

  private read(origin: string): Promise<unknown> | undefined {
    const tab = this.tabAt(origin);
    this.entered.delete(origin);
    if (!this.left.delete(origin) && !tab) return undefined;
    const reading = (tab ? this.readInTab(origin, tab) : this.readHidden(origin))
      .catch(() => tab && !this.tabAt(origin) && markStale(this.left, origin))
      .finally(() => this.reading.delete(reading));
    this.reading.add(reading);
    return reading;
  }

  private async readInTab(origin: string, tab: PageStorage): Promise<void> {
    this.listener.onAll(origin, await tab.read(origin));
  }

  private async readHidden(origin: string): Promise<void> {
    const items = await this.guarded.editStorage(origin, []);
    // A tab that came back meanwhile knows better.
    if (!this.tabAt(origin)) this.listener.onAll(origin, items);
  }

  private tabAt(origin: string): PageStorage | undefined {
    return [...this.tabs].find(([, at]) => at === origin)?.[0];
  }
}

function markStale(origins: Set<string>, origin = ''): void {
  if (!origin.startsWith('http')) return;
  if (origins.add(origin).size > MAX_STALE) origins.delete(origins.keys().next().value as string);
}
