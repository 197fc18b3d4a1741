/**
 * The values of IndexedDB as JSON, in the notation of Playwright's `storageState`. Blobs and keys, which that
 * leaves out, have tags of their own. Arrays, objects, maps and sets are numbered from 1, for `ref` to point at.
 */
import { MAX_STORED } from '../shared/stored.ts';

/** The name of a typed array, by its tag. */
const VIEWS: Record<string, string> = {
  i8: 'Int8Array',
  ui8: 'Uint8Array',
  ui8c: 'Uint8ClampedArray',
  i16: 'Int16Array',
  ui16: 'Uint16Array',
  i32: 'Int32Array',
  ui32: 'Uint32Array',
  f32: 'Float32Array',
  f64: 'Float64Array',
  bi64: 'BigInt64Array',
  bui64: 'BigUint64Array',
  dv: 'DataView',
};
const SPECIAL: Record<string, unknown> = {
  undefined: undefined,
  null: null,
  NaN: Number.NaN,
  Infinity: Number.POSITIVE_INFINITY,
  '-Infinity': Number.NEGATIVE_INFINITY,
  '-0': -0,
};
/** A call takes only so many arguments. */
const BYTES_AT_ONCE = 8192;

function toBase64({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  if (byteLength > MAX_STORED) throw new RangeError('Too large');
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = '';
  for (let at = 0; at < byteLength; at += BYTES_AT_ONCE)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BYTES_AT_ONCE));
  return btoa(text);
}

function fromBase64(base64: string): ArrayBuffer {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)).buffer;
}

/** Whether JSON holds all of it, so that it needs no encoding. That is several times faster, and smaller. */
export function isPlain(value: unknown, seen: Set<object> = new Set()): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean';
  if (value === null) return true;
  if (seen.has(value)) return false;
  seen.add(value);
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return false;
  return (Array.isArray(value) ? [...value] : Object.values(value)).every((part) => isPlain(part, seen));
}

function tagged(value: object): [tag: string, ...parts: unknown[]] {
  if (Array.isArray(value)) return ['a', ...value];
  if (value instanceof Set) return ['s', ...value];
  if (value instanceof Map) return ['m', ...[...value].flat()];
  if (Object.getPrototypeOf(value) === Object.prototype) return ['o', ...Object.entries(value).flat()];
  throw new TypeError('It lives only in its browser');
}

/** Rejects for what cannot leave the browser, such as a key that is not extractable, and with a RangeError for its size. */
export async function encode(value: unknown, seen: Map<object, number> = new Map()): Promise<unknown> {
  const special = Object.keys(SPECIAL).find((name) => Object.is(SPECIAL[name], value));
  if (special) return { v: special };
  if (typeof value === 'bigint') return { bi: String(value) };
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(new DataView(value)) } };
  const view = Object.keys(VIEWS).find(
    (tag) => value instanceof Reflect.get(globalThis, VIEWS[tag] as string),
  );
  if (view) return { ta: { b: toBase64(value as ArrayBufferView), k: view } };
  if (value instanceof Blob) {
    const b = toBase64(new DataView(await value.slice(0, MAX_STORED + 1).arrayBuffer()));
    const file = value instanceof File ? { name: value.name, lastModified: value.lastModified } : {};
    return { blob: { b, type: value.type, ...file } };
  }
  // Pages of plain http have no such class.
  if (globalThis.CryptoKey && value instanceof CryptoKey) {
    const jwk = await crypto.subtle.exportKey('jwk', value);
    return { key: { jwk, algorithm: await encode(value.algorithm), usages: value.usages } };
  }
  if (seen.has(value)) return { ref: seen.get(value) };
  seen.set(value, seen.size + 1);
  const [tag, ...parts] = tagged(value);
  const encoded: unknown[] = [tag];
  for (const part of parts) encoded.push(await encode(part, seen));
  return encoded;
}

async function decodeContainer([tag, ...parts]: unknown[], seen: unknown[]): Promise<unknown> {
  const container = tag === 'a' ? [] : tag === 's' ? new Set() : tag === 'm' ? new Map() : {};
  seen.push(container);
  for (let at = 0; at < parts.length; at++) {
    const part = await decode(parts[at], seen);
    if (Array.isArray(container)) container.push(part);
    else if (container instanceof Set) container.add(part);
    else if (container instanceof Map) container.set(part, await decode(parts[++at], seen));
    else {
      const value = await decode(parts[++at], seen);
      Object.defineProperty(container, part as string, { value, enumerable: true, configurable: true });
    }
  }
  return container;
}

// biome-ignore lint/suspicious/noExplicitAny: each tag has fields of its own
export async function decode(json: any, seen: unknown[] = []): Promise<unknown> {
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return decodeContainer(json, seen);
  // Earlier versions of Playwright wrote arrays and objects so.
  if ('a' in json) return decodeContainer(['a', ...json.a], seen);
  if ('o' in json)
    return decodeContainer(['o', ...json.o.flatMap(({ k, v }: Record<string, unknown>) => [k, v])], seen);
  if ('ref' in json) return seen[json.ref - 1];
  if ('bi' in json) return BigInt(json.bi);
  if ('d' in json) return new Date(json.d ?? Number.NaN);
  if ('r' in json) return new RegExp(json.r.p, json.r.f);
  if ('e' in json) return Object.assign(new Error(json.e.m), { name: json.e.n, stack: json.e.s });
  if ('ab' in json) return fromBase64(json.ab.b);
  if ('ta' in json) return new (Reflect.get(globalThis, VIEWS[json.ta.k] as string))(fromBase64(json.ta.b));
  if ('blob' in json) {
    const { b, name, ...options } = json.blob;
    return name === undefined ? new Blob([fromBase64(b)], options) : new File([fromBase64(b)], name, options);
  }
  if ('key' in json) {
    const algorithm = (await decode(json.key.algorithm)) as Algorithm;
    return crypto.subtle.importKey('jwk', json.key.jwk, algorithm, true, json.key.usages);
  }
  return SPECIAL[json.v];
}
