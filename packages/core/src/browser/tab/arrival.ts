/** What became of a visit: why a page did not come, or came only in part. */
import { STATUS_CODES } from 'node:http';
import { clip } from '../../shared/marks.ts';
import { TabwardenError } from '../../shared/result.ts';
import { isForProgram } from '../../shared/url.ts';
import type { LoadFailure } from '../cdp/navigation.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

const CAUSES: Record<string, string> = {
  ERR_TOO_MANY_REDIRECTS: 'it redirects in a loop',
  ERR_UNSAFE_REDIRECT: 'it redirects to a kind of address that browsers refuse',
  ERR_INVALID_REDIRECT: 'it redirects to something that is no URL',
  ERR_EMPTY_RESPONSE: 'the server closed the connection without an answer',
  ERR_CONNECTION_CLOSED: 'the server closed the connection without an answer',
  ERR_CONNECTION_RESET: 'the connection was reset',
  ERR_CONTENT_LENGTH_MISMATCH: 'the response was cut off',
  ERR_INCOMPLETE_CHUNKED_ENCODING: 'the response was cut off',
  ERR_RESPONSE_HEADERS_TRUNCATED: 'the response was cut off',
  ERR_CONTENT_DECODING_FAILED: 'the response is not compressed as it says',
  ERR_INVALID_HTTP_RESPONSE: 'the server does not speak HTTP',
  ERR_SSL_PROTOCOL_ERROR: 'the server does not speak TLS on that port, or speaks it wrongly',
  ERR_CACHE_MISS: 'it was the answer to a form, and the browser has not kept it',
  ERR_INTERNET_DISCONNECTED: 'emulate has made the browser offline',
  ERR_UNSAFE_PORT: 'browsers refuse that port',
  ERR_CERT_AUTHORITY_INVALID: 'its certificate is not trusted',
  ERR_CERT_DATE_INVALID: 'its certificate has expired, or is not valid yet',
  ERR_CERT_COMMON_NAME_INVALID: 'its certificate is for another name',
  ERR_INVALID_AUTH_CREDENTIALS: 'it asks for HTTP authentication',
};

export const statusText = (status: number): string => `${status} ${STATUS_CODES[status] ?? ''}`.trim();

function adviceFor(status: number): string {
  if (status === 401)
    return 'It asks for a login (HTTP authentication). The operator can give it with httpAuth.';
  if (status === 403) return 'It refuses access. Log in first, or use another page.';
  return status >= 500 || status === 429 ? 'Try again later.' : 'Check the URL.';
}

function notLoaded({ url, netError, status }: LoadFailure): TabwardenError {
  if (status !== undefined && status >= 400) {
    return new TabwardenError(
      'navigation_failed',
      `${url} answered ${statusText(status)}, with no page. ${adviceFor(status)}`,
      { http_status: status },
    );
  }
  const badCertificate = netError.startsWith('ERR_CERT_');
  const known = CAUSES[netError] ?? (badCertificate && 'its certificate is not valid');
  const cause = known ? `${known} (${netError})` : netError || 'the browser gave no reason';
  const remedy =
    netError === 'ERR_CERT_AUTHORITY_INVALID'
      ? "If a company's own root signed it, the operator can add that with --ca-file (caFiles)"
      : "Check the host's name";
  const advice = badCertificate ? `${remedy}; trying again will not help.` : 'Check the URL, or try again.';
  return new TabwardenError('navigation_failed', `${url} did not load: ${cause}. ${advice}`);
}

function forProgram(url: string, replaced: boolean): TabwardenError {
  const page = replaced ? 'Use go_back to return to the page.' : 'The page stays as it is.';
  return new TabwardenError(
    'insecure_scheme',
    `${clip(url, 500)} is an address for another program, and none is ever started. ${page}`,
  );
}

/** Throws if the action led to a page that was refused or did not load. */
export function checkArrival(tabs: Tabs, tab: Tab, since: number): void {
  const refused = tabs.refusedVisit;
  const { failure, documents } = tab.navigation;
  if (refused && isForProgram(refused.url)) {
    // A page that arrived, and then called for a program, has arrived all the same.
    if (documents === since || (failure && isForProgram(failure.url)))
      throw forProgram(refused.url, documents !== since);
  } else if (refused) {
    // The policy's reasons name only an origin, and that of read-only browsing all but the query.
    const named = refused.error === 'read_only' && !URL.parse(refused.url)?.search;
    const message = named ? refused.message : `${refused.url} was refused. ${refused.message}`;
    throw new TabwardenError(refused.error, message);
  }
  if (documents === since) return;
  // The proxy is ours and is there. A network process that has restarted has forgotten it, for the context's life.
  if (failure?.netError === 'ERR_PROXY_CONNECTION_FAILED')
    throw tabs.abandon('The browser lost its way to the network, so its tabs were closed. Navigate again.');
  // The proxy answers a refused http request with a page of its own.
  const atProxy = tabs.failureOf(failure?.url ?? tab.page.url());
  const unanswered = failure && failure.status === undefined;
  if (atProxy && (unanswered || atProxy.code !== 'navigation_failed')) throw atProxy;
  if (failure) throw notLoaded(failure);
}
