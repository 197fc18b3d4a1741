import { within } from '../../shared/waiting.ts';
import type { HiddenPage } from './hidden-page.ts';
import type { Interception, Interceptor } from './interception.ts';

export interface Fetched {
  /** The HTTP status. It is 0 for a redirect. */
  status: number;
  /** Where a redirect leads. It has not been followed. */
  location?: string | undefined;
  /** The media type, without its parameters. */
  type: string;
  retryAfter: string;
  /** Empty unless the status is a success and the type is text. */
  text: string;
  /** The body is longer than was allowed, and this is its start. */
  truncated: boolean;
}

interface FetchLimits {
  bytes: number;
  ms: number;
  /** The body is read as text whatever its type. */
  anyType?: boolean;
}

/** Gets the files of one origin with a context's own proxy, guard and cookies, and shows nothing. */
export interface Fetcher {
  /** Nothing if the request was refused, failed or took too long. */
  fetch(url: string, limits: FetchLimits): Promise<Fetched | undefined>;
  close(): void;
}

/** Runs in the hidden page. */
const FETCH = `async (url, limits) => {
  const response = await fetch(url, {
    mode: 'same-origin',
    redirect: 'manual',
    headers: { accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8' },
    signal: AbortSignal.timeout(limits.ms),
  });
  const stated = response.headers.get('content-type') ?? '';
  const type = stated.split(';')[0].trim().toLowerCase();
  const reader = response.body?.getReader();
  const parts = [];
  let size = 0;
  while (reader && response.ok && (limits.anyType || /^text\\/|[/+]xml$/.test(type)) && size <= limits.bytes) {
    const { value } = await reader.read();
    if (!value) break;
    parts.push(value);
    size += value.length;
  }
  reader?.cancel().catch(() => {});
  const file = new FileReader();
  file.readAsDataURL(new Blob(parts).slice(0, limits.bytes));
  await new Promise((resolve) => file.addEventListener('loadend', resolve));
  const retryAfter = response.headers.get('retry-after') ?? '';
  const charset = /charset="?([\\w-]+)/i.exec(stated)?.[1];
  const body = file.result.split(',')[1] ?? '';
  return { status: response.status, type, retryAfter, body, charset, truncated: size > limits.bytes };
}`;

/** As the page gives it, with the body in base64. */
type Encoded = Omit<Fetched, 'text'> & { body: string; charset?: string };

async function decoded({ body, charset, ...fetched }: Encoded): Promise<Fetched> {
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  const bytes = Buffer.from(body, 'base64');
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8' };
  // Unless it streams, Node takes windows-1252 for Latin-1.
  return { ...fetched, text: new TextDecoder(getEncoding(bytes, options)).decode(bytes, { stream: true }) };
}

export async function fetcherIn(page: HiddenPage, interception: Interception): Promise<Fetcher> {
  // No script may learn where a redirect leads.
  const locations = new Map<string, string>();
  const redirects: Interceptor = {
    pauses: ['dataResponses'],
    onResponse({ frameId, request, header }): undefined {
      if (frameId === page.frameId && header('location')) locations.set(request.url, header('location'));
    },
  };
  await interception.add(redirects, page.closed);
  return {
    async fetch(url, limits) {
      const asking = page.evaluate(`(${FETCH})(...${JSON.stringify([url, limits])}).catch(() => {})`);
      // The page's own timer stands still while a tab of the same site keeps their process busy.
      const fetched = await within(asking, limits.ms, undefined)
        .then((encoded) => (encoded ? decoded(encoded as Encoded) : undefined))
        .catch(() => undefined);
      return fetched?.status === 0 ? { ...fetched, location: locations.get(url) } : fetched;
    },
    close: page.close,
  };
}
