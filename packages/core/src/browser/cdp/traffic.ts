import { isGraphqlQuery } from '@tabwarden/policy';
import type { CDPSession } from 'playwright-core';
import { clip } from '../../shared/marks.ts';
import { FRAME_REQUEST_MS, STREAM_MS } from '../../shared/time-limits.ts';
import type { StateWatcher } from '../../shared/waiting.ts';
import { bodyOf, KEPT_BODIES, refusalIn, textBodyOf } from './answers.ts';
import { type Claim, NOBODY, Owners } from './owners.ts';
import { likeOf, Polls } from './polls.ts';
import type { RequestHistory, Sent } from './request-history.ts';
import { callerOf, likesOf, otherTimerOf, Senders } from './senders.ts';
import type { NetworkSession } from './workers.ts';
import { READING_METHODS, type Request, type Write, type Writes } from './writes.ts';

interface OpenRequest {
  request: Request;
  /** The session that told of it, and the frame and document that it belongs to. */
  session: NetworkSession;
  frameId: string | undefined;
  loaderId: string;
  startedAt: number;
  /** When an action stops waiting for it. */
  waitUntil: number;
  polls: boolean;
  /** An action set it off. */
  prompted: boolean;
  /** The running or last action did. */
  awaited: boolean;
  owner: Claim;
  write?: Write;
  /** The write that was redirected here. */
  after?: Write | undefined;
  /** The status on the wire, which is told even if no document comes of the answer. */
  wireStatus?: number;
}

const MAX_OPEN = 1000;
const MAX_CARRIERS = 50;
const BINARY = 2;
export const MAX_URL = 2000;
const AWAITED = new Set(['document', 'xhr', 'fetch', 'script', 'stylesheet']);
const DATA = new Set(['xhr', 'fetch']);
const STREAMS = new Set(['websocket', 'eventsource']);
const WRITING = new Set(['document', 'xhr', 'fetch', 'ping']);
const UNKNOWN = 'before an answer came. It may or may not have taken effect; check before you repeat it.';

/** A tab's requests: the open ones that an action waits for, and how writes end. */
export class Traffic {
  /** Counts the awaited requests that have ended. */
  ended = 0;
  /** Counts the requests that actions have set off. */
  prompted = 0;
  /** The running action's writes. */
  written: Write[] = [];
  /** The last of what else may carry a form away: the addresses that were read, and messages over WebSockets. */
  readonly carriers: { at: number; text: string; request?: Request }[] = [];
  /** A page of the tab has opened a WebSocket. */
  hasUsedSocket = false;
  readonly senders: Senders = new Senders();
  readonly owners: Owners = new Owners();
  /** For each answer whose body is wanted: says that it has ended, and resolves once it has been judged. */
  private readonly reading = new Map<string, () => Promise<unknown>>();
  private readonly openRequests = new Map<string, OpenRequest>();
  private readonly polls = new Polls();
  /** The caller has acted on the tab's present page. */
  private interacted = false;
  /** That page has opened a socket or a stream. */
  private hasStream = false;

  constructor(
    private readonly watcher: StateWatcher,
    private readonly reasonFor: (url: string) => string | undefined,
    private readonly writes: Writes,
    private readonly history: RequestHistory,
  ) {}

  begin(interacts = false): void {
    this.interacted ||= interacts;
    this.polls.beginAction();
    this.written = [];
    for (const open of this.openRequests.values()) open.awaited = false;
  }

  end(): void {
    this.polls.endAction();
  }

  get busy(): boolean {
    const now = Date.now();
    return [...this.openRequests.values()].some(
      ({ awaited, waitUntil, request }) => awaited && waitUntil > now && !this.writes.isHeld(request),
    );
  }

  /** Whether a server may yet tell the page something: a request is open, or a socket or a stream may be. */
  get listens(): boolean {
    return this.openRequests.size > 0 || this.hasStream;
  }

