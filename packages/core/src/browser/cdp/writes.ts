import type { StateWatcher } from '../../shared/waiting.ts';

export interface Request {
  method: string;
  url: string;
  status: number | null;
  resource_type: string;
  error?: string;
}

/** A request that may change something on its server. */
export interface Write {
  readonly request: Request;
  readonly startedAt: number;
  /** Nothing if it is too large to have been kept, or holds a file. */
  readonly body: string | undefined;
  /** It repeats what the page sends unasked. */
  readonly polls: boolean;
  /** It is no poll, and the caller had acted on its page before it began. */
  readonly caused: boolean;
  /** It began during an action. */
  readonly prompted: boolean;
  /** `unknown`: no answer will be seen, though the server may have acted. `none`: it was a query, or was sent on. */
  fate: 'open' | 'accepted' | 'failed' | 'unknown' | 'none';
}

/** The first of these writes that is not known to be accepted. One that was sent again has the fate of its last try. */
export function firstUnaccepted(writes: Write[]): Write | undefined {
  const sent = writes.filter(({ fate }) => fate !== 'none');
  const last = [
    ...new Map(sent.map((write) => [`${write.request.method} ${write.request.url}`, write])).values(),
  ];
  return last.find(({ fate }) => fate === 'open') ?? last.find(({ fate }) => fate !== 'accepted');
}

const MAX_RECENT = 200;
const MAX_LISTED = 100;
/** A call that reads the page or leaves it first gives an action's write until it is this old. */
const PATIENCE_MS = 8000;

/** The fate of one context's writes, whichever tab, frame or worker sent them and whenever they end. */
export class Writes {
  /** The latest ones, oldest first. */
  readonly recent: Write[] = [];
  /** Whether it waits for the operator. No action waits for such a request. */
  isHeld: (request: Request) => boolean = () => false;
  private readonly open = new Set<Write>();
  /** Failures that no result has reported yet, and whether an action was waiting for each. */
  private failures: { request: Request; prompted: boolean }[] = [];
  private unlisted = 0;

  constructor(private readonly watcher: StateWatcher) {}

  begin(write: Write): void {
    this.open.add(write);
    if (this.recent.push(write) > MAX_RECENT) this.recent.shift();
  }

  end(write: Write, fate: Exclude<Write['fate'], 'open'>, error?: string): void {
    if (!this.open.delete(write)) return;
    write.fate = fate;
    if (error) write.request.error = error;
    // Nobody waits for the answer to a beacon or to the page's own business, so its absence is no news.
    const missed = fate === 'unknown' && write.caused && write.request.resource_type !== 'ping';
    if (fate === 'failed' || missed) this.noteFailure(write.request, write.prompted);
    this.watcher.notify();
  }

  /** Also takes the reads that an action waited for. */
  noteFailure(request: Request, prompted: boolean): void {
    const { method, url, status } = request;
    const isSame = ({ request: other }: { request: Request }): boolean =>
      other.method === method && other.url === url && other.status === status;
    if (!prompted && this.failures.some(isSame)) return;
    if (this.failures.length < MAX_LISTED) this.failures.push({ request, prompted });
    else this.unlisted++;
  }

  /** The writes that an action may have caused, and that have no answer yet. */
  get pending(): Write[] {
    return [...this.open].filter(({ caused, request }) => caused && request.resource_type !== 'ping');
  }

  /** Waits a while for those, since leaving the page would cut them off. */
  async answered(signal: AbortSignal): Promise<void> {
    const isOld = ({ startedAt }: Write): boolean => Date.now() - startedAt > PATIENCE_MS;
    const waitedFor = this.pending.filter(({ request }) => !this.isHeld(request));
    await this.watcher.until(
      () => waitedFor.every((write) => write.fate !== 'open' || isOld(write)),
      PATIENCE_MS,
      signal,
    );
  }

  takeFailures(): { failures: { request: Request; prompted: boolean }[]; unlisted: number } {
    const { failures, unlisted } = this;
    this.failures = [];
    this.unlisted = 0;
    return { failures, unlisted };
  }
}
