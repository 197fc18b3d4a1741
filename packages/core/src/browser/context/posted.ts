/** The documents that came as the answer to a POST. Asking for one again would repeat the write, or get another thing. */
import { LRUCache } from 'lru-cache';
import type { Interceptor, Pause, PausedResponse } from '../cdp/interception.ts';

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

export class PostedDocuments implements Interceptor {
  readonly pauses: Pause[] = ['documentResponses'];
  private readonly byPlace = new LRUCache<string, Posted>({
    max: MAX_KEPT,
    maxSize: 2 * MAX_BYTES,
    sizeCalculation: ({ file, body }) => (file?.bytes.length ?? 0) + body.length + 1,
    ttl: 3_600_000,
    ttlAutopurge: true,
  });

  at(frameId: string, url: string): Posted | undefined {
    return this.byPlace.get(`${frameId} ${url.split('#')[0]}`);
  }

  /** Frees the file of a tab that has closed. */
  forget(frameId: string): void {
    for (const place of [...this.byPlace.keys()])
      if (place.startsWith(`${frameId} `)) this.byPlace.delete(place);
  }

  async onResponse({
    type: kind,
    frameId,
    request,
    status,
    header,
    body,
  }: PausedResponse): Promise<undefined> {
    if (kind !== 'Document') return;
    const { url, method, headers } = request;
    const place = `${frameId} ${url}`;
    const redirects = status !== undefined && status >= 300 && status < 400;
    if (method !== 'POST' || redirects) return void this.byPlace.delete(place);
    const disposition = header('content-disposition');
    const contentType = headers?.['Content-Type'] ?? '';
    const posted: Posted = { url, body: request.body.toString(), contentType, status, disposition };
    const type = header('content-type')
      .toLowerCase()
      .replace(/\s*;.*/, '');
    const length = Number(header('content-length') || (type === 'application/pdf' ? 0 : Number.NaN));
    const isShown = status && status < 300 && SHOWN.test(type) && !/^\s*attachment/i.test(disposition);
    const bytes = isShown && length <= MAX_BYTES ? await body() : undefined;
    if (bytes && bytes.length <= MAX_BYTES) posted.file = { bytes, type };
    this.byPlace.set(place, posted);
  }
}
