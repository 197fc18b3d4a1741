import type { StorageEdits } from '../browser/cdp/hooks/local-storage.ts';
import type { GuardedContext } from '../browser/context/host.ts';
import { CookieJar } from './cookie-jar.ts';
import {
  byOrigin,
  type Changes,
  changesBetween,
  type Entries,
  type Entry,
  entriesOf,
  isItem,
  isSame,
  keyOf,
  MAX_STORED,
  sizeOf,
  trim,
} from './entries.ts';
import { StorageWatch } from './storage-watch.ts';

/** A copy of one context's cookies and localStorage that outlives it, kept up without opening a tab. */
export class StorageCache {
  readonly entries: Entries = new Map();
  readonly cookies: CookieJar;
  readonly storage: StorageWatch;
  /** An origin gets its localStorage when it is first visited, so a large profile starts as fast as an empty one. */
  private readonly waiting = new Map<string, { edits: StorageEdits; writing?: Promise<void> }>();
  /** The items that have been put back into the browser, for whoever looks for tokens in them to take. */
  readonly restored: StorageEdits = [];
  private grown = 0;

  constructor(
    private readonly guarded: GuardedContext,
    private readonly onChange?: (key: string, entry: Entry | undefined) => void,
  ) {
    this.cookies = new CookieJar(guarded.context, (changes) => this.record(changes));
    this.storage = new StorageWatch(guarded, {
      onItem: (origin, name, value) => {
        const item = { origin, name, value: value ?? '' };
        this.record(new Map([[keyOf(item), value === undefined ? undefined : item]]));
      },
      onAll: (origin, items) => this.replace(origin, items),
    });
    guarded.beforeDocument((url) => this.restore(new URL(url).origin));
  }

  /** Puts saved logins into the context. `atOnce`: their pages may be open already. */
  async load(changes: Changes, atOnce = false): Promise<void> {
    const origins = new Set<string>();
    for (const [key, entry] of changes) {
      const item = entry ?? this.entries.get(key);
      if (entry) this.entries.set(key, entry);
      else this.entries.delete(key);
      if (!item || !isItem(item)) continue;
      const queued = this.waiting.get(item.origin);
      const edits = queued?.edits ?? [];
      edits.push([item.name, entry ? item.value : null]);
      this.waiting.set(item.origin, { edits });
      origins.add(item.origin);
    }
    await this.cookies.put(changes);
    if (atOnce) await Promise.all([...origins].map((origin) => this.restore(origin)));
  }

  /** If this fails, the page opens signed out; the saved items stay, and the next visit tries again. */
  private restore(origin: string): Promise<void> | undefined {
    const queued = this.waiting.get(origin);
    if (!queued) return undefined;
    if (!queued.writing) for (const edit of queued.edits) this.restored.push(edit);
    queued.writing ??= this.guarded.editStorage(origin, queued.edits).then(
      () => void (this.waiting.get(origin) === queued && this.waiting.delete(origin)),
      () => (queued.writing = undefined),
    );
    return queued.writing;
  }

  private replace(origin: string, pairs: string[][]): void {
    // It is not empty because of a logout: it has yet to be restored.
    if (this.waiting.has(origin)) return;
    const before = byOrigin(this.entries.values()).get(origin) ?? [];
    const now = pairs.map(([name = '', value = '']) => ({ origin, name, value }));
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