  /** Has the running action wait for the requests that began since then, as if they were its own. */
  adoptSince(time: number): void {
    for (const open of this.openRequests.values())
      open.awaited ||= DATA.has(open.request.resource_type) && !open.polls && open.startedAt >= time;
  }

  /** Whether a request that began since then, and is no poll, still waits for its answer. */
  isLoadingSince(time: number): boolean {
    return [...this.openRequests.values()].some(
      ({ request, polls, startedAt, waitUntil }) =>
        AWAITED.has(request.resource_type) && !polls && startedAt >= time && waitUntil > Date.now(),
    );
  }

  /** Whether a read that an input started within the last `ms` has no answer yet. A write may follow from it. */
  isLookingUp(ms: number): boolean {
    const now = Date.now();
    return [...this.openRequests.values()].some(
      ({ request, owner, write, startedAt }) =>
        request.status === null &&
        DATA.has(request.resource_type) &&
        (!write || write.fate === 'none') &&
        now - startedAt < ms &&
        owner(),
    );
  }

  /** The URL of an open request to this bare origin. */
  urlAt(origin: string): string | undefined {
    if (URL.parse(origin)?.pathname !== '/') return undefined;
    const prefix = origin.replace(/\/?$/, '/');
    return [...this.openRequests.values()].findLast(({ request }) => request.url.startsWith(prefix))?.request
      .url;
  }

