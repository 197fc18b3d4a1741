import { LRUCache } from 'lru-cache';

/** The characters a millisecond that saving may write over time: for news, and for what keeps changing. */
const RATE = 20_000;
const RESTLESS_RATE = 1000;
const RESTLESS_MS = 60_000;

/**
 * Each save writes the whole file, so a large one is saved less often. A heartbeat or a draft must not keep the disk
 * busy, and a new token must not wait for that.
 */
export class Pace {
  private readonly lately = new LRUCache<string, true>({ max: 10_000, ttl: RESTLESS_MS });
  private last = { at: 0, size: 0 };

  noteSaved(keys: Iterable<string>, size: number): void {
    for (const key of keys) this.lately.set(key, true);
    this.last = { at: Date.now(), size };
  }

  /** Whether changes to these entries should be saved by now. */
  isDue(keys: Iterable<string>): boolean {
    const rate = [...keys].every((key) => this.lately.has(key)) ? RESTLESS_RATE : RATE;
    return Date.now() - this.last.at >= this.last.size / rate;
  }
}
