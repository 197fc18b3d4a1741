/** A tab's recent requests, with their headers and bodies. Of assets it keeps only those that failed. */
import { LRUCache } from 'lru-cache';
import { clip } from '../../shared/marks.ts';
import { RECALL_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { textBodyOf } from './answers.ts';
import type { RequestStore } from './request-store.ts';
import type { NetworkSession } from './workers.ts';
import type { Request } from './writes.ts';

export type Headers = Record<string, string>;

/** Without `bytes`, the note says why there are none. With them, it says that they are only a part. */
export interface Body {
  bytes?: Buffer;
  note?: string;
}

export interface Sent {
  method: string;
  url: string;
  headers: Headers;
  hasPostData?: boolean;
  postData?: string;
  postDataEntries?: { bytes?: string }[];
}

export interface Entry {
  /** It has one once it is kept. */
  id: number;
  readonly request: Request;
  /** The document that sent it. */
  readonly pageUrl: string;
  readonly networkId: string;
  readonly session: NetworkSession;
  /** Its place among the hops of a redirect, which share `wire`. */
  readonly hop: number;
  /** The headers as they were on the network, with cookies. A request that a cache or a mock answers has none. */
  readonly wire: { sent: Headers[]; received: Headers[] };
  sent: Headers;
  received?: Headers;
  /** `kept` is true as long as the budget allows. */
  sentBody: 'none' | 'kept' | 'unknown';
  body: 'none' | 'arriving' | 'broken' | Promise<'kept' | 'large'>;
  /** A person sent it, who had taken over. */
  concealed?: true;
}

const MAX_KEPT = 500;
const MAX_HEADERS = 60;
const MAX_HEADER = 4000;
const LISTED = new Set(['document', 'xhr', 'fetch', 'eventsource', 'ping', 'websocket', 'other']);
const MAY_GET_FALLBACK = new Set(['script', 'stylesheet', 'image', 'font', 'media']);

function limited(headers: Headers): Headers {
  const all = Object.entries(headers);
  const kept = all
    .slice(0, MAX_HEADERS)
    .map(([name, value]) => [name.toLowerCase(), clip(value, MAX_HEADER)]);
  if (all.length > MAX_HEADERS) kept.push(['(more)', `${all.length - MAX_HEADERS} headers are not shown`]);
  return Object.fromEntries(kept);
}

const sizeText = (bytes: number): string => (bytes < 1e6 ? `${bytes / 1e3} kB` : `${bytes / 1e6} MB`);

export class RequestHistory {
  /** Counts all that were ever kept. */
  total = 0;
  private readonly kept: Entry[] = [];
  private totalAtLoad = 0;
  /** The request for the present page, and those that redirected to it. */
  private loaded: Entry[] = [];
  private readonly open = new LRUCache<string, Entry>({ max: 1000 });
  /** A request's headers on the network may be told before the request is. */
  private readonly wires = new LRUCache<string, Entry['wire']>({ max: 300 });

  constructor(
    private readonly store: RequestStore,
    private readonly onFailedAsset: (entry: Entry) => void,
  ) {}

  /** Call it after the listeners that give a request its status and error have been added. */
  watch(session: NetworkSession): void {
    session.on('Network.requestWillBeSentExtraInfo', ({ requestId, headers }) =>
      this.wireOf(requestId).sent.push(limited(headers)),
    );
    session.on('Network.responseReceivedExtraInfo', ({ requestId, headers }) =>
      this.wireOf(requestId).received.push(limited(headers)),
    );
    session.on('Network.responseReceived', ({ requestId, response }) => {
      const entry = this.open.get(requestId);
      if (!entry) return;
      const { request, pageUrl } = entry;
      entry.received = limited(response.headers);
      const isEmpty =
        response.status === 204 || request.method === 'HEAD' || entry.received['content-length'] === '0';
      entry.body = isEmpty ? 'none' : 'arriving';
      if (this.store.mocked.delete(requestId)) request.mocked = true;
      // For a file that it lacks, a dev server gives the application's page.
      const isFallback =
        response.status === 200 &&
        response.mimeType === 'text/html' &&
        MAY_GET_FALLBACK.has(request.resource_type) &&
        URL.parse(request.url)?.origin === URL.parse(pageUrl)?.origin;
      if (isFallback) request.error = 'The answer is an HTML page, so the file may be missing.';
      if (isFallback || response.status >= 400) this.keepFailed(entry);
    });
    session.on('Network.loadingFinished', ({ requestId }) => {
      const entry = this.open.get(requestId);
      this.open.delete(requestId);
      if (entry?.id && entry.body === 'arriving') entry.body = this.takeBody(entry);
    });
    session.on('Network.loadingFailed', ({ requestId, canceled }) => {
      const entry = this.open.get(requestId);
      this.open.delete(requestId);
      if (entry?.body === 'arriving') entry.body = 'broken';
      if (entry?.request.error && !canceled) this.keepFailed(entry);
    });
  }

  /** `redirect` has the headers of the answer that led to it. */
  begin(
    request: Request,
    from: Pick<Entry, 'session' | 'networkId' | 'pageUrl'>,
    sent?: Sent,
    redirect?: Headers,
  ): void {
    const last = redirect && this.open.get(from.networkId);
    if (last) last.received = limited(redirect);
    const entry: Entry = {
      ...{ ...from, request, id: 0, hop: last ? last.hop + 1 : 0, wire: this.wireOf(from.networkId) },
      ...{
        sent: limited(sent?.headers ?? {}),
        sentBody: sent?.hasPostData ? 'unknown' : 'none',
        body: 'none',
      },
    };
    if (request.url.endsWith('/favicon.ico')) return;
    if (sent) this.open.set(from.networkId, entry);
    if (!LISTED.has(request.resource_type)) return;
    this.keep(entry);
    const parts = sent?.postDataEntries?.map(({ bytes }) => bytes) ?? [];
    if (parts.length === 0 || parts.includes(undefined)) return;
    this.store.bodies.set(
      `${entry.id} sent`,
      Buffer.concat(parts.map((part) => Buffer.from(part as string, 'base64'))),
    );
    entry.sentBody = 'kept';
  }

  /** The tab has another page, whose own request had this id. */
  noteLoad(networkId: string): void {
    this.loaded = this.kept.filter((entry) => entry.networkId === networkId);
    this.totalAtLoad = this.total;
  }

  /** Those since the page last loaded, or with `all` those before too. `total` counts those that were dropped. */
  list(all: boolean): { entries: Entry[]; total: number } {
    if (all) return { entries: [...this.kept], total: this.total };
    const since = this.total - this.totalAtLoad;
    const entries = [...this.loaded, ...this.last(since)].slice(-MAX_KEPT);
    return { entries, total: this.loaded.length + since };
  }

  /** Hides what those since that `total` have sent, and gives their URLs as they were. */
  concealSince(total: number): string[] {
    return this.last(this.total - total).map((entry) => {
      const { url } = entry.request;
      entry.request.url = url.replace(/\?.*/s, '?…');
      entry.concealed = true;
      return url;
    });
  }

  async sentBodyOf(entry: Entry): Promise<Body | undefined> {
    if (entry.sentBody !== 'unknown')
      return entry.sentBody === 'kept' ? this.recall(`${entry.id} sent`) : undefined;
    const limit = sizeText(this.store.buffers.maxPostDataSize);
    const text = await textBodyOf(entry.session, entry.networkId, entry.sent['content-type'] ?? '');
    if (!text) return { note: `it was not kept, since it holds a file or is over ${limit}` };
    const bytes = Buffer.from(text.partial ? `${text.body}…` : text.body);
    return { bytes, ...(text.partial && { note: `only its first ${limit} were kept` }) };
  }

  async bodyOf({ id, body, session, networkId: requestId }: Entry): Promise<Body | undefined> {
    if (body === 'none') return undefined;
    if (body === 'broken') return { note: 'the browser did not read it to its end' };
    const limit = sizeText(this.store.buffers.maxResourceBufferSize);
    const dropped = { note: `it was dropped, since it is over ${limit} or its page has gone` };
    if (body !== 'arriving')
      return (await within(body, RECALL_MS, 'large')) === 'kept' ? this.recall(`${id}`) : dropped;
    // The browser tells of no end as long as the page leaves a body unread.
    const asked = session.send('Network.streamResourceContent', { requestId }).catch(() => undefined);
    const data = (await within(asked, RECALL_MS, undefined))?.bufferedData;
    if (data === undefined) return dropped;
    return {
      bytes: Buffer.from(data, 'base64'),
      note: 'the page has not read it to its end, so more may come',
    };
  }

  private recall(key: string): Body {
    const bytes = this.store.bodies.peek(key);
    const budget = sizeText(this.store.budget);
    return bytes
      ? { bytes }
      : { note: `it was dropped, since a session keeps only its last ${budget} of bodies` };
  }

  /** The browser's own copy goes with the page, or sooner. */
  private async takeBody({ id, session, networkId: requestId }: Entry): Promise<'kept' | 'large'> {
    const answer = await session.send('Network.getResponseBody', { requestId }).catch(() => undefined);
    if (!answer) return 'large';
    this.store.bodies.set(`${id}`, Buffer.from(answer.body, answer.base64Encoded ? 'base64' : 'utf8'));
    return 'kept';
  }

  private last(count: number): Entry[] {
    return this.kept.slice(Math.max(0, this.kept.length - count));
  }

  private wireOf(networkId: string): Entry['wire'] {
    const wire = this.wires.get(networkId) ?? { sent: [], received: [] };
    this.wires.set(networkId, wire);
    return wire;
  }

  private keepFailed(entry: Entry): void {
    if (entry.id) return;
    this.keep(entry);
    this.onFailedAsset(entry);
  }

  private keep(entry: Entry): void {
    entry.id = this.store.nextId();
    this.total++;
    if (this.kept.push(entry) > MAX_KEPT) this.kept.shift();
  }
}
