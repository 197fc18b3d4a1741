/** Answers that the caller has set for requests. The guard gives one only to a request that it would have sent. */
import { urlMatcher } from '@tabwarden/policy';
import type { MadeAnswer } from '../browser/cdp/interception.ts';
import type { Denial, Gate, Outgoing } from '../browser/guard/screening.ts';
import { clip } from '../shared/marks.ts';
import { causeOf, invalid } from '../shared/result.ts';
import type { SessionBrowser } from './browser.ts';
import type { Receivers } from './receivers.ts';

export interface Mock {
  url: string;
  status: number;
  text: string;
}

const MAX_MOCKS = 50;
const MAX_LISTED = { reads: 10, all: 100 };
const BODILESS = [204, 205, 304];

/** The patterns, as an `allow` rule has them, for one as people write it. */
function patternsFor(written: string): string[] {
  if (written.includes('://')) return [written];
  if (written.startsWith('/')) return [`*://*${written}`];
  if (/^(localhost|[^/]*[\w\]]:[\d*]+|[^/]*\w\.[\w.-]+)\//.test(written)) return [`*://${written}`];
  const path = written.replace(/^\*+\//, '');
  return [`*://*/${path}`, `*://*/*/${path}`];
}

function matcherFor(written: string): (url: string) => boolean {
  try {
    const matches = urlMatcher(patternsFor(written));
    return (url) => matches(url) || matches(url.replace(/\?.*/s, ''));
  } catch (error) {
    throw invalid(`url: ${causeOf(error)}`);
  }
}

function isJson(text: string): boolean {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** Where the caller may run no script, its text is not served as one either. */
function typeOf(text: string, { type, request }: Outgoing, mayRun: boolean): string {
  if (isJson(text)) return 'application/json';
  if (!mayRun) return 'text/plain';
  if (/^\s*<svg\b/.test(text)) return 'image/svg+xml';
  if (/^\s*</.test(text)) return 'text/html';
  if (type !== 'other') return 'text/plain';
  return request.headers?.Accept?.startsWith('text/css') ? 'text/css' : 'text/javascript';
}

/** The page may read it, whichever origin it is for. */
function answerOf({ status, text }: Mock, outgoing: Outgoing, mayRun: boolean): MadeAnswer {
  const asked = new Headers(outgoing.request.headers);
  const headers: Record<string, string> = {
    'cache-control': 'no-store',
    ...(asked.has('origin') && {
      'access-control-allow-origin': asked.get('origin') as string,
      'access-control-allow-credentials': 'true',
    }),
  };
  const method = asked.get('access-control-request-method');
  if (method) {
    headers['access-control-allow-methods'] = method;
    headers['access-control-allow-headers'] = asked.get('access-control-request-headers') ?? '';
    // A leave that the browser kept would hold for the real server too.
    headers['access-control-max-age'] = '0';
    return { status: 204, headers, body: '' };
  }
  headers['content-type'] = `${typeOf(text, outgoing, mayRun)}; charset=utf-8`;
  headers['x-content-type-options'] = 'nosniff';
  return { status, headers, body: BODILESS.includes(status) ? '' : text };
}

/**
 * One session's mocks. They outlast its browser, so that a crash does not let a write through. Under `--dev`, which
 * they need, `SessionHosts` has every request shown to the gates.
 */
export class Mocks implements Gate {
  private mocks: (Mock & { matches(url: string): boolean })[] = [];
  /** The requests that were answered since the last result. */
  private readonly answered = new Map<string, { method: string; url: string; status: number }>();

  constructor(
    private readonly browser: SessionBrowser,
    private readonly receivers: Receivers,
  ) {}

  get patterns(): string[] {
    return this.mocks.map(({ url }) => url);
  }

  /** It takes the place of one with the same pattern, and comes before the others. */
  add(mock: Mock): void {
    const others = this.mocks.filter(({ url }) => url !== mock.url);
    if (others.length >= MAX_MOCKS)
      throw invalid(`url: a session can have ${MAX_MOCKS} mocks. Call mock with no input to remove them.`);
    this.mocks = [{ ...mock, matches: matcherFor(mock.url) }, ...others];
  }

  clear(): void {
    this.mocks = [];
  }

  takeAnswered(): { method: string; url: string; status: number }[] {
    const answered = [...this.answered.values()];
    this.answered.clear();
    return answered;
  }

  async admit(outgoing: Outgoing): Promise<Denial | true> {
    const { request, type, networkId, page = '' } = outgoing;
    const { method, url } = request;
    const mock = this.mocks.find(({ matches }) => matches(url));
    if (!mock) return true;
    const pages = type === 'visit' ? [url] : type === 'document' ? [page, url] : [page];
    const site = pages.map((one) => this.receivers.loginAt(one)).find(Boolean);
    if (site) {
      const message = `A mock matches it, but none answers while the browser is signed in at ${site}, since a page may run what it is given. Remove the mocks. The operator can allow them with --allow-evaluate (allowEvaluate).`;
      return { error: 'action_not_allowed', message };
    }
    const answer = answerOf(
      mock,
      outgoing,
      pages.every((one) => this.receivers.mayRunAt(one)),
    );
    outgoing.mock = (): MadeAnswer => {
      if (networkId) this.browser.tabs?.requests.mocked.set(networkId, true);
      const listed = { method, url: clip(url, 300), status: answer.status };
      const isPreflight = 'access-control-max-age' in answer.headers;
      // Reads must not crowd a write out.
      const room = method === 'GET' ? MAX_LISTED.reads : MAX_LISTED.all;
      if (!isPreflight && this.answered.size < room) this.answered.set(JSON.stringify(listed), listed);
      return answer;
    };
    return true;
  }
}
