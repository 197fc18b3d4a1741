import { unzipSync } from 'node:zlib';

/** A request as it would be sent. The opening of a WebSocket has a `ws:` or `wss:` URL. */
export interface HttpRequest {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** The body has more parts, whose bytes are not known: a file or a stream. */
  partial?: boolean;
  /** Only the URL's origin is known, as of a connection inside TLS. */
  originOnly?: boolean;
}

export const READING_METHODS: ReadonlySet<string> = new Set(['GET', 'HEAD', 'OPTIONS']);

const MAX_BODY = 20_000_000;

export const isSocket = ({ url }: HttpRequest): boolean => /^wss?:/i.test(url);

/** `name` is in lower case. */
export function headerOf({ headers = {} }: HttpRequest, name: string): string {
  return Object.entries(headers).find(([written]) => written.toLowerCase() === name)?.[1] ?? '';
}

/** The body as text. Nothing if it cannot be read. */
export function bodyOf(request: HttpRequest): string | undefined {
  const sent = Buffer.from(request.body ?? '');
  // In a multipart body, the fields around a file are still there.
  const hasFields = sent.length > 0 && /^multipart\//i.test(headerOf(request, 'content-type'));
  if (request.partial && !hasFields) return undefined;
  try {
    const isPacked = headerOf(request, 'content-encoding') !== '';
    const body = isPacked ? unzipSync(sent, { maxOutputLength: MAX_BODY }) : sent;
    // Without its zeros and its byte order mark, UTF-16 reads as ASCII does.
    return body.length > MAX_BODY ? undefined : body.toString().replace(/\0|^[\uFEFF\uFFFD]+/g, '');
  } catch {
    return undefined;
  }
}
