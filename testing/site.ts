import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A string is served as HTML. */
export type Route = string | ((request: IncomingMessage, response: ServerResponse, body: string) => unknown);

export interface Site {
  origin: string;
  server: Server;
  /** By path, without the query; `*` serves the rest. May be changed while the site runs. */
  routes: Record<string, Route>;
  requests: { method: string; url: string; body: string }[];
  close(): Promise<void>;
}

/** A loopback web server. A route function that returns a string has it served as HTML. */
export async function startSite(routes: Record<string, Route> = {}, host = '127.0.0.1'): Promise<Site> {
  const requests: Site['requests'] = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray().catch(() => [])).toString();
    const url = request.url ?? '/';
    requests.push({ method: request.method ?? 'GET', url, body });
    const route = routes[url.split('?')[0] as string] ?? routes['*'];
    if (route === undefined) response.statusCode = 404;
    const html = typeof route === 'function' ? await route(request, response, body) : (route ?? 'Not found');
    if (typeof html === 'string') response.setHeader('content-type', 'text/html; charset=utf-8').end(html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://${host}:${(server.address() as AddressInfo).port}`,
    server,
    routes,
    requests,
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
