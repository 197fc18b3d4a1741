import { LRUCache } from 'lru-cache';
import type { CDPSession, Page, Frame as PageFrame } from 'playwright-core';
import recordsSource from '../../injected/stored-records.ts?script';
import type { StoreName } from '../../shared/stored.ts';
import type { Frame } from './frame.ts';

export type StoredItem = [key: string, value: string];

/** With no store, any may have changed. */
export type StoreChange = [origin: string, store?: StoreName];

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

const MAX_CHANGED_STORES = 500;
const MAX_WRITTEN = 100;
const LONGEST_WRITTEN = 20_000;

/** It runs in our isolated world and compares there, so a large store that stays the same is sent once. */
const CHANGED_ITEMS = `JSON.stringify({ origin, items: ['localStorage', 'sessionStorage'].flatMap((area) => {
  try {
    const storage = window[area];
    const keyAt = (_, index) => Storage.prototype.key.call(storage, index);
    const keys = Array.from({ length: Reflect.get(Storage.prototype, 'length', storage) }, keyAt);
    const now = new Map(keys.map((key) => [key, Storage.prototype.getItem.call(storage, key)]));
    const before = window[Symbol.for(area)];
    window[Symbol.for(area)] = now;
    return [...now].filter(([key, value]) => before?.get(key) !== value);
  } catch {
    return [];
  }
}) })`;

async function askDocument<T>(frame: Frame, expression: string): Promise<T | undefined> {
  try {
    const contextId = await frame.contextId();
    const { result } = await frame.cdp.send('Runtime.evaluate', {
      expression,
      contextId,
      awaitPromise: true,
    });
    return JSON.parse(result.value);
  } catch {
    return undefined;
  }
}

/** What is new in a document's localStorage and sessionStorage since it was last asked. Nothing if it has gone. */
export const changedItems = (frame: Frame): Promise<{ origin: string; items: StoredItem[] } | undefined> =>
  askDocument(frame, CHANGED_ITEMS);

/** What is new in those stores of a document's IndexedDB, or in all if one is left open. Nothing if it has gone. */
export function changedRecords(
  frame: Frame,
  stores: (StoreName | undefined)[],
): Promise<StoredItem[] | undefined> {
  const expression = `(() => { ${recordsSource}; return tabwarden.changedRecords(${JSON.stringify(stores)}); })()`;
  return askDocument(frame, expression);
}

/** The web storage that one tab sees. */
export class PageStorage {
  private readonly written: StoredItem[] = [];
  private readonly changedStores = new LRUCache<string, StoreChange>({ max: MAX_CHANGED_STORES });

  constructor(private readonly cdp: CDPSession) {}

  /** For a page on which we have no session yet, or for a frame of it that lives in another process. */
  static async of(page: Page, frame?: PageFrame): Promise<PageStorage> {
    return new PageStorage(await page.context().newCDPSession(frame ?? page));
  }

  watch(listener: PageStorageListener): void {
    const { cdp } = this;
    const changed = ({ storageId, key, newValue }: StorageEvent): void => {
      if (key !== undefined && newValue && newValue.length <= LONGEST_WRITTEN) {
        if (this.written.push([key, newValue]) > MAX_WRITTEN) this.written.shift();
      }
      const origin = storageId.isLocalStorage && WEB_KEY.exec(storageId.storageKey ?? '')?.[1];
      if (!origin) return;
      if (key === undefined) listener.onCleared(origin);
      else listener.onItem(origin, key, newValue);
    };
    cdp.on('DOMStorage.domStorageItemAdded', changed);
    cdp.on('DOMStorage.domStorageItemUpdated', changed);
    cdp.on('DOMStorage.domStorageItemRemoved', changed);
    cdp.on('DOMStorage.domStorageItemsCleared', changed);
    this.onDatabaseChange((...change) => this.changedStores.set(JSON.stringify(change), change));
    cdp.on('Page.frameNavigated', ({ frame }) => frame.parentId || listener.onArrival(frame.url));
    cdp.on('Page.frameRequestedNavigation', () => listener.onLeaving());
    for (const method of ['DOMStorage.enable', 'Page.enable'] as const) cdp.send(method).catch(() => {});
  }

  /** Asks for word of changes to this origin's IndexedDB, whichever page or worker of the context makes them. */
  followDatabases(origin: string): void {
    this.cdp.send('Storage.trackIndexedDBForStorageKey', { storageKey: `${origin}/` }).catch(() => {});
  }

  /** With no store, databases have come, gone or been upgraded, and any store may have changed. */
  onDatabaseChange(listener: (origin: string, store?: StoreName) => void): void {
    this.cdp.on('Storage.indexedDBListUpdated', ({ origin }) => listener(origin));
    this.cdp.on('Storage.indexedDBContentUpdated', ({ origin, databaseName, objectStoreName }) =>
      listener(origin, [databaseName, objectStoreName]),
    );
  }

  /** The stores that have changed while the tab was watched, each once. */
  takeChangedStores(): StoreChange[] {
    const changes = [...this.changedStores.values()];
    this.changedStores.clear();
    return changes;
  }

  /** The latest short items that were set while the tab was watched, in either kind of storage. */
  takeWritten(): StoredItem[] {
    return this.written.splice(0);
  }

  /** Fails unless the tab is at that origin. */
  async read(origin: string): Promise<string[][]> {
    const storageId = { storageKey: `${origin}/`, isLocalStorage: true };
    return (await this.cdp.send('DOMStorage.getDOMStorageItems', { storageId })).entries;
  }
}
