/** The one place that pauses requests. It works on the whole browser, so it sees each popup and worker from the start. */
import { STATUS_CODES } from 'node:http';
import type { HttpRequest } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import type { CdpConnection } from './connection.ts';

/** A request that waits inside the browser, or one hop of a redirect. */
export interface PausedRequest {
  id: string;
  /** Its id in a tab's traffic. The hops of a redirect share it. */
  networkId: string | undefined;
  /** The id of the frame or worker that asks. */
  frameId: string;
  /** Such as `Document`, `Script` or `Ping`. */
  type: string;
  request: HttpRequest & { body: Buffer };
  /** The URL that redirected to it. It is empty if that was not seen. */
  redirectedFrom: string | undefined;
}

/** A response that its page has not seen yet. */
export interface PausedResponse extends PausedRequest {
  /** Nothing if the request failed. */
  status: number | undefined;
  /** Empty if there is no such header. Give its name in small letters. */
  header(name: string): string;
  body(): Promise<Buffer | undefined>;
}

/** A server's demand for HTTP authentication. */
export interface Challenge {
  /** That of the request. */
  id: string;
  frameId: string;
  /** Who asks. After a redirect, that is the server at its end. */
  origin: string;
  scheme: string;
  realm: string;
}

/** `prompt` leaves it to the person at the window. After `cancel`, the 401 is the response. */
export type ChallengeAnswer = { username: string; password: string } | 'prompt' | 'cancel';

/** How a request ended. With `gone`, its page had given it up, and it was not sent. */
export type Answer =
  { status: number; location?: string | undefined } | { status: null; error: string; gone?: true };

/** Leave for a request to go on. */
export interface Passage {
  onAnswer?(answer: Answer): void;
}

/** An answer that no server gave. */
export interface MadeAnswer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** `empty` answers it with an empty page of that status. Any verdict but a passage is final. */
export type Verdict = 'refuse' | { empty: number } | { made: MadeAnswer };
type Maybe<T> = T | undefined | Promise<T | undefined>;

const ofTypes = (requestStage: string, ...types: string[]): object[] =>
  types.map((resourceType) => ({ resourceType, requestStage }));

const PATTERNS = {
  documents: ofTypes('Request', 'Document'),
  possibleWrites: [
    // Those whose method a page chooses.
    ...ofTypes('Request', 'Document', 'XHR', 'Fetch', 'Ping', 'CSPViolationReport', 'Other'),
    // Images, scripts, styles, fonts and media are held up only if their URL has a parameter, which may name a method.
    { urlPattern: 'http*=*' },
  ],
  requests: [{ urlPattern: 'http*' }],
  documentResponses: ofTypes('Response', 'Document'),
  dataResponses: ofTypes('Response', 'XHR', 'Fetch'),
  responses: [{ urlPattern: 'http*', requestStage: 'Response' }],
};

export type Pause = keyof typeof PATTERNS;

/** It is also shown what others have asked to pause. A request waits for its answers, and is refused if one fails. */
export interface Interceptor {
  /** What it needs to see. Each pause slows a request a little. After a change, call `update`. */
  readonly pauses: Pause[];
  onRequest?(paused: PausedRequest): Maybe<Verdict | Passage>;
  /** `setHeader` replaces the header of that name. */
  onResponse?(paused: PausedResponse): Maybe<Verdict | { setHeader: Header }>;
  /** The browser tells only of the challenges to requests that were paused on their way out. */
  onChallenge?(challenge: Challenge): Maybe<ChallengeAnswer>;
}

interface Header {
  name: string;
  value: string;
}

interface PauseEvent {
  requestId: string;
  networkId?: string;
  redirectedRequestId?: string;
  frameId: string;
  resourceType: string;
  request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    hasPostData?: boolean;
    /** The parts of the body, in base64. A file or a stream comes without its bytes. */
    postDataEntries?: { bytes?: string }[];
  };
  responseStatusCode?: number;
  responseErrorReason?: string;
  responseHeaders?: Header[];
}

interface ChallengeEvent extends PauseEvent {
  authChallenge: Pick<Challenge, 'origin' | 'scheme' | 'realm'> & { source?: 'Server' | 'Proxy' };
}

function requestOf(sent: PauseEvent['request']): PausedRequest['request'] {
  const { url, method, headers, hasPostData, postDataEntries = [] } = sent;
  const known = postDataEntries.flatMap(({ bytes }) =>
    bytes === undefined ? [] : Buffer.from(bytes, 'base64'),
  );
  const partial = known.length < postDataEntries.length || (known.length === 0 && hasPostData === true);
  return { url, method, headers, body: Buffer.concat(known), partial };
}

/** Shows each paused request and response to the interceptors, in the order in which they were added. */
export class Interception {
  private readonly interceptors = new Set<Interceptor>();
  /** The requests whose answer is wanted. One that its page gives up never gets any. */
  private readonly sent = new LRUCache<string, Passage>({ max: 5000 });
  /** The URLs of the latest requests, which may turn out to redirect. */
  private readonly urls = new LRUCache<string, string>({
    max: 5000,
    maxSize: 5_000_000,
    sizeCalculation: ({ length }) => length + 1,
  });

