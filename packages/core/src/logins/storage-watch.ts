import type { CDPSession, Page } from 'playwright-core';
import type { GuardedContext } from '../browser/context/host.ts';

export interface StorageListener {
  onItem(origin: string, name: string, value: string | undefined): void;
  /** Everything that the origin stores. */
  onAll(origin: string, items: string[][]): void;
}

interface StorageEvent {
  storageId: { storageKey?: string; isLocalStorage: boolean };
  key?: string;
  newValue?: string;
}

/** A partitioned key has more after its origin, and belongs to a frame inside another site. */
const WEB_KEY = /^(https?:\/\/[^/]+)\/$/;
const MAX_DOUBTFUL = 20;

/**
 * Follows a context's localStorage by the browser's events. Those miss Clear-Site-Data, a popup's first
 * writes, and what a page writes just before it leaves, which is how most logins end. So some origins are read.
 */
export class StorageWatch {
  private readonly tabs = new Map<CDPSession, string>();
  private readonly entered = new Set<string>();
  private readonly left = new Set<string>();
  private readonly reading = new Set<Promise<unknown>>();

  constructor(
    private readonly guarded: GuardedContext,
    private readonly listener: StorageListener,
  ) {}

  watch(page: Page, cdp: CDPSession): void {
    const changed = ({
      storageId: { storageKey = '', isLocalStorage },
      key,
      newValue,
    }: StorageEvent): void => {
      const origin = isLocalStorage && WEB_KEY.exec(storageKey)?.[1];
      if (!origin) return;
      if (key === undefined) this.listener.onAll(origin, []);
      else this.listener.onItem(origin, key, newValue);
    };
    cdp.on('DOMStorage.domStorageItemAdded', changed);
    cdp.on('DOMStorage.domStorageItemUpdated', changed);
    cdp.on('DOMStorage.domStorageItemRemoved', changed);
    cdp.on('DOMStorage.domStorageItemsCleared', changed);

    const enter = (url: string): void => {
      this.tabs.set(cdp, URL.parse(url)?.origin ?? '');
      doubt(this.entered, this.tabs.get(cdp));
    };
    enter(page.url());
    cdp.on('Page.frameNavigated', ({ frame }) => frame.parentId || enter(frame.url));
    cdp.on('Page.frameRequestedNavigation', () => doubt(this.left, this.tabs.get(cdp)));
    page.on('close', () => {
      doubt(this.left, this.tabs.get(cdp));
      this.tabs.delete(cdp);
    });
    for (const method of ['DOMStorage.enable', 'Page.enable'] as const) cdp.send(method).catch(() => {});
  }

  /** Reads every origin in doubt. A busy page answers late. */
  async lookEverywhere(): Promise<void> {
    await Promise.all([...new Set([...this.left, ...this.entered])].map((origin) => this.read(origin)));
  }

  /** Also waits for the reads that are under way. */
  async lookLastTime(): Promise<void> {
    await Promise.all([...this.reading, this.lookEverywhere()]);
  }

  /** Cheap enough for the end of a call: only where a page has led to another of its own origin. */
  async lookInTabs(): Promise<void> {
    await Promise.all(
      [...this.left].filter((origin) => this.tabAt(origin)).map((origin) => this.read(origin)),
    );
  }

  private read(origin: string): Promise<unknown> | undefined {
    const tab = this.tabAt(origin);
    this.entered.delete(origin);
    if (!this.left.delete(origin) && !tab) return undefined;
    const reading = (tab ? this.readInTab(origin, tab) : this.readHidden(origin))
      .catch(() => tab && !this.tabAt(origin) && doubt(this.left, origin))
      .finally(() => this.reading.delete(reading));
    this.reading.add(reading);
    return reading;
  }

  private async readInTab(origin: string, tab: CDPSession): Promise<void> {
    const storageId = { storageKey: `${origin}/`, isLocalStorage: true };
    this.listener.onAll(origin, (await tab.send('DOMStorage.getDOMStorageItems', { storageId })).entries);
  }

  private async readHidden(origin: string): Promise<void> {
    const items = await this.guarded.editStorage(origin, []);
    // A tab that came back meanwhile knows better.
    if (!this.tabAt(origin)) this.listener.onAll(origin, items);
  }

  private tabAt(origin: string): CDPSession | undefined {
    return [...this.tabs].find(([, at]) => at === origin)?.[0];
  }
}

function doubt(origins: Set<string>, origin = ''): void {
  if (!origin.startsWith('http')) return;
  if (origins.add(origin).size > MAX_DOUBTFUL) origins.delete(origins.keys().next().value as string);
}
