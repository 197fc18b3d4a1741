import type { Attached, CdpConnection } from '../connection.ts';

/** One request, or one hop of a redirect. */
export interface Exchange {
  id: string;
  url: string;
  /** Such as `Document`, `Script` or `Ping`. */
  type: string;
  /** Nothing if no answer has come. */
  status: number | undefined;
  /** By name in small letters. */
  headers: Record<string, string>;
}

/** A server's demand for HTTP authentication. */
export interface Challenge {
  /** That of the request. */
  id: string;
  /** Who asks. After a redirect, that is the server at its end. */
  origin: string;
  scheme: string;
  realm: string;
}

/** `prompt` leaves it to the person at the window. After `cancel`, the 401 is the response. */
export type ChallengeAnswer = { username: string; password: string } | 'prompt' | 'cancel';

export interface TapListener {
  /** The request waits for a promise, which must not reject. */
  onRequest?(exchange: Exchange): unknown;
  /** Also for a request that failed. */
  onResponse(exchange: Exchange): void;
  onChallenge?(challenge: Challenge): Promise<ChallengeAnswer>;
}

interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string };
  responseErrorReason?: string;
  responseStatusCode?: number;
  responseHeaders?: { name: string; value: string }[];
}

interface AuthRequired extends Paused {
  authChallenge: Omit<Challenge, 'id'> & { source?: 'Server' | 'Proxy' };
}

/**
 * Shows a context's responses and authentication challenges to listeners. It refuses nothing, and has a browser
 * session of its own, so it cannot change what the guard sees. Requests pass it only once somebody listens.
 */
export class RequestTap {
  readonly #connection: CdpConnection;
  readonly #contextOf: (frameId: string) => string | undefined;
  readonly #listeners = new Map<string | undefined, TapListener[]>();
  #sessionId: string | undefined;
  #started: Promise<void> | undefined;

  constructor(connection: CdpConnection, contextOf: (frameId: string) => string | undefined) {
    this.#connection = connection;
    this.#contextOf = contextOf;
    connection.watch<Paused>('tap-responses', 'Fetch.requestPaused', (paused, sessionId) => {
      if (sessionId && sessionId === this.#sessionId) void this.#pass(paused);
    });
    connection.watch<AuthRequired>('answer-challenges', 'Fetch.authRequired', (asked, sessionId) => {
      if (sessionId && sessionId === this.#sessionId) void this.#answer(asked);
    });
  }

  /** Of the listeners that answer challenges, the first is asked. */
  async listen(contextId: string, listener: TapListener): Promise<void> {
    this.#listeners.set(contextId, [...(this.#listeners.get(contextId) ?? []), listener]);
    this.#started ??= this.#start();
    await this.#started;
  }

  forget(contextId: string): void {
    this.#listeners.delete(contextId);
  }

  async #start(): Promise<void> {
    this.#sessionId = (await this.#connection.call<Attached>('Target.attachToBrowserTarget')).sessionId;
    // The browser tells only of the challenges to requests that were paused on their way out.
    const patterns = [{ requestStage: 'Request' }, { requestStage: 'Response' }];
    await this.#connection.call('Fetch.enable', { patterns, handleAuthRequests: true }, this.#sessionId);
  }

  #listenersOf(frameId: string): TapListener[] {
    return this.#listeners.get(this.#contextOf(frameId)) ?? [];
  }

  async #pass(paused: Paused): Promise<void> {
    const { requestId, request, responseStatusCode: status, responseHeaders = [] } = paused;
    const headers = Object.fromEntries(responseHeaders.map(({ name, value }) => [name.toLowerCase(), value]));
    const exchange = { id: requestId, url: request.url, type: paused.resourceType, status, headers };
    for (const listener of this.#listenersOf(paused.frameId)) {
      if (status !== undefined || paused.responseErrorReason) listener.onResponse(exchange);
      else await listener.onRequest?.(exchange);
    }
    this.#connection.tell('Fetch.continueRequest', { requestId }, this.#sessionId);
  }

  async #answer({ requestId, frameId, authChallenge }: AuthRequired): Promise<void> {
    const listener = this.#listenersOf(frameId).find(({ onChallenge }) => onChallenge);
    const answer =
      authChallenge.source === 'Proxy'
        ? undefined
        : await listener?.onChallenge?.({ ...authChallenge, id: requestId });
    const authChallengeResponse =
      typeof answer === 'object'
        ? { response: 'ProvideCredentials', ...answer }
        : { response: answer === 'prompt' ? 'Default' : 'CancelAuth' };
    this.#connection.tell('Fetch.continueWithAuth', { requestId, authChallengeResponse }, this.#sessionId);
  }
}
