import type { ServerResponse } from 'node:http';
import { type Site, startSite } from './site.ts';

export interface Desk extends Site {
  /** Resolves with the response to the next request for `/held`, which the test ends or sees closed. */
  held(): Promise<ServerResponse>;
}

/** A site that shows whose browser it is in: `/enter?NAME` sets a cookie, and `/` greets by it. */
export async function startDesk(): Promise<Desk> {
  const site = await startSite({
    '/enter': (request, response) => {
      const cookie = `name=${request.url?.split('?')[1]}`;
      response.writeHead(302, { 'set-cookie': cookie, location: '/' }).end();
    },
    '/': (request) =>
      `<title>Desk</title><p>Hello ${request.headers.cookie?.slice('name='.length) ?? 'stranger'}`,
  });
  const held = (): Promise<ServerResponse> =>
    new Promise((resolve) => {
      site.routes['/held'] = (_, response) => resolve(response.setHeader('content-type', 'text/html'));
    });
  return { ...site, held };
}
