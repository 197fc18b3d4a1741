import type { StorageEdits } from '../browser/cdp/hooks/local-storage.ts';

/** Saved items of one kind that wait for their origin's first visit, so a large profile starts as fast as an empty one. */
export class PendingEdits {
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
