import { once } from 'node:events';
import { type ClientRequest, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { RefusalError } from '../rules/policy.ts';
import { bracketed } from '../rules/target.ts';
import { type Client, connectAlong, onReset } from './client.ts';
import { findRoute, type Route } from './route.ts';
import { type Upstream, upstreamRefusal } from './upstream.ts';

/** As much as Chromium accepts. */
export const MAX_HEADER_BYTES: number = 256 * 1024;

const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade|expect|host)$/i;
const PLAIN_URL = /^http:\/\/[^/\\?#]+(?<path>\/.*)?$/i;

/** Serves a plain http request. */
export async function forward(
  incoming: IncomingMessage,
  response: ServerResponse,
  client: Client,
): Promise<void> {
  const url = incoming.url ?? '';
  if (!PLAIN_URL.test(url))
    return answer(response, 400, 'This is a proxy. Send a full http URL, or CONNECT.');

  const line = client.singleSends.lineTo(url);
  let onward: ClientRequest | undefined;
  try {
    const route = await findRoute(client.policy, [url], 'resource', client.upstreamFor);
    if (!(await line.mayPass())) throw Object.assign(new Error(), { code: 'ECONNRESET' });
    onward = send(incoming, route, client);
    const [reply] = (await once(onward, 'response', { signal: client.signal })) as [IncomingMessage];
    if (forwarderOf(route) && reply.statusCode === 407) throw upstreamRefusal(407);
    // A browser takes this status for the end of an idle connection.
    if (reply.statusCode === 408) line.ended();

    response.sendDate = false;
    response.writeHead(reply.statusCode as number, reply.statusMessage, endToEnd(reply));
    // An event stream may stay silent for a long time after its headers.
    if (reply.headers['content-length'] === undefined) response.flushHeaders();
    relay(reply, response);
  } catch (error) {
    if (!client.signal.aborted) line.ended();
    if (!onward?.reusedSocket) client.report(url, error);
    if (error instanceof RefusalError) answer(response, 403, error.message);
    // An error page of ours would pass for the site's own.
    else response.destroy();
  }
}

/** Passes a body on, and a break in it as a break, after all that did arrive. */
function relay(reply: IncomingMessage, response: ServerResponse): void {
  let broken = false;
  const stopWatching = onReset(reply.socket, () => {
    broken = !reply.complete;
  });
  const breakOff = (): void => {
    response.flushHeaders();
    if (response.socket) response.socket.destroySoon();
    else response.destroy();
  };
  reply.once('close', stopWatching).on('error', breakOff);
  reply.on('end', () => (broken ? breakOff() : response.end())).pipe(response, { end: false });
}

/**
 * The upstream proxy, if it can be given the request itself. A proxy takes the Host from the URL (RFC 9112, 3.2.2),
 * so a request for a name reaches a checked address only through a tunnel.
 */
function forwarderOf({ upstream, addresses, target }: Route): Upstream | undefined {
  return addresses[0] === target.host ? upstream : undefined;
}

function send(incoming: IncomingMessage, route: Route, client: Client): ClientRequest {
  const { target } = route;
  const { agent, signal } = client;
  const forwarder = forwarderOf(route);
  const url = incoming.url as string;
  const path = PLAIN_URL.exec(url)?.groups?.path ?? '/';
  const port = target.port === 80 ? '' : `:${target.port}`;

  agent.createConnection = (_options, done) => {
    const connected = done as (error: unknown, socket?: Duplex) => void;
    const connecting = forwarder?.connect(signal) ?? connectAlong(route, client);
    connecting.then((socket) => connected(null, socket), connected);
    return undefined;
  };
  const onward = request({
    agent,
    host: target.host,
    port: target.port,
    method: incoming.method,
    path: forwarder ? `http://${bracketed(target.host)}${port}${path}` : path,
    // The Host is the one that was judged, whatever the client's header said.
    headers: [
      'Host',
      new URL(url).host,
      ...endToEnd(incoming),
      ...Object.entries(forwarder?.headers ?? {}).flat(),
    ],
    maxHeaderSize: MAX_HEADER_BYTES,
  });
  // A server may answer and hang up before it has read the body; the client still has to finish sending.
  return incoming.pipe(onward.on('error', () => incoming.resume()));
}

function endToEnd({ rawHeaders }: IncomingMessage): string[] {
  return rawHeaders.filter((_, index) => !HOP_BY_HOP.test(rawHeaders[index - (index % 2)] as string));
}

function answer(response: ServerResponse, status: number, text: string): void {
  response
    .writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' })
    .end(text);
}
