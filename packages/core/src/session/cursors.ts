import { randomBytes } from 'node:crypto';
import { DocumentGone } from '../browser/cdp/frame.ts';
import type { Result } from '../shared/result.ts';
import { invalid } from '../shared/result.ts';

const MAX_CURSORS = 64;

/** `ready`: the session knows its latest cookies, and can redact them. */
type Next = (ready: Promise<void>) => Promise<Result>;

/** The next parts of recent results. */
export class Cursors {
  private count = 0;
  private readonly parts = new Map<string, Next>();

  /** `shared`: several callers use them, so none may guess another's. */
  constructor(private readonly shared = false) {}

  add(next: Next): string {
    const cursor = `c${this.shared ? randomBytes(12).toString('hex') : ++this.count}`;
    this.parts.set(cursor, next);
    if (this.parts.size > MAX_CURSORS) this.parts.delete(this.parts.keys().next().value as string);
    return cursor;
  }

  async follow(cursor: unknown, ready: Promise<void>): Promise<Result> {
    const next = this.parts.get(String(cursor).trim().toLowerCase());
    if (!next)
      throw invalid('cursor is not a recent next_cursor of this session. Make the call again without it.');
    return next(ready).catch((error) => {
      throw error instanceof DocumentGone
        ? invalid('cursor is from a page that is no longer open. Make the call again without it.')
        : error;
    });
  }

  clear(): void {
    this.parts.clear();
  }
}
