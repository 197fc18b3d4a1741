import { isGraphqlQuery } from '../cdp/graphql.ts';
import { type PausedRequest, READING_METHODS } from '../cdp/hooks/requests.ts';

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
    async allowsRequest({ url, method, headers, postDataEntries = [] }) {
      if (READING_METHODS.has(method)) return true;
      const named = new Headers(
        Object.entries(headers).filter(([name]) => /^(content-|x-.*method)/i.test(name)),
      );
      if (method !== 'POST' || [...named.keys()].some((name) => name.startsWith('x-'))) return false;
      if (listed(new URL(url))) return true;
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

export function readOnlyMessage(what: string, url: string): string {
  const { origin, pathname } = new URL(url);
  return `Browsing is read-only, so ${what} ${(origin + pathname).slice(0, 200)} was refused. If it only reads, the operator can list it in --allow-post.`;
}
