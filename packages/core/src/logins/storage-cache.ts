import type { Page } from 'playwright-core';
import type { StorageEdits } from '../browser/cdp/hooks/local-storage.ts';
import type { PageStorage } from '../browser/cdp/page-storage.ts';
import type { GuardedContext } from '../browser/context/host.ts';
import { CookieJar } from './cookie-jar.ts';
import { DatabaseWatch } from './database-watch.ts';
import {
  byOrigin,
  type Changes,
  changesBetween,
  type Entries,
  type Entry,
  entriesOf,
  type Item,
  isItem,
  isMark,
  isSame,
  keyOf,
  MAX_STORED,
  sizeOf,
  trim,
} from './entries.ts';
import { PendingEdits } from './pending-edits.ts';
import { StorageWatch } from './storage-watch.ts';

/** An origin's localStorage, or its IndexedDB. */
type Place = Pick<Item, 'origin' | 'database'>;

/** A copy of one context's cookies, localStorage and IndexedDB that outlives it, kept up without opening a tab. */
export class StorageCache {
  readonly entries: Entries = new Map();
  readonly cookies: CookieJar;
  readonly storage: StorageWatch;
  readonly databases: DatabaseWatch;
  /** The localStorage items that have been put back into the browser, for whoever looks for tokens in them to take. */
  readonly restored: StorageEdits = [];
  private readonly pendingItems: PendingEdits;
  private readonly pendingDatabases: PendingEdits;
  private grown = 0;

  constructor(
    guarded: GuardedContext,
    private readonly onChange?: (key: string, entry: Entry | undefined) => void,
  ) {
    this.cookies = new CookieJar(guarded.context, (changes) => this.record(changes));
    this.storage = new StorageWatch(guarded, {
      onItem: (origin, name, value) => {
        const item = { origin, name, value: value ?? '' };
        this.record(new Map([[keyOf(item), value === undefined ? undefined : item]]));
      },
      onAll: (origin, items) => this.replace({ origin }, items),
    });
    this.databases = new DatabaseWatch(
      guarded.databases,
      (origin) =>
        [...this.entries.values()].some(
          (entry) => isItem(entry) && entry.database && entry.origin === origin,
        ),
      (origin, all) => this.replace({ origin, database: true }, all),
    );
    this.pendingItems = new PendingEdits((origin, edits) => {
      for (const edit of edits) this.restored.push(edit);
      return guarded.editStorage(origin, edits);
    });
    this.pendingDatabases = new PendingEdits(guarded.databases.write);
    guarded.beforeDocument((url) => {
      const { origin } = new URL(url);
      this.databases.expect(origin);
      return this.restore(origin);
    });
  }

  /** IndexedDB and the frames of other sites cost more to follow, so that is done only where logins are saved. */
  watch(page: Page, tab: PageStorage): void {
    this.storage.watch(page, tab);
    if (!this.onChange) return;
    this.storage.watchFrames(page);
    this.databases.watch(page, tab);
  }

  /** Puts saved logins into the context. `atOnce`: their pages may be open already. */
  async load(changes: Changes, atOnce = false): Promise<void> {
    const origins = new Set<string>();
    for (const [key, entry] of changes) {
      if (entry && isMark(entry)) continue;
      const item = entry ?? this.entries.get(key);
      if (entry) this.entries.set(key, entry);
      else this.entries.delete(key);
      if (!item || !isItem(item)) continue;
      this.pendingOf(item).add(item.origin, item.name, entry ? item.value : null);
      origins.add(item.origin);
    }
    await this.cookies.put(changes);
    if (atOnce) await Promise.all([...origins].map((origin) => this.restore(origin)));
  }

  /** Brings the whole copy up to date, as far as the browser still answers. */
  async flush(): Promise<void> {
    await Promise.allSettled([this.cookies.refresh(), this.storage.flush(), this.databases.flush()]);
  }

  private pendingOf({ database }: Place): PendingEdits {
    return database ? this.pendingDatabases : this.pendingItems;
  }

  private async restore(origin: string): Promise<void> {
    await Promise.all([this.pendingItems.apply(origin), this.pendingDatabases.apply(origin)]);
  }

  private replace(place: Place, pairs: string[][]): void {
    // It is not empty because of a logout: it has yet to be restored.
    if (this.pendingOf(place).has(place.origin)) return;
    const stored = byOrigin(this.entries.values()).get(place.origin) ?? [];
    const before = stored.filter(({ database }) => database === place.database);
    const now = pairs.map(([name = '', value = '']) => ({ ...place, name, value }));
    this.record(changesBetween(entriesOf(before), entriesOf(now)));
  }

  private record(changes: Changes): void {
    for (const [key, entry] of changes) {
      if (isSame(this.entries.get(key), entry)) continue;
      if (entry) this.entries.set(key, entry);
      else this.entries.delete(key);
      this.grown += entry ? sizeOf(entry) : 0;
      this.onChange?.(key, entry);
    }
    if (this.grown < MAX_STORED) return;
    this.grown = 0;
    trim(this.entries);
  }
}
