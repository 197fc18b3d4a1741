import type { CdpConnection } from '../connection.ts';

export const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

export interface PausedRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  hasPostData?: boolean;
  /** The parts of the body, in base64. */
  postDataEntries?: { bytes?: string }[];
}

export interface RequestSource {
  /** The id of the frame or worker that asks. */
  frameId: string;
  /** Whether it asks for a page, for a tab or a frame. */
  isDocument: boolean;
}

/** Whether the request may go on. It stays paused for as long as this takes, and is refused if this fails. */
export type RequestJudge = (request: PausedRequest, source: RequestSource) => Promise<boolean>;

interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: PausedRequest;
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
};

/** Pauses requests on the browser's own session, which covers every popup and worker from its first request. */
export class RequestInterceptor {
  readonly #connection: CdpConnection;

  constructor(connection: CdpConnection, judge: RequestJudge) {
    this.#connection = connection;
    connection.watch<Paused>('judge-requests', 'Fetch.requestPaused', (paused, sessionId) => {
      // On a tab's session it is another's interception.
      if (sessionId) return true;
      void this.#answer(paused, judge);
      return false;
    });
  }

  /** Sets which requests come before the judge, in all contexts. */
  async pause(kind: keyof typeof PATTERNS): Promise<void> {
    await this.#connection.call('Fetch.enable', { patterns: PATTERNS[kind] });
  }

  async #answer({ requestId, frameId, resourceType, request }: Paused, judge: RequestJudge): Promise<void> {
    const isDocument = resourceType === 'Document';
    if (await judge(request, { frameId, isDocument }).catch(() => false)) {
      this.#connection.tell('Fetch.continueRequest', { requestId });
    } else {
      // Any other reason would replace the page with an error page.
      const errorReason = isDocument ? 'Aborted' : 'BlockedByClient';
      this.#connection.tell('Fetch.failRequest', { requestId, errorReason });
    }
  }
}
