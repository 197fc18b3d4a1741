/** What a request is known by, so that its repeats can be counted. */
export interface Repeatable {
  method: string;
  url: string;
  /** For a write: its body, and the code that sent it. */
  write?: { body: string | undefined; caller: string } | undefined;
}

const MAX_COUNTED = 500;
/** An address that is read more often than this, unprompted or within one action, is being polled. */
const REPEATS = 3;
/** A write is a poll once the page has sent its like this often by itself. */
const UNPROMPTED_WRITES = 2;

function count(counts: Map<string, number>, key: string): void {
  if (counts.size > MAX_COUNTED) counts.clear();
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Polls differ only in a counter or a time. */
const addressOf = ({ method, url }: Repeatable): string =>
  `${method} ${url.replace(/\?.*/, (query) => query.replace(/[\d.]+/g, ''))}`;

/** The same for a request and its repeats. */
export function likeOf(request: Repeatable): string {
  const { write } = request;
  return addressOf(request) + (write ? ` ${write.caller} ${write.body?.replace(/\d+/g, '')}` : '');
}

/** Tells the requests that a page repeats by itself from those that an action set off. */
export class Polls {
  private readonly unprompted = new Map<string, number>();
  /** Since the last action began. */
  private prompted = new Map<string, number>();
  acting = false;

  beginAction(): void {
    this.prompted = new Map();
    this.acting = true;
  }

  endAction(): void {
    this.acting = false;
  }

  forget(): void {
    this.unprompted.clear();
  }

  /** Counts the request, and says whether it is a poll. `owned`: it follows from an action, which may have ended. */
  isPoll(request: Repeatable, owned: boolean): boolean {
    const { method, url, write } = request;
    const like = likeOf(request);
    // One action may write to many records, which differ only in their ids.
    const same = write ? `${method} ${write.caller} ${`${url} ${write.body}`.replace(/\d{10,}/g, '')}` : like;
    const before = this.unprompted.get(like) ?? 0;
    // Writes whose bodies are not known may all differ.
    if (write && write.body === undefined) return false;
    const isPrompted = this.acting || owned;
    count(isPrompted ? this.prompted : this.unprompted, isPrompted ? same : like);
    return (
      before >= (write ? UNPROMPTED_WRITES : REPEATS + 1) ||
      (isPrompted && (this.prompted.get(same) ?? 0) > REPEATS)
    );
  }
}
