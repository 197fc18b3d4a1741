import type { AuditRecord, Operator } from '@tabwarden/core';
import { LRUCache } from 'lru-cache';
import { type Entry, MAX_ENTRIES } from './feed.ts';

const PICTURE_BYTES = 32_000_000;

/** The picture of an approval goes by that approval's id. */
function pictureKey(record: AuditRecord, number: number): string | undefined {
  // Of a request that no tab sent, any picture would mislead.
  if (record.event === 'request') return record.decision === 'ask' && record.tab ? record.id : undefined;
  if (record.event === 'takeover') return record.id;
  return record.event === 'step' ? String(number) : undefined;
}

/** The latest records, and as many of their pictures as fit in a fixed amount of memory. */
export class Timeline {
  private readonly entries: Entry[] = [];
  private count = 0;
  private readonly pictures: LRUCache<string, Buffer<ArrayBuffer>>;
  private readonly taking = new Map<string, Promise<void>>();

  constructor(
    private readonly operator: Pick<Operator, 'picture'>,
    maxSize: number = PICTURE_BYTES,
  ) {
    this.pictures = new LRUCache({ maxSize, sizeCalculation: ({ length }) => length });
  }

  add(record: AuditRecord): void {
    const number = ++this.count;
    const picture = pictureKey(record, number);
    if (this.entries.push({ number, record, picture }) > MAX_ENTRIES) this.entries.shift();
    const tab = record.event === 'request' ? record.tab : undefined;
    if (picture && record.session) this.taking.set(picture, this.take(picture, record.session, tab));
  }

  after(number: number): Entry[] {
    return this.entries.filter((entry) => entry.number > number);
  }

  /** A JPEG. Nothing if none could be taken, or it has made room for later ones. */
  async picture(key: string): Promise<Buffer<ArrayBuffer> | undefined> {
    await this.taking.get(key);
    return this.pictures.get(key);
  }

  private async take(key: string, session: string, tab: string | undefined): Promise<void> {
    const data = await this.operator.picture(session, tab);
    if (data) this.pictures.set(key, Buffer.from(data, 'base64'));
    this.taking.delete(key);
  }
}
