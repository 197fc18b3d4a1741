import { TabwardenError } from '../../shared/result.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

const CAUSES: Record<string, string> = {
  ERR_TOO_MANY_REDIRECTS: 'it redirects in a loop',
  ERR_EMPTY_RESPONSE: 'the server closed the connection without an answer',
  ERR_UNSAFE_PORT: 'browsers refuse that port',
  ERR_CERT_AUTHORITY_INVALID: 'its certificate is not trusted',
  ERR_CERT_DATE_INVALID: 'its certificate has expired',
  ERR_CERT_COMMON_NAME_INVALID: 'its certificate is for another name',
  ERR_HTTP_RESPONSE_CODE_FAILURE: 'the server answered with an error status and no page',
  ERR_INVALID_AUTH_CREDENTIALS: 'it asks for HTTP authentication',
};

/** Throws if the action led to a page that was refused or did not load. */
export function checkArrival(tabs: Tabs, tab: Tab, since: number): void {
  const refused = tabs.refusedVisit;
  if (refused) {
    // The policy's reasons name only an origin, and that of read-only browsing all but the query.
    const named = refused.error === 'read_only' && !URL.parse(refused.url)?.search;
    const message = named ? refused.message : `${refused.url} was refused. ${refused.message}`;
    throw new TabwardenError(refused.error, message);
  }
  const { failure, documents } = tab.navigation;
  if (documents === since) return;
  // The proxy answers a refused http request with a page of its own.
  const atProxy = tabs.failureOf(failure?.url ?? tab.page.url());
  if (atProxy && (failure || atProxy.code !== 'navigation_failed')) throw atProxy;
  if (!failure) return;
  const { url, netError } = failure;
  const cause = CAUSES[netError] ? `${CAUSES[netError]} (${netError})` : netError;
  throw new TabwardenError(
    'navigation_failed',
    `${url} did not load: ${cause}. Check the URL, or try again.`,
  );
}
