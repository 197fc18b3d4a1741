import { invalid } from '../actions/input.ts';
import { DocumentGone } from '../browser/cdp/frame.ts';
import type { Result } from '../shared/result.ts';

const MAX_CURSORS = 64;

/** The next parts of a session's recent results. */
export class Cursors {
  private count = 0;
  private readonly parts = new Map<string, () => Promise<Result>>();

  add(next: () => Promise<Result>): string {
    const cursor = `c${++this.count}`;
    this.parts.set(cursor, next);
    this.parts.delete(`c${this.count - MAX_CURSORS}`);
    return cursor;
  }

  async follow(cursor: unknown): Promise<Result> {
    const next = this.parts.get(String(cursor).trim().toLowerCase());
    if (!next)
      throw invalid('cursor is not a recent next_cursor of this session. Make the call again without it.');
    return next().catch((error) => {
      throw error instanceof DocumentGone
        ? invalid('cursor is from a page that is no longer open. Make the call again without it.')
        : error;
    });
  }

  clear(): void {
    this.parts.clear();
  }
}
