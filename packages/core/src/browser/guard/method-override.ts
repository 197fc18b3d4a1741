/** Many frameworks let a header or a field name another method than the request's own. */
import { unescape as percentDecode } from 'node:querystring';
import { unzipSync } from 'node:zlib';
import { type PausedRequest, READING_METHODS } from '../cdp/hooks/requests.ts';

type Field = [name: string, value: string];

const MAX_BODY = 20_000_000;
/** Tried on a name's letters alone. */
const OVERRIDE = /^x?(http|original|forwarded|request|real|rest)method$|methodoverride|override(http)?method/;
/** PHP reads a leading dot or space as an underscore. */
const UNDERSCORE_METHOD = /(^[\s.$]+|^_+|[[.]_+)method[\s_\]]*($|\[)/;
/** A plain `method` more often names a remote procedure, so only these count there. */
const WRITING_METHOD = /^(PUT|PATCH|DELETE|MERGE)$/;
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/;
const JSON_MEMBER = new RegExp(`(${JSON_STRING.source})(?:\\s*:[\\s[]*(${JSON_STRING.source}))?`, 'gs');
const PART_NAME = /;\s*name\*?\s*=\s*(?:"([^\r\n"]*)"|(?:[\w-]*'[\w-]*')?([^\s;]*))/gi;

/** Twice, as a proxy and the server behind it would. */
const decoded = (text: string): string => percentDecode(percentDecode(text.replaceAll('+', ' ')));
const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

function overrides([written, value]: Field, method: string): boolean {
  const name = written.toLowerCase().replace(/[\0\\]/g, '');
  const named = value.trim().toUpperCase();
  if (named === '' || named === method || READING_METHODS.has(named)) return false;
  if (UNDERSCORE_METHOD.test(name) || OVERRIDE.test(lettersOf(name))) return true;
  return method === 'POST' && /^x?method$/.test(lettersOf(name)) && WRITING_METHOD.test(named);
}

function formFields(text: string): Field[] {
  return text.split(/[?&;]/).flatMap((pair): Field[] => {
    const at = pair.indexOf('=');
    return at < 0 || at > 200 ? [] : [[decoded(pair.slice(0, at)), decoded(pair.slice(at + 1, at + 200))]];
  });
}

function multipartFields(text: string): Field[] {
  return [...text.matchAll(PART_NAME)].map(({ 1: quoted, 2: bare = '', index }) => [
    decoded(quoted ?? bare),
    // A value that is not found is not known to be harmless.
    /\r?\n\r?\n\s*([^\r\n]*)/.exec(text.slice(index, index + 2000))?.[1] ?? 'unknown',
  ]);
}

/** Not by parsing the whole, which would lose the first of two equal keys. */
function jsonFields(text: string): Field[] {
  if (!/^\s*[[{]/.test(text)) return [];
  const parsed = (quoted: string): string => {
    try {
      return JSON.parse(quoted);
    } catch {
      return quoted.slice(1, -1);
    }
  };
  return [...text.matchAll(JSON_MEMBER)].flatMap(([, name = '', value]): Field[] =>
    value ? [[parsed(name), parsed(value)]] : [],
  );
}

/** Whether a header or the URL names a method that writes. */
export function overridesInHead({ url, method, headers }: PausedRequest): boolean {
  const { pathname, search } = new URL(url);
  const isOverride = ([name]: Field): boolean => /^x[-_].*method/i.test(name);
  return (
    (method === 'POST' && Object.entries(headers).some(isOverride)) ||
    Object.entries(headers).some((header) => overrides(header, method)) ||
    formFields(pathname + search).some((field) => overrides(field, method))
  );
}

/** Nothing if the body cannot be read. */
function bodyOf({ headers, hasPostData, postDataEntries = [] }: PausedRequest): string | undefined {
  const header = (wanted: string): string | undefined =>
    Object.entries(headers).find(([name]) => name.toLowerCase() === wanted)?.[1];
  const known = postDataEntries.flatMap(({ bytes }) =>
    bytes === undefined ? [] : Buffer.from(bytes, 'base64'),
  );
  // A file or a stream comes without its bytes. In a multipart body, the fields around it are still there.
  const whole = known.length === postDataEntries.length || /^multipart\//i.test(header('content-type') ?? '');
  if (!whole || (known.length === 0 && (hasPostData || postDataEntries.length > 0))) return undefined;
  try {
    const sent = Buffer.concat(known);
    const body = header('content-encoding') ? unzipSync(sent, { maxOutputLength: MAX_BODY }) : sent;
    // Without its zeros and its byte order mark, UTF-16 reads as ASCII does.
    return body.length > MAX_BODY ? undefined : body.toString().replace(/\0|^[\uFEFF\uFFFD]+/g, '');
  } catch {
    return undefined;
  }
}

/** Whether the body names a method that writes, read as any type, or cannot be read. */
export function mayOverrideInBody(request: PausedRequest): boolean {
  const body = bodyOf(request);
  if (body === undefined) return true;
  return [formFields, multipartFields, jsonFields].some((fieldsOf) =>
    fieldsOf(body).some((field) => overrides(field, request.method)),
  );
}
