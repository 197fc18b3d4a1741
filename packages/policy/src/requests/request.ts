import { unzipSync } from 'node:zlib';
import {
  type Field,
  formFields,
  indentedJson,
  jsonFields,
  looseFormFields,
  looseMultipartFields,
  multipartFields,
} from './formats.ts';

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

const MAX_BODY = 20_000_000;
const IS_FORM = /^(multipart\/|application\/x-www-form-urlencoded)/i;
const UNREADABLE = '(a file, a stream or an encoding that cannot be read)';

export const isWriting = (method: string): boolean => !['GET', 'HEAD', 'OPTIONS'].includes(method);

export const isSocket = ({ url }: HttpRequest): boolean => /^wss?:/i.test(url);

/** `name` is in lower case. */
export function headerOf({ headers = {} }: HttpRequest, name: string): string {
  return Object.entries(headers).find(([written]) => written.toLowerCase() === name)?.[1] ?? '';
}

/** The body as text. Nothing if it cannot be read. */
function bodyOf(request: HttpRequest): string | undefined {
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

/** What a request carries in its query and its body. */
export interface Content {
  /** Nothing if it cannot be read. */
  body: string | undefined;
  /** The fields of the query, and of the body when it is read as the type that it states. */
  stated: Field[];
  /** Also those of the body when it is read as any other type. */
  possible: Field[];
  /** Some fields may be out of sight. */
  hidden: boolean;
}

function statedIn(body: string, type: string): Field[] {
  if (/^multipart\//i.test(type)) return multipartFields(body, type);
  return IS_FORM.test(type) ? formFields(body) : jsonFields(body);
}

export function contentOf(request: HttpRequest): Content {
  const body = bodyOf(request);
  const text = body ?? '';
  const { pathname, search } = new URL(request.url);
  const stated = [...formFields(search), ...statedIn(text, headerOf(request, 'content-type'))];
  const others = [looseFormFields, looseMultipartFields, jsonFields].flatMap((read) => read(text));
  return {
    body,
    stated,
    possible: [...stated, ...looseFormFields(pathname + search), ...others],
    hidden: body === undefined || request.originOnly === true,
  };
}

/**
 * The names and values in a request's query and body, for a person to judge. A body of another type, or one
 * that cannot be read, is the one field `(body)`.
 *
 * @example
 * requestFields({ method: 'POST', url: 'https://shop.example/pay?id=7', body: '{"amount": 5}' });
 * // [['id', '7'], ['amount', '5']]
 */
export function requestFields(request: HttpRequest): [name: string, value: string][] {
  const body = bodyOf(request);
  const inBody = statedIn(body ?? '', headerOf(request, 'content-type'));
  // A group is shown by its members, unless it has none.
  const shown = inBody.filter(({ name, isGroup }, at) => !isGroup || !inBody[at + 1]?.name.startsWith(name));
  const whole = body ?? UNREADABLE;
  const fields = shown.length > 0 || whole === '' ? shown : [{ name: '(body)', value: whole }];
  return [...formFields(new URL(request.url).search), ...fields].map(({ name, value }) => [name, value]);
}

/**
 * A request's query and body apart, with nothing left out, for a person to judge. A form's body is its fields, and any
 * other is its text, where JSON gets a line for each member. `show` is given every text, and a value's name if it has one.
 */
export function requestParts(
  request: HttpRequest,
  show: (text: string, name?: string) => string,
): { query: [string, string][]; body: [string, string][] | string } {
  const pairs = (fields: Field[]): [string, string][] =>
    fields.map(({ name, value }) => [show(name), show(value, name)]);
  const query = pairs(formFields(new URL(request.url).search));
  const body = bodyOf(request);
  if (body === undefined) return { query, body: UNREADABLE };
  const type = headerOf(request, 'content-type');
  const fields = statedIn(body, type);
  if (IS_FORM.test(type) && fields.length > 0) return { query, body: pairs(fields) };
  return { query, body: fields.length > 0 ? indentedJson(body, show) : show(body) };
}
