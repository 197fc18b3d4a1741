/** The documents that came as the answer to a POST. Asking for one again would repeat the write, or get another thing. */
import { LRUCache } from 'lru-cache';
import type { Browser } from 'playwright-core';

export interface Posted {
  url: string;
  body: string;
  contentType: string;
  /** Nothing if no answer came. */
  status: number | undefined;
  disposition: string;
  /** The file that the browser shows, unless it is a page or too large. */
  file?: { bytes: Buffer; type: string };
}

const MAX_BYTES = 50_000_000;
const MAX_KEPT = 100;

/** The browser shows these in a tab. Only a PDF is waited for without a stated length, since a text may never end. */
const SHOWN = /^(application\/(pdf|json|xml)|image\/|text\/(?!html))/;

const followed = new WeakMap<Browser, Promise<PostedDocuments>>();

export class PostedDocuments {
  private readonly byPlace = new LRUCache<string, Posted>({
    max: MAX_KEPT,
    maxSize: 2 * MAX_BYTES,
    sizeCalculation: ({ file, body }) => (file?.bytes.length ?? 0) + body.length + 1,
    ttl: 3_600_000,
    ttlAutopurge: true,
  });

  /** They are seen on the browser's own session, since a new window has none until its first answer has come. */
  static of(browser: Browser): Promise<PostedDocuments> {
    const documents = followed.get(browser) ?? new PostedDocuments().follow(browser);
    followed.set(browser, documents);
    return documents;
  }

  at(frameId: string, url: string): Posted | undefined {
    return this.byPlace.get(`${frameId} ${url.split('#')[0]}`);
  }

  /** Frees the file of a tab that has closed. */
  forget(frameId: string): void {
    for (const place of [...this.byPlace.keys()])
      if (place.startsWith(`${frameId} `)) this.byPlace.delete(place);
  }

  private async follow(browser: Browser): Promise<PostedDocuments> {
    const cdp = await browser.newBrowserCDPSession();
    cdp.on('Fetch.requestPaused', async (paused) => {
      const { requestId, frameId, request, responseStatusCode: status, responseHeaders = [] } = paused;
      const header = (wanted: string): string =>
        responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
      const place = `${frameId} ${request.url}`;
      const redirects = status !== undefined && status >= 300 && status < 400;
      if (request.method !== 'POST' || redirects) this.byPlace.delete(place);
      else {
        const { url, postData = '', headers } = request;
        const disposition = header('content-disposition');
        const posted: Posted = {
          url,
          body: postData,
          contentType: headers['Content-Type'] ?? '',
          status,
          disposition,
        };
        const type = header('content-type')
          .toLowerCase()
          .replace(/\s*;.*/, '');
        const length = Number(header('content-length') || (type === 'application/pdf' ? 0 : Number.NaN));
        if (
          status &&
          status < 300 &&
          SHOWN.test(type) &&
          !/^\s*attachment/i.test(disposition) &&
          length <= MAX_BYTES
        ) {
          const answer = await cdp.send('Fetch.getResponseBody', { requestId }).catch(() => undefined);
          const bytes = answer && Buffer.from(answer.body, answer.base64Encoded ? 'base64' : 'utf8');
          if (bytes && bytes.length <= MAX_BYTES) posted.file = { bytes, type };
        }
        this.byPlace.set(place, posted);
      }
      cdp.send('Fetch.continueRequest', { requestId }).catch(() => {});
    });
    await cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] });
    return this;
  }
}
