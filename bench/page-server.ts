import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { startSite } from '../testing/site.ts';
import type { SavedPage } from './pages.ts';

const OWN_SERVER_ONLY = "default-src 'self' 'unsafe-inline' data:; form-action 'self'; base-uri 'self'";

/** Tells the server that the page has loaded, and goes where the server then says. A page may frame itself. */
const FOLLOWER = `<script>if (self === top) addEventListener('load', () => {
  const orders = new EventSource('/orders');
  orders.onmessage = ({ data }) => { orders.close(); location.href = data; };
});</script>`;

export interface PageServer {
  origin: string;
  urlOf(name: string): string;
  /**
   * Has `open` show a blank page, and returns a function that makes that tab load a page by itself.
   * No tool call takes part in the load, so the next snapshot is the first look at the page.
   */
  steer(open: (url: string) => Promise<unknown>): Promise<(name: string) => Promise<void>>;
  close(): Promise<void>;
}

export async function servePages(pages: SavedPage[]): Promise<PageServer> {
  const arrivals = new EventEmitter();
  const site = await startSite({
    '/orders': (_, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      arrivals.emit('loaded', response);
    },
  });
  const pathOf = (name: string): string => `/${encodeURIComponent(name)}.html`;
  for (const { name, html } of [...pages, { name: '_blank', html: '<title>Blank</title><p>Blank</p>' }]) {
    site.routes[pathOf(name)] = (request, response) => {
      response.setHeader('content-security-policy', OWN_SERVER_ONLY);
      return request.url?.endsWith('?steered') ? html + FOLLOWER : html;
    };
  }
  const urlOf = (name: string): string => site.origin + pathOf(name);
  const nextLoad = async (): Promise<ServerResponse> =>
    (await once(arrivals, 'loaded', { signal: AbortSignal.timeout(60_000) }))[0];

  return {
    origin: site.origin,
    urlOf,
    async steer(open) {
      let [orders] = await Promise.all([nextLoad(), open(`${urlOf('_blank')}?steered`)]);
      return async (name) => {
        orders.write(`data: ${urlOf(name)}?steered\n\n`);
        orders = await nextLoad();
      };
    },
    close: site.close,
  };
}
