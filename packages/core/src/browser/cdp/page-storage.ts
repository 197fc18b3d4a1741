import type { CDPSession, Page } from 'playwright-core';

export interface PageStorageListener {
  /** `undefined`: the item was removed. */
  onItem(origin: string, name: string, value: string | undefined): void;
  onCleared(origin: string): void;
  /** The tab shows a new document. */
  onArrival(url: string): void;
  /** The page, or one of its frames, has asked for another document. */
  onLeaving(): void;
}

interface StorageEvent {
  storageId: { storageKey?: string; isLocalStorage: boolean };
  key?: string;
  newValue?: string;
}

/** A partitioned key has more after its origin, and belongs to a frame inside another site. */
const WEB_KEY = /^(https?:\/\/[^/]+)\/$/;

/** The localStorage that one tab sees. */
export class PageStorage {
  constructor(private readonly cdp: CDPSession) {}

  /** For a page on which we have no session yet. */
  static async of(page: Page): Promise<PageStorage> {
    return new PageStorage(await page.context().newCDPSession(page));
  }

  watch(listener: PageStorageListener): void {
    const { cdp } = this;
    const changed = ({ storageId, key, newValue }: StorageEvent): void => {
      const origin = storageId.isLocalStorage && WEB_KEY.exec(storageId.storageKey ?? '')?.[1];
      if (!origin) return;
      if (key === undefined) listener.onCleared(origin);
      else listener.onItem(origin, key, newValue);
    };
    cdp.on('DOMStorage.domStorageItemAdded', changed);
    cdp.on('DOMStorage.domStorageItemUpdated', changed);
    cdp.on('DOMStorage.domStorageItemRemoved', changed);
    cdp.on('DOMStorage.domStorageItemsCleared', changed);
    cdp.on('Page.frameNavigated', ({ frame }) => frame.parentId || listener.onArrival(frame.url));
    cdp.on('Page.frameRequestedNavigation', () => listener.onLeaving());
    for (const method of ['DOMStorage.enable', 'Page.enable'] as const) cdp.send(method).catch(() => {});
  }

  /** Fails unless the tab is at that origin. */
  async read(origin: string): Promise<string[][]> {
    const storageId = { storageKey: `${origin}/`, isLocalStorage: true };
    return (await this.cdp.send('DOMStorage.getDOMStorageItems', { storageId })).entries;
  }
}
