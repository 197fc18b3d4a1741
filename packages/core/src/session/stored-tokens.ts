import { LRUCache } from 'lru-cache';
import type { Frame } from '../browser/cdp/frame.ts';
import {
  changedItems,
  changedRecords,
  type StoreChange,
  type StoredItem,
} from '../browser/cdp/page-storage.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import { credentialsInItem } from '../logins/stored-credentials.ts';
import { FRAME_ANSWER_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';

/** For each kind of token. Both together leave most of the redactor's room to cookies. */
const MAX_TOKENS = 200;
const MAX_CHARACTERS = 80_000;
const MAX_UNREAD = 500;

interface Reading {
  since: number;
  done: Promise<void>;
  /** The one reading that all who came during this one wait for. */
  next?: Promise<void>;
}

/** Has each document do one kind of reading, one at a time. */
class Readings {
  private readonly running = new WeakMap<Frame, Reading>();

  /** `work` starts after this was called. */
  read(frame: Frame, work: () => Promise<void>): Promise<void> | undefined {
    const running = this.running.get(frame);
    if (running) {
      running.next ??= running.done.then(() => this.read(frame, work));
      // A busy document holds up one call, and not every call.
      return Date.now() - running.since < FRAME_ANSWER_MS ? running.next : undefined;
    }
    const done = work().finally(() => this.running.delete(frame));
    this.running.set(frame, { since: Date.now(), done });
    return done;
  }
}

/** The latest tokens in a session's localStorage, sessionStorage and IndexedDB. */
export class StoredTokens {
  /** Apart, so that a cache full of random ids cannot push a login's token out. */
  private readonly certain = new Set<string>();
  private readonly guessed = new Set<string>();
  private readonly ofItems = new Readings();
  private readonly ofRecords = new Readings();
  private readonly origins = new WeakMap<Frame, string>();
  /** They wait for a document of their origin. */
  private readonly unread = new LRUCache<string, StoreChange>({ max: MAX_UNREAD });

  get all(): string[] {
    return [...this.guessed, ...this.certain];
  }

  /** The browser's events tell of items that have gone again, but they come late. So each document is asked too. */
  async refresh(tabs: Tabs | undefined): Promise<void> {
    const open = (): Tab[] => (tabs && !tabs.closed ? tabs.all() : []);
    const frames = open().flatMap((tab) => (tab.stalled || tab.navigation.pending ? [] : tab.frames()));
    const read = async (frame: Frame): Promise<void> => {
      await this.ofItems.read(frame, () => this.readItems(frame));
      for (const tab of open()) this.noteChanges(tab.devtools.storage.takeChangedStores());
      await this.ofRecords.read(frame, () => this.readRecords(frame));
    };
    await within(Promise.all(frames.map(read)), FRAME_ANSWER_MS, null);
    for (const tab of open()) this.note(tab.devtools.storage.takeWritten());
  }

  private async readItems(frame: Frame): Promise<void> {
    const { origin = '', items = [] } = (await changedItems(frame)) ?? {};
    this.origins.set(frame, origin);
    this.note(items);
  }

  /** Only stores that the browser said have changed are read, so most calls ask for nothing. */
  private async readRecords(frame: Frame): Promise<void> {
    const changes = [...this.unread.values()].filter(([origin]) => origin === this.origins.get(frame));
    if (changes.length === 0) return;
    for (const change of changes) this.unread.delete(JSON.stringify(change));
    const items = await changedRecords(
      frame,
      changes.map(([, store]) => store),
    );
    if (items) this.note(items);
    else this.noteChanges(changes);
  }

  private noteChanges(changes: StoreChange[]): void {
    for (const change of changes) this.unread.set(JSON.stringify(change), change);
  }

  note(items: StoredItem[]): void {
    if (items.length === 0) return;
    for (const { text, certain } of items.flatMap(([key, value]) => credentialsInItem(key, value))) {
      const tokens = certain ? this.certain : this.guessed;
      tokens.delete(text);
      tokens.add(text);
    }
    for (const tokens of [this.certain, this.guessed]) {
      let characters = [...tokens].reduce((sum, text) => sum + text.length, 0);
      for (const oldest of tokens) {
        if (tokens.size <= MAX_TOKENS && characters <= MAX_CHARACTERS) break;
        tokens.delete(oldest);
        characters -= oldest.length;
      }
    }
  }
}
