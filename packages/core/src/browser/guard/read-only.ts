import { clip } from '../../shared/marks.ts';
import { isGraphqlQuery } from '../cdp/graphql.ts';
import { type PausedRequest, READING_METHODS } from '../cdp/hooks/requests.ts';
import { mayOverrideInBody, overridesInHead } from './method-override.ts';

/** What may leave a read-only context although it could write. */
export interface ReadOnlyRules {
  allowsRequest(request: PausedRequest): Promise<boolean>;
  /** The path of a wss socket is inside TLS, so `url` is only its origin. */
  allowsSocket(url: URL): boolean;
}

export function readOnlyRules(allowPost: readonly string[]): ReadOnlyRules {
  const prefixes = allowPost.map((prefix) => new URL(prefix));
  const listed = (url: URL): boolean => prefixes.some((prefix) => startsWith(url, prefix));
  return {
    async allowsRequest(request) {
      const { url, method, headers, postDataEntries = [] } = request;
      if (overridesInHead(request)) return false;
      if (method !== 'POST') return READING_METHODS.has(method);
      if (listed(new URL(url)) && !mayOverrideInBody(request)) return true;
      const named = new Headers(Object.entries(headers).filter(([name]) => /^content-/i.test(name)));
      // A file or a stream in the body comes without its bytes.
      if (named.has('content-encoding') || postDataEntries.some(({ bytes }) => bytes === undefined))
        return false;
      const body = Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
      return isGraphqlQuery(url, named.get('content-type') ?? '', body.toString());
    },
    allowsSocket: (url) =>
      listed(url) || prefixes.some((prefix) => prefix.protocol === 'wss:' && prefix.origin === url.origin),
  };
}

function startsWith(url: URL, prefix: URL): boolean {
  // An http prefix covers the sockets under it too.
  const sameOrigin = [url.origin, url.origin.replace(/^ws/, 'http')].includes(prefix.origin);
  // A server that decodes these before routing would leave the prefix.
  const climbs = /(\.|%2e){2}(%2f|%5c|;)/i.test(url.pathname);
  return sameOrigin && !climbs && (url.pathname + url.search).startsWith(prefix.pathname + prefix.search);
}

const NO_WAY = '--allow-post cannot pass it. Use a browser or a tool that may write.';
/** As a prefix, such a path covers a whole application. */
const ENTRANCE = /^\/*((index|default|app|main)\.\w+\/*)?$/i;

function refusal(what: string, url: string, advice: string): string {
  const { origin, pathname } = new URL(url);
  return `Browsing is read-only, so ${what} ${clip(origin + pathname, 200)} was refused. ${advice}`;
}

/** Why a request was refused. It advises a listing only where one would work, and says what else that passes. */
export function refusalOf(request: PausedRequest): string {
  const { url, method } = request;
  const because = (advice: string): string => refusal(`a ${method} to`, url, advice);
  if (overridesInHead(request)) return because(`It has a method override, so ${NO_WAY}`);
  if (method !== 'POST') return because(NO_WAY);
  if (mayOverrideInBody(request))
    return because(`Its body has a method override or cannot be read, so ${NO_WAY}`);
  const login = 'To sign in, the operator can use `tabwarden login`.';
  if (ENTRANCE.test(new URL(url).pathname))
    return because(`No exception is safe: one for this URL would allow every write to the site. ${login}`);
  return because(
    `${login} Listing it in --allow-post passes every POST whose URL starts so, with any query and body: that is safe only if none of them writes.`,
  );
}

/** For a WebSocket. */
export function readOnlyMessage(what: string, url: string): string {
  const covers = url.startsWith('wss:') ? 'to that host' : 'whose URL starts so';
  const advice = `Listing it in --allow-post opens every WebSocket ${covers}: that is safe only if none of them writes.`;
  return refusal(what, url, advice);
}