  watch(cdp: CDPSession, mainId: string): void {
    this.follow(cdp, mainId);
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id === mainId || !frame.url.startsWith('about:'))
        this.owners.noteArrival(frame.id, frame.id === mainId);
      if (frame.id === mainId) {
        this.polls.forget();
        this.interacted = this.hasStream = false;
      }
      const left = (open: OpenRequest): boolean => frame.id === mainId || open.frameId === frame.id;
      this.abandon((open) => left(open) && open.loaderId !== frame.loaderId, 'The page was left');
    });
    cdp.on('Page.frameRequestedNavigation', ({ frameId, reason, url }) => {
      if (reason === 'formSubmissionGet') this.owners.current?.searches.push({ frameId, url });
    });
    cdp.on('Page.frameDetached', ({ frameId, reason }) => {
      if (reason === 'remove') this.abandon((open) => open.frameId === frameId, 'Its frame was removed');
    });
  }

  /** For a worker's session. `watch` does it for a page's. */
  follow(session: NetworkSession, mainId: string): void {
    session.on('Network.requestWillBeSent', (event) => {
      const { requestId, request: sent, type, redirectResponse, frameId, loaderId, initiator } = event;
      const hop = redirectResponse && this.redirected(requestId, redirectResponse.status);
      if (!/^https?:/.test(sent.url)) return;
      const request = this.note(sent.method, sent.url, (type ?? 'other').toLowerCase());
      const from = { session, networkId: requestId, pageUrl: event.documentURL };
      this.history.begin(request, from, sent, redirectResponse?.headers);
      const writes = !READING_METHODS.has(sent.method) && WRITING.has(request.resource_type);
      const stack = initiator.stack?.callFrames ?? [];
      const caller = callerOf(stack);
      const write = writes ? { body: sent.hasPostData ? sent.postData : '', caller } : undefined;
      const likes = likesOf(likeOf({ ...sent, write: write && { ...write, caller: '' } }), caller);
      const mayBeOwned = writes || DATA.has(request.resource_type);
      const claim =
        hop?.owner ??
        (mayBeOwned
          ? this.owners.claim(type === 'Document' ? [] : likes, frameId, otherTimerOf(stack))
          : NOBODY);
      const polls = type !== 'Document' && this.polls.isPoll({ ...sent, write }, claim() !== undefined);
      // A worker's own script has no document, and its end is told elsewhere.
      const ends = AWAITED.has(request.resource_type) && (loaderId !== '' || DATA.has(request.resource_type));
      const prompted = this.polls.acting && !polls && (ends || writes);
      const framed = type === 'Document' && frameId !== mainId && !writes;
      const startedAt = Date.now();
      const open: OpenRequest = {
        request,
        session,
        frameId,
        loaderId,
        startedAt,
        polls,
        prompted,
        owner: polls ? NOBODY : claim,
        after: writes ? undefined : (hop?.write ?? hop?.after),
        awaited: prompted && ends,
        waitUntil: framed ? startedAt + FRAME_REQUEST_MS : Number.POSITIVE_INFINITY,
      };
      if (prompted) this.prompted++;
      if (WRITING.has(request.resource_type))
        this.senders.note(requestId, likes, stack, {
          prompted,
          untouched: !this.interacted,
        });
      if (open.after) open.after.ledTo = request;
      const frame = { id: frameId, url: event.documentURL, isMain: frameId === mainId };
      if (writes)
        this.followWrite(open, sent, { id: requestId, frame, firstUrl: hop?.write?.firstUrl ?? sent.url });
      else if (!polls && (type === 'Document' || DATA.has(request.resource_type)))
        this.carry(request.url, request);
      this.openRequests.set(requestId, open);
      if (this.openRequests.size > MAX_OPEN) this.dropOldestRead();
    });
    session.on('Network.responseReceived', ({ requestId, response, type }) => {
      const open = this.openRequests.get(requestId);
      if (!open) return;
      open.request.status = response.status;
      if (DATA.has(open.request.resource_type)) open.waitUntil = Date.now() + STREAM_MS;
      const { write } = open;
      if (response.status >= 400) {
        if (write) write.answer = this.read(open, requestId, (body) => body);
        this.fail(open);
      } else if (type === 'Document' || !response.mimeType.endsWith('json')) this.decide(open, 'accepted');
      else if (write) void this.read(open, requestId, (body) => this.judge(write, body));
      this.noteAnswer(open);
      // A document's end is told by its frame, which may have moved to another process.
      if (type === 'Document' || response.mimeType === 'text/event-stream') this.finish(requestId);
    });
    session.on('Network.responseReceivedExtraInfo', ({ requestId, statusCode }) => {
      const open = this.openRequests.get(requestId);
      if (open?.write && open.request.resource_type === 'document') open.wireStatus = statusCode;
      this.writes.noteLateAnswer(requestId, statusCode);
    });
    session.on('Network.loadingFinished', async ({ requestId }) => {
      const open = this.openRequests.get(requestId);
      if (open) this.noteAnswer(open);
      if (this.reading.has(requestId)) await this.reading.get(requestId)?.();
      this.finish(requestId);
    });
    session.on(
      'Network.loadingFailed',
      ({ requestId, errorText, blockedReason, canceled, corsErrorStatus }) => {
        const cors = corsErrorStatus && `${errorText} (CORS: ${corsErrorStatus.corsError})`;
        const open = this.openRequests.get(requestId);
        if (open?.request.status === null) {
          const { request, wireStatus = 0 } = open;
          if (wireStatus >= 400) request.status = wireStatus;
          else request.error = this.reasonFor(request.url) ?? cors ?? (errorText || blockedReason);
          if (open.write) open.write.calledOff = canceled && DATA.has(request.resource_type);
          if (canceled && request.status === null)
            this.decide(open, 'unknown', `It was called off ${UNKNOWN}`);
          else this.fail(open);
        }
        this.finish(requestId);
      },
    );
    session.on('Network.webSocketCreated', ({ url, requestId }) =>
      this.history.begin(this.note('GET', url, 'websocket'), { session, networkId: requestId, pageUrl: url }),
    );
    session.on('Network.webSocketFrameSent', ({ response: { opcode, payloadData } }) => {
      const data = payloadData.slice(0, KEPT_BODIES.maxPostDataSize);
      this.carry(opcode === BINARY ? Buffer.from(data, 'base64').toString() : data);
    });
    session.on('Network.webSocketWillSendHandshakeRequest', () => (this.hasUsedSocket = true));
    session.on('close', () => this.abandon((open) => open.session === session, 'Its page was closed'));
    this.history.watch(session);
  }

  private note(method: string, url: string, type: string): Request {
    this.hasStream ||= STREAMS.has(type);
    return { method, url: clip(url, MAX_URL), status: null, resource_type: type };
  }

  private carry(text: string, request?: Request): void {
    if (this.interacted && this.carriers.push({ at: Date.now(), text, request }) > MAX_CARRIERS)
      this.carriers.shift();
  }

  private followWrite(open: OpenRequest, sent: Sent, place: Pick<Write, 'id' | 'frame' | 'firstUrl'>): void {
    const { request, startedAt, polls, prompted, owner } = open;
    const { method, url, headers, hasPostData = false, postData, postDataEntries = [] } = sent;
    const type = Object.entries(headers).find(([name]) => /^content-type$/i.test(name))?.[1] ?? '';
    const partial = hasPostData && (postData === undefined || postDataEntries.some(({ bytes }) => !bytes));
    const write: Write = {
      ...{ ...place, request, startedAt, polls, prompted, owner },
      sent: { method, url, headers: { 'content-type': type }, body: postData ?? '', partial },
      caused: this.interacted && !polls,
      fate: 'open',
    };
    open.write = write;
    this.writes.begin(write);
    if (prompted) this.written.push(write);
    const classify = async (): Promise<boolean> => {
      if (partial) Object.assign(write.sent, await textBodyOf(open.session, place.id, type));
      return isGraphqlQuery(url, type, write.sent.body);
    };
    write.classified = classify().then((reads) => {
      if (!reads) return;
      this.writes.end(write, 'none');
      // Its answer may have come first.
      write.fate = 'none';
    });
  }

  private read<T>({ session }: OpenRequest, requestId: string, use: (body: string) => T): Promise<T> {
    const ended = new Promise<true>((resolve) =>
      this.reading.set(requestId, () => {
        resolve(true);
        return used;
      }),
    );
    const used = bodyOf(session, requestId, ended)
      .then(use)
      .finally(() => this.reading.delete(requestId));
    return used;
  }

  private judge(write: Write, body: string): void {
    const refusal = refusalIn(body);
    if (refusal) write.answer = Promise.resolve(body);
    this.writes.end(write, refusal ? 'failed' : 'accepted', refusal);
  }

  /** What the page sends next may follow from a good answer. */
  private noteAnswer({ owner, request }: OpenRequest): void {
    const input = owner();
    if (input && DATA.has(request.resource_type) && Number(request.status) < 400)
      this.owners.noteAnswer(input);
  }

  private decide({ write }: OpenRequest, fate: Exclude<Write['fate'], 'open'>, error?: string): void {
    if (write) this.writes.end(write, fate, error);
  }

  /** A write that is sent on as it was is followed anew. */
  private redirected(requestId: string, status: number): OpenRequest | undefined {
    const hop = this.openRequests.get(requestId);
    if (!hop) return undefined;
    hop.request.status = status;
    this.decide(hop, status === 307 || status === 308 ? 'none' : 'accepted');
    return hop;
  }

  private fail(open: OpenRequest): void {
    const { request, prompted, write } = open;
    const probe = request.method === 'OPTIONS' || request.method === 'HEAD';
    if (write?.fate === 'open') this.decide(open, 'failed');
    else if (prompted && !probe && DATA.has(request.resource_type)) this.writes.noteFailure(request, true);
  }

  private abandon(isLost: (open: OpenRequest) => boolean, cause: string): void {
    for (const [id, open] of this.openRequests) {
      if (!isLost(open)) continue;
      if (open.request.status === null) this.decide(open, 'unknown', `${cause} ${UNKNOWN}`);
      this.openRequests.delete(id);
    }
  }

  private dropOldestRead(): void {
    const [id] = [...this.openRequests].find(([, { write }]) => write?.fate !== 'open') ?? [];
    if (id) this.openRequests.delete(id);
  }

  private finish(requestId: string): void {
    if (this.openRequests.get(requestId)?.awaited) this.ended++;
    this.openRequests.delete(requestId);
    this.watcher.notify();
  }
}
