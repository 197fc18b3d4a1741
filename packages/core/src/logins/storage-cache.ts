import type { Page } from 'playwright-core';
import type { Outline } from '../browser/cdp/databases.ts';
import type { StorageEdits } from '../browser/cdp/hidden-page.ts';
import type { PageStorage } from '../browser/cdp/page-storage.ts';
import type { GuardedContext } from '../browser/context/host.ts';
import { MAX_STORED } from '../shared/stored.ts';
import { CookieJar } from './cookie-jar.ts';
import { databaseJson, isOutline, outlineItem, storeItem, storesOf } from './database-items.ts';
import { DatabaseWatch } from './database-watch.ts';
import {
  apply,
  type Changes,
  changesBetween,
  type Entries,
  type Entry,
  entriesOf,
  type Item,
  isItem,
  isMark,
  isSame,
  itemsIn,
  keyOf,
  sizeOf,
} from './entries.ts';
import { Losses, trim } from './losses.ts';
import { StorageWatch } from './storage-watch.ts';

/** A copy of one context's cookies, localStorage and IndexedDB that outlives it, kept up without opening a tab. */
export class StorageCache {
  readonly entries: Entries = new Map();
  readonly losses: Losses = new Losses();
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
      onAll: (origin, items) => this.replaceItems(origin, items),
    });
    this.databases = new DatabaseWatch(
      guarded.databases,
      onChange && {
        hasDatabases: (origin) => this.itemsOf(origin).some(isOutline),
        onOutlines: (origin, outlines) => this.replaceDatabases(origin, outlines),
        onRecords: (origin, store, records) => {
          const item = storeItem(origin, store, records);
          if (!this.pendingDatabases.has(origin))
            this.record(new Map([[keyOf(item), records ? item : undefined]]));
        },
        onLoss: this.losses.note,
      },
    );
    const unrestored = (origin: string): void => this.losses.note(origin, 'unrestored');
    this.pendingItems = new PendingEdits((origin, edits) => {
      for (const edit of edits) this.restored.push(edit);
      return guarded.editStorage(origin, edits);
    }, unrestored);
    this.pendingDatabases = new PendingEdits(async (origin, edits) => {
      for (const [name, json] of new Map(edits))
        if (!(await guarded.databases.write(origin, name, json))) unrestored(origin);
    }, unrestored);
    guarded.beforeDocument((url) => {
      const { origin } = new URL(url);
      this.databases.expect(origin);
      return this.restore(origin);
    });
  }

  /** The frames of other sites cost more to follow, so that is done only where logins are saved. */
  watch(page: Page, tab: PageStorage): void {
    this.storage.watch(page, tab);
    this.databases.watch(page, tab);
    if (this.onChange) this.storage.watchFrames(page);
  }

  /** Puts saved logins into the context. `atOnce`: their pages may be open already. */
  async load(changes: Changes, atOnce = false): Promise<void> {
    const origins = new Set<string>();
    const databases = new Map<string, Item>();
    for (const [key, entry] of changes) {
      if (entry && isMark(entry)) continue;
      const item = entry ?? this.entries.get(key);
      apply(this.entries, key, entry);
      if (!item || !isItem(item)) continue;
      if (item.database) databases.set(keyOf({ ...item, store: undefined }), item);
      else this.pendingItems.add(item.origin, item.name, entry ? item.value : null);
      origins.add(item.origin);
    }
    for (const [key, { origin, name }] of databases) {
      const outline = this.entries.get(key) as Item | undefined;
      // Unlike `join`, this copies no text until the site is visited.
      const json = outline && [...databaseJson(outline, this.entries)].reduce((all, part) => all + part);
      this.pendingDatabases.add(origin, name, json ?? null);
    }
    await this.cookies.put(changes);
    if (atOnce) await Promise.all([...origins].map((origin) => this.restore(origin)));
  }

  /** Brings the copy up to date, as far as the browser still answers. A store that rests waits for `databases.flush`. */
  async flush(): Promise<void> {
    await Promise.allSettled([this.cookies.refresh(), this.storage.flush(), this.databases.refresh()]);
  }

  private itemsOf(origin: string): Item[] {
    return itemsIn(this.entries).filter((item) => item.origin === origin);
  }

  private async restore(origin: string): Promise<void> {
    await Promise.all([this.pendingItems.apply(origin), this.pendingDatabases.apply(origin)]);
  }

  private replaceItems(origin: string, pairs: string[][]): void {
    // It is not empty because of a logout: it has yet to be restored.
    if (this.pendingItems.has(origin)) return;
    const before = this.itemsOf(origin).filter(({ database }) => !database);
    const now = pairs.map(([name = '', value = '']) => ({ origin, name, value }));
    this.record(changesBetween(entriesOf(before), entriesOf(now)));
  }

  /** The stores that are still there keep their records. */
  private replaceDatabases(origin: string, outlines: Outline[]): void {
    if (this.pendingDatabases.has(origin)) return;
    const before = entriesOf(this.itemsOf(origin).filter(({ database }) => database));
    const kept = outlines
      .flatMap(storesOf)
      .flatMap((store) => before.get(keyOf(storeItem(origin, store, ''))) ?? []);
    const now = outlines.map((outline) => outlineItem(origin, outline));
    this.record(changesBetween(before, entriesOf([...now, ...kept])));
  }

  private record(changes: Changes): void {
    for (const [key, entry] of changes) {
      if (isSame(this.entries.get(key), entry)) continue;
      apply(this.entries, key, entry);
      this.grown += entry ? sizeOf(entry) : 0;
      this.onChange?.(key, entry);
    }
    if (this.grown < MAX_STORED) return;
    this.grown = 0;
    // This only bounds the memory. The profile decides what is kept, and tells of the rest.
    trim(this.entries, undefined, 2 * MAX_STORED);
  }
}

/** Saved items of one kind that wait for their origin's first visit, so a large profile starts as fast as an empty one. */
class PendingEdits {
  private readonly waiting = new Map<string, { edits: StorageEdits; writing?: Promise<void> }>();

  constructor(
    private readonly write: (origin: string, edits: StorageEdits) => Promise<unknown>,
    private readonly onFailure: (origin: string) => void,
  ) {}

  has(origin: string): boolean {
    return this.waiting.has(origin);
  }

  /** `null` removes the item. */
  add(origin: string, name: string, value: string | null): void {
    const edits = this.waiting.get(origin)?.edits ?? [];
    edits.push([name, value]);
    this.waiting.set(origin, { edits });
  }

  /** If this fails, the page opens signed out; the saved items stay, and the next visit tries again. */
  apply(origin: string): Promise<void> | undefined {
    const queued = this.waiting.get(origin);
    if (!queued) return undefined;
    queued.writing ??= this.write(origin, queued.edits).then(
      () => void (this.waiting.get(origin) === queued && this.waiting.delete(origin)),
      () => {
        queued.writing = undefined;
        this.onFailure(origin);
      },
    );
    return queued.writing;
  }
}
