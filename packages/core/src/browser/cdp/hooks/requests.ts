import type { HttpRequest } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import type { CdpConnection } from '../connection.ts';

export const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

export interface PausedRequest {
  request: HttpRequest;
  /** The id of the frame or worker that asks. */
  frameId: string;
  /** Its id in a tab's traffic. The hops of a redirect share it. */
  networkId: string | undefined;
  /** For a document, the URL that redirected to it. */
  redirectedFrom?: string | undefined;
  /** `document`: a page, for a tab or a frame. */
  type: 'document' | 'data' | 'beacon' | 'other';
}

/** How a request ended. With `gone`, its page had given it up, and it was not sent. */
export type Answer = { status: number } | { status: null; error: string; gone?: true };

/** Leave for a request to go on. */
export interface Passage {
  onAnswer?(answer: Answer): void;
}

/** The request stays paused for as long as this takes. It is refused if this fails, or gives nothing. */
export type RequestJudge = (paused: PausedRequest) => Promise<Passage | undefined>;

interface Paused {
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
}

const ofTypes = (...types: string[]): object[] => types.map((resourceType) => ({ resourceType }));

const PATTERNS = {
  documents: ofTypes('Document'),
  possibleWrites: [
    // Those whose method a page chooses.
    ...ofTypes('Document', 'XHR', 'Fetch', 'Ping', 'CSPViolationReport', 'Other'),
    // Images, scripts, styles, fonts and media are held up only if their URL has a parameter, which may name a method.
    { urlPattern: 'http*=*' },
  ],
  all: [{ urlPattern: 'http*' }],
};

const TYPES: Record<string, PausedRequest['type']> = {
  Document: 'document',
  XHR: 'data',
  Fetch: 'data',
  Ping: 'beacon',
};

function requestOf({
  url,
  method,
  headers,
  hasPostData,
  postDataEntries = [],
}: Paused['request']): HttpRequest {
  const known = postDataEntries.flatMap(({ bytes }) =>
    bytes === undefined ? [] : Buffer.from(bytes, 'base64'),
  );
  const partial = known.length < postDataEntries.length || (known.length === 0 && hasPostData === true);
  return { url, method, headers, body: Buffer.concat(known), partial };
}

/** Pauses requests on the browser's own session, which covers every popup and worker from its first request. */
export class RequestInterceptor {
  readonly #connection: CdpConnection;
  /** Those whose answer is wanted. One that its page gives up never gets any. */
  readonly #sent = new LRUCache<string, Passage>({ max: 5000 });
  /** The URLs of the latest documents, which may turn out to redirect. */
  readonly #documents = new LRUCache<string, string>({ max: 1000 });

  constructor(connection: CdpConnection, judge: RequestJudge) {
    this.#connection = connection;
    connection.watch<Paused>('judge-requests', 'Fetch.requestPaused', (paused, sessionId) => {
      // On a tab's session it is another's interception.
      if (sessionId) return true;
      if (paused.responseStatusCode ?? paused.responseErrorReason) this.#noteAnswer(paused);
      else void this.#decide(paused, judge);
      return false;
    });
  }

  /** Sets which requests come before the judge, in all contexts. */
  async pause(kind: keyof typeof PATTERNS): Promise<void> {
    await this.#connection.call('Fetch.enable', { patterns: PATTERNS[kind] });
  }

  async #decide(paused: Paused, judge: RequestJudge): Promise<void> {
    const { requestId, frameId, networkId, resourceType } = paused;
    const type = TYPES[resourceType] ?? 'other';
    const request = requestOf(paused.request);
    const redirectedFrom = this.#documents.get(paused.redirectedRequestId ?? '');
    if (type === 'document') this.#documents.set(requestId, request.url);
    const passage = await judge({ request, frameId, networkId, type, redirectedFrom }).catch(() => {});
    if (!passage) {
      // Any other reason would replace the page with an error page.
      const errorReason = type === 'document' ? 'Aborted' : 'BlockedByClient';
      this.#connection.tell('Fetch.failRequest', { requestId, errorReason });
    } else if (passage.onAnswer) {
      this.#sent.set(requestId, passage);
      await this.#connection
        .call('Fetch.continueRequest', { requestId, interceptResponse: true })
        .catch(() => this.#tell(requestId, { status: null, error: 'Its page had given it up.', gone: true }));
    } else this.#connection.tell('Fetch.continueRequest', { requestId });
  }

  #noteAnswer({ requestId, responseStatusCode: status, responseErrorReason: error = '' }: Paused): void {
    this.#connection.tell('Fetch.continueRequest', { requestId });
    this.#tell(requestId, status ? { status } : { status: null, error });
  }

  #tell(requestId: string, answer: Answer): void {
    this.#sent.get(requestId)?.onAnswer?.(answer);
    this.#sent.delete(requestId);
  }
}
