import type { HttpRequest } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import type { ErrorCode } from '../../shared/result.ts';
import { EARLY_REFUSAL_MS, WRITE_PATIENCE_MS } from '../../shared/time-limits.ts';
import type { StateWatcher } from '../../shared/waiting.ts';
import type { Claim } from './owners.ts';

export interface Request {
  method: string;
  url: string;
  status: number | null;
  resource_type: string;
  error?: string;
  /** A mock answered it, and it was not sent. */
  mocked?: true;
}

/** Why a request did not leave. */
export interface Refusal {
  error: ErrorCode;
  message: string;
}

/** A request that may change something on its server. */
export interface Write {
  /** The hops of a redirect share it. */
  readonly id: string;
  /** As results list it. */
  readonly request: Request;
  /** It is `partial` if its body is too large to have been kept, or holds a file. */
  readonly sent: HttpRequest & { body: string };
  /** Where the page sent it, before any redirect. */
  readonly firstUrl: string;
  /** The frame that sent it, or that its answer will be shown in. */
  readonly frame: { id: string | undefined; url: string; isMain: boolean };
  /** For one that was held, when it was approved. */
  startedAt: number;
  /** It repeats what the page sends unasked. */
  readonly polls: boolean;
  /** It is no poll, and the caller had acted on its page before it began. */
  readonly caused: boolean;
  /** It began during an action. */
  readonly prompted: boolean;
  owner: Claim;
  /** Resolves once its body is known as far as it will be, and whether it is only a query. */
  classified?: Promise<unknown>;
  /** `unknown`: no answer will be seen, though the server may have acted. `none`: it was a query, or was sent on. */
  fate: 'open' | 'accepted' | 'failed' | 'unknown' | 'none';
  /** The page gave it up, as a search does when the next letter is typed. */
  calledOff?: boolean;
  refusal?: Refusal;
  /** The body of an answer that is a failure. */
  answer?: Promise<string>;
  /** What the page was sent on to, by GET. */
  ledTo?: Request;
  /** Its form came back with fields marked invalid. */
  cameBack?: boolean;
  /** A result has listed its failure. */
  listed?: boolean;
  /** A call has failed because of it. */
  told?: boolean;
}

interface Listed {
  request: Request;
  prompted: boolean;
}

export const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
const MAX_RECENT = 200;
const MAX_OWNED = 1000;
const MAX_LISTED = 100;

/** The fate of one context's writes, whichever tab, frame or worker sent them and whenever they end. */
export class Writes {
  /** The latest ones, oldest first. */
  readonly recent: Write[] = [];
  /** Those that an input sent, which a page's polls do not crowd out. */
  readonly owned: Write[] = [];
  private readonly open = new Set<Write>();
  /** Failures that no result has reported yet, and whether an action was waiting for each. */
  private failures: Listed[] = [];
  private unlisted = 0;
  /** A guard may refuse a request before its page has announced it. */
  private readonly refusals = new LRUCache<string, Refusal>({ max: MAX_RECENT });
  /** The same by method and URL, for one that a service worker passes on. */
  private readonly unclaimed = new LRUCache<string, Refusal>({ max: MAX_RECENT, ttl: EARLY_REFUSAL_MS });
  private readonly suspects = new WeakMap<Write, Refusal>();

  constructor(
    private readonly watcher: StateWatcher,
    /** Whether it waits for the operator. */
    readonly isHeld: (request: Request) => boolean,
  ) {}

  begin(write: Write): void {
    this.open.add(write);
    const early = this.unclaimed.get(`${write.sent.method} ${write.sent.url}`);
    if (early) this.suspects.set(write, early);
    if (this.recent.push(write) > MAX_RECENT) this.recent.shift();
    if (!write.owner() || this.owned.push(write) <= MAX_OWNED) return;
    const spent = this.owned.findIndex(({ fate, told }) => told || fate === 'accepted' || fate === 'none');
    this.owned.splice(Math.max(spent, 0), 1);
  }

  /** The request of this id was kept from leaving, whatever its page has been told. */
  noteRefusal(id: string | undefined, { method, url }: HttpRequest, refusal: Refusal): void {
    const known = this.recent.findLast((one) => one.id === id);
    // A service worker passes a page's request on under another id.
    const passed = known
      ? undefined
      : [...this.open].find(({ sent }) => sent.method === method && sent.url === url);
    if (passed) this.suspects.set(passed, refusal);
    else if (!known) this.unclaimed.set(`${method} ${url}`, refusal);
    if (id) this.refusals.set(id, refusal);
    if (known?.fate === 'failed' || known?.fate === 'unknown') this.refuse(known);
  }

  /** A request with `keepalive` outlives its page, and only the network then tells of its answer. */
  noteLateAnswer(id: string, status: number): void {
    const write = this.recent.findLast((one) => one.id === id);
    if (write?.fate !== 'unknown') return;
    Object.assign(write.request, { status, error: undefined });
    write.fate = status < 400 ? 'accepted' : 'failed';
    if (status < 400) this.failures = this.failures.filter(({ request }) => request !== write.request);
    this.watcher.notify();
  }

  private refuse(write: Write): void {
    write.refusal =
      write.request.status === null ? (this.refusals.get(write.id) ?? this.suspects.get(write)) : undefined;
    if (!write.refusal) return;
    if (write.fate === 'unknown') write.request.error = `It was not sent (${write.refusal.error}).`;
    write.fate = 'failed';
  }

  end(write: Write, fate: Exclude<Write['fate'], 'open'>, error?: string): void {
    if (!this.open.delete(write)) return;
    write.fate = fate;
    if (error) write.request.error = error;
    if (fate === 'failed' || fate === 'unknown') this.refuse(write);
    // Nobody waits for the answer to a beacon or to the page's own business, so its absence is no news.
    const missed = fate === 'unknown' && write.caused && write.request.resource_type !== 'ping';
    if (write.fate === 'failed' || missed) this.noteFailure(write.request, write.prompted);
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
    const isOld = ({ startedAt }: Write): boolean => Date.now() - startedAt > WRITE_PATIENCE_MS;
    const waitedFor = this.pending.filter(({ request }) => !this.isHeld(request));
    await this.watcher.until(
      () => waitedFor.every((write) => write.fate !== 'open' || isOld(write)),
      WRITE_PATIENCE_MS,
      signal,
    );
  }

  takeFailures(): { failures: Listed[]; unlisted: number } {
    const { failures, unlisted } = this;
    for (const write of this.owned) write.listed = write.fate !== 'open';
    this.failures = [];
    this.unlisted = 0;
    return { failures, unlisted };
  }
}