  constructor(private readonly connection: CdpConnection) {
    connection.on<PauseEvent>('Fetch.requestPaused', (event, sessionId) => {
      // On a tab's session it is another program's interception.
      if (sessionId) return;
      const isResponse = event.responseStatusCode ?? event.responseErrorReason;
      (isResponse ? this.showResponse(event) : this.showRequest(event)).catch(() =>
        this.end(event, 'refuse'),
      );
    });
    connection.on<ChallengeEvent>('Fetch.authRequired', (event, sessionId) => {
      if (!sessionId) void this.showChallenge(event);
    });
  }

  /** Resolves when it is in force, which it stays until `until` aborts. */
  add(interceptor: Interceptor, until?: AbortSignal): Promise<void> {
    if (!until?.aborted) this.interceptors.add(interceptor);
    until?.addEventListener('abort', () => {
      this.interceptors.delete(interceptor);
      this.update().catch(() => {});
    });
    return this.update();
  }

  async update(): Promise<void> {
    const all = [...this.interceptors];
    const patterns = [...new Set(all.flatMap(({ pauses }) => pauses))].flatMap((pause) => PATTERNS[pause]);
    const handleAuthRequests = all.some(({ onChallenge }) => onChallenge);
    await this.connection.call('Fetch.enable', { patterns, handleAuthRequests });
  }

  private describe(event: PauseEvent): PausedRequest {
    const { requestId: id, networkId, frameId, resourceType: type, redirectedRequestId } = event;
    const redirectedFrom = redirectedRequestId && (this.urls.get(redirectedRequestId) ?? '');
    return { id, networkId, frameId, type, request: requestOf(event.request), redirectedFrom };
  }

  private async showRequest(event: PauseEvent): Promise<void> {
    const { requestId } = event;
    const paused = this.describe(event);
    this.urls.set(requestId, paused.request.url);
    for (const interceptor of this.interceptors) {
      const verdict = await interceptor.onRequest?.(paused);
      if (verdict === 'refuse' || (verdict && ('empty' in verdict || 'made' in verdict)))
        return this.end(event, verdict);
      if (verdict?.onAnswer) this.sent.set(requestId, verdict);
    }
    const interceptResponse = this.sent.has(requestId) || undefined;
    await this.connection
      .call('Fetch.continueRequest', { requestId, interceptResponse })
      .catch(() => this.answer(requestId, { status: null, error: 'Its page had given it up.', gone: true }));
  }

  private async showResponse(event: PauseEvent): Promise<void> {
    const { requestId, responseStatusCode: status, responseHeaders = [], responseErrorReason = '' } = event;
    const header = (wanted: string): string =>
      responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
    const location = header('location') || undefined;
    this.answer(requestId, status ? { status, location } : { status: null, error: responseErrorReason });
    const paused: PausedResponse = {
      ...this.describe(event),
      status,
      header,
      body: () => this.bodyOf(requestId).catch(() => undefined),
    };
    for (const interceptor of this.interceptors) {
      const verdict = await interceptor.onResponse?.(paused);
      if (!verdict) continue;
      if (verdict === 'refuse' || !('setHeader' in verdict)) return this.end(event, verdict);
      const others = responseHeaders.filter(({ name }) => name.toLowerCase() !== verdict.setHeader.name);
      const response = { requestId, responseCode: status, responseHeaders: [...others, verdict.setHeader] };
      return this.connection.tell('Fetch.continueResponse', response);
    }
    this.connection.tell('Fetch.continueRequest', { requestId });
  }

  private async showChallenge({ requestId, frameId, authChallenge }: ChallengeEvent): Promise<void> {
    let answer: ChallengeAnswer | undefined;
    for (const interceptor of authChallenge.source === 'Proxy' ? [] : this.interceptors)
      answer ??= await interceptor.onChallenge?.({ ...authChallenge, id: requestId, frameId });
    const authChallengeResponse =
      typeof answer === 'object'
        ? { response: 'ProvideCredentials', ...answer }
        : { response: answer === 'prompt' ? 'Default' : 'CancelAuth' };
    this.connection.tell('Fetch.continueWithAuth', { requestId, authChallengeResponse });
  }

  private async bodyOf(requestId: string): Promise<Buffer> {
    const { body, base64Encoded } = await this.connection.call<{ body: string; base64Encoded: boolean }>(
      'Fetch.getResponseBody',
      { requestId },
    );
    return Buffer.from(body, base64Encoded ? 'base64' : 'utf8');
  }

  private end({ requestId, resourceType }: PauseEvent, verdict: Verdict): void {
    this.answer(requestId, { status: null, error: 'It was stopped in the browser.', gone: true });
    if (verdict === 'refuse') {
      // Any other reason would replace the page with an error page.
      const errorReason = resourceType === 'Document' ? 'Aborted' : 'BlockedByClient';
      this.connection.tell('Fetch.failRequest', { requestId, errorReason });
    } else {
      const { status, headers, body } =
        'made' in verdict
          ? verdict.made
          : { status: verdict.empty, headers: { 'content-type': 'text/html' }, body: '' };
      this.connection.tell('Fetch.fulfillRequest', {
        ...{ requestId, responseCode: status, responsePhrase: STATUS_CODES[status] ?? 'Unknown' },
        responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
        body: Buffer.from(body).toString('base64'),
      });
    }
  }

  private answer(requestId: string, answer: Answer): void {
    this.sent.get(requestId)?.onAnswer?.(answer);
    this.sent.delete(requestId);
  }
}
