import type { CDPSession } from 'playwright-core';
import { clip } from '../../shared/marks.ts';
import type { StateWatcher } from '../../shared/waiting.ts';
import { READING_METHODS } from './hooks/requests.ts';
import type { Writes } from './writes.ts';

export interface Request {
  method: string;
  url: string;
  status: number | null;
  resource_type: string;
  error?: string;
}

interface OpenRequest {
  request: Request;
  loaderId: string;
  /** When an action stops waiting for it. */
  waitUntil: number;
  awaited: boolean;
}

const MAX_LOGGED = 500;
const MAX_OPEN = 1000;
const MAX_URL = 2000;
const LOGGED = new Set(['document', 'xhr', 'fetch', 'eventsource', 'ping', 'websocket', 'other']);
const AWAITED = new Set(['document', 'xhr', 'fetch', 'script', 'stylesheet']);
/** A body that is still coming this long after its headers is a stream. */
const STREAM_MS = 700;
const FRAME_MS = 700;
/** An address that is asked for this often, unprompted or within one action, is being polled. */
const POLL_COUNT = 3;

/** A tab's requests: the recent ones for the log, and the open ones that an action waits for. */
export class Traffic {
  readonly log: Request[] = [];
  total = 0;
  /** Counts the awaited requests that have ended. */
  ended = 0;
  /** The running action's requests for data that failed. */
  failed: Request[] = [];
  /** The running action's first request that writes. */
  wrote: Request | undefined;
  private readonly openRequests = new Map<string, OpenRequest>();
  private readonly unprompted = new Map<string, number>();
  private inAction: Map<string, number> | undefined;

  constructor(
    private readonly watcher: StateWatcher,
    private readonly reasonFor: (url: string) => string | undefined,
    readonly writes: Writes,
  ) {}

  begin(): void {
    this.inAction = new Map();
    this.failed = [];
    this.wrote = undefined;
    for (const open of this.openRequests.values()) open.awaited = false;
  }

  end(): void {
    this.inAction = undefined;
  }

  get busy(): boolean {
    const now = Date.now();
    return [...this.openRequests.values()].some(({ awaited, waitUntil }) => awaited && waitUntil > now);
  }

  /** The URL of an open request to this bare origin. */
  urlAt(origin: string): string | undefined {
    if (URL.parse(origin)?.pathname !== '/') return undefined;
    const prefix = origin.replace(/\/?$/, '/');
    return [...this.openRequests.values()].findLast(({ request }) => request.url.startsWith(prefix))?.request
      .url;
  }

  watch(cdp: CDPSession, mainId: string): void {
    cdp.on(
      'Network.requestWillBeSent',
      ({ requestId, request, type, redirectResponse, frameId, loaderId }) => {
        const hop = this.openRequests.get(requestId);
        if (hop && redirectResponse) hop.request.status = redirectResponse.status;
        if (!/^https?:/.test(request.url)) return;
        const entry = this.note(request.method, request.url, (type ?? 'other').toLowerCase());
        const framed = type === 'Document' && frameId !== mainId;
        const waitUntil = framed ? Date.now() + FRAME_MS : Number.POSITIVE_INFINITY;
        const awaited = AWAITED.has(entry.resource_type) && loaderId !== '' && this.isPrompted(entry);
        if (awaited && !READING_METHODS.has(entry.method)) this.wrote ??= entry;
        this.openRequests.set(requestId, { request: entry, loaderId, waitUntil, awaited });
        if (this.openRequests.size > MAX_OPEN)
          this.openRequests.delete(this.openRequests.keys().next().value as string);
      },
    );
    cdp.on('Network.responseReceived', ({ requestId, response, type }) => {
      const open = this.openRequests.get(requestId);
      if (!open) return;
      open.request.status = response.status;
      if (type === 'Fetch' || type === 'XHR') open.waitUntil = Date.now() + STREAM_MS;
      if (response.status >= 400) this.fail(open);
      // A document's end is told by its frame, which may have moved to another process.
      if (type === 'Document' || response.mimeType === 'text/event-stream') this.finish(requestId);
    });
    cdp.on('Network.loadingFinished', ({ requestId }) => this.finish(requestId));
    cdp.on('Network.loadingFailed', ({ requestId, errorText, blockedReason, canceled }) => {
      const open = this.openRequests.get(requestId);
      if (open && open.request.status === null) {
        open.request.error = this.reasonFor(open.request.url) ?? (errorText || blockedReason);
        if (!canceled) this.fail(open);
      }
      this.finish(requestId);
    });
    cdp.on('Network.webSocketCreated', ({ url }) => void this.note('GET', url, 'websocket'));
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== mainId) return;
      this.unprompted.clear();
      for (const [id, open] of this.openRequests)
        if (open.loaderId !== frame.loaderId) this.openRequests.delete(id);
    });
  }

  private note(method: string, url: string, type: string): Request {
    const request: Request = { method, url: clip(url, MAX_URL), status: null, resource_type: type };
    if (LOGGED.has(type) && !url.endsWith('/favicon.ico')) this.keep(request);
    return request;
  }

  private keep(request: Request): void {
    this.total++;
    if (this.log.push(request) > MAX_LOGGED) this.log.shift();
  }

  private fail({ request, awaited }: OpenRequest): void {
    if (!LOGGED.has(request.resource_type) && request.error) this.keep(request);
    const probe = request.method === 'OPTIONS' || request.method === 'HEAD';
    if (awaited && !probe && /^(xhr|fetch)$/.test(request.resource_type) && this.failed.length < 5)
      this.failed.push(request);
  }

  private isPrompted({ method, url, resource_type }: Request): boolean {
    // Polls differ only in a counter or a time.
    const address = `${method} ${url.replace(/\?.*/, (query) => query.replace(/[\d.]+/g, ''))}`;
    const counts = this.inAction ?? this.unprompted;
    if (counts.size > MAX_LOGGED) counts.clear();
    counts.set(address, (counts.get(address) ?? 0) + 1);
    if (!this.inAction) return false;
    const polled = Math.max(this.inAction.get(address) ?? 0, this.unprompted.get(address) ?? 0) > POLL_COUNT;
    return resource_type === 'document' || !polled;
  }

  private finish(requestId: string): void {
    if (this.openRequests.get(requestId)?.awaited) this.ended++;
    this.openRequests.delete(requestId);
    this.watcher.notify();
  }
}
