/** What counts as a write, and what a read-only browser says when it refuses one. */
import { cap } from '../text/cap.ts';
import { isGraphqlQuery } from './graphql.ts';
import { overridesInBody, overridesInHead } from './method-override.ts';
import { contentOf, type HttpRequest, headerOf, isSocket, isWriting } from './request.ts';

const headOverrides = (request: HttpRequest): boolean => overridesInHead(request).some(isWriting);
const bodyOverrides = (request: HttpRequest): boolean =>
  overridesInBody(request, contentOf(request)).some(isWriting);

/** `prefixes` are those of the URLs that read by POST or WebSocket. */
export async function isWrite(request: HttpRequest, prefixes: URL[]): Promise<boolean> {
  const { method, body = '', partial } = request;
  const url = new URL(request.url);
  const listed = prefixes.some((prefix) => startsWith(url, prefix));
  // The path of a wss socket is inside TLS, so a prefix stands for its whole origin.
  if (isSocket(request))
    return !listed && !prefixes.some(({ protocol, origin }) => protocol === 'wss:' && origin === url.origin);
  if (headOverrides(request)) return true;
  if (method !== 'POST') return isWriting(method);
  if (listed && !bodyOverrides(request)) return false;
  if (partial || headerOf(request, 'content-encoding')) return true;
  return !(await isGraphqlQuery(url.href, headerOf(request, 'content-type'), Buffer.from(body).toString()));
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

/** "a POST to https://shop.example/cart" */
export function described(request: HttpRequest): string {
  const { origin, pathname } = new URL(request.url);
  return `a ${isSocket(request) ? 'WebSocket' : cap(request.method, 20)} to ${cap(origin + pathname, 200)}`;
}

/** It advises a listing only where one would work, and says what else that passes. */
function adviceFor(request: HttpRequest): string {
  const { url, method } = request;
  if (isSocket(request)) {
    const covers = url.startsWith('wss:') ? 'to that host' : 'whose URL starts so';
    return `Listing it in --allow-post opens every WebSocket ${covers}: that is safe only if none of them writes.`;
  }
  if (headOverrides(request)) return `It has a method override, so ${NO_WAY}`;
  if (method !== 'POST') return NO_WAY;
  if (bodyOverrides(request)) return `Its body has a method override or cannot be read, so ${NO_WAY}`;
  const login = 'To sign in, the operator can use `tabwarden login`.';
  if (ENTRANCE.test(new URL(url).pathname))
    return `No exception is safe: one for this URL would allow every write to the site. ${login}`;
  return `${login} Listing it in --allow-post passes every POST whose URL starts so, with any query and body: that is safe only if none of them writes.`;
}

export function readOnlyReason(request: HttpRequest): string {
  return `Browsing is read-only, so ${described(request)} was refused. ${adviceFor(request)}`;
}
