import type { Frame } from '../browser/cdp/frame.ts';
import { changedItems, type StoredItem } from '../browser/cdp/page-storage.ts';
import { FRAME_ANSWER_MS } from '../browser/tab/settle.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import { credentialsInItem } from '../logins/stored-credentials.ts';
import { within } from '../shared/waiting.ts';

/** For each kind of token. Both together leave most of the redactor's room to cookies. */
const MAX_TOKENS = 200;
const MAX_CHARACTERS = 80_000;

interface Reading {
  since: number;
  done: Promise<void>;
  /** The one reading that all who came during this one wait for. */
  next?: Promise<void>;
}

/** The latest tokens in a session's localStorage and sessionStorage. */
export class StoredTokens {
  /** Apart, so that a cache full of random ids cannot push a login's token out. */
  private readonly certain = new Set<string>();
  private readonly guessed = new Set<string>();
  private readonly readings = new WeakMap<Frame, Reading>();

  get all(): string[] {
    return [...this.guessed, ...this.certain];
  }

  /** The browser's events tell of items that have gone again, but they come late. So each document is asked too. */
  async refresh(tabs: Tabs | undefined): Promise<void> {
    const open = tabs && !tabs.closed ? tabs.all() : [];
    const frames = open.flatMap((tab) => (tab.stalled || tab.navigation.pending ? [] : tab.frames()));
    await within(Promise.all(frames.map((frame) => this.read(frame))), FRAME_ANSWER_MS, null);
    for (const tab of open) this.note(tab.session.storage.takeWritten());
  }

  private read(frame: Frame): Promise<void> | undefined {
    const running = this.readings.get(frame);
    if (running) {
      running.next ??= running.done.then(() => this.read(frame));
      // A busy document holds up one call, and not every call.
      return Date.now() - running.since < FRAME_ANSWER_MS ? running.next : undefined;
    }
    const done = changedItems(frame).then((items) => {
      this.readings.delete(frame);
      this.note(items);
    });
    this.readings.set(frame, { since: Date.now(), done });
    return done;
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
