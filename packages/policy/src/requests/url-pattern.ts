import { unescape as percentDecode } from 'node:querystring';
import { domainToASCII } from 'node:url';
import { type Target, targetOf } from '../rules/target.ts';
import { type HttpRequest, isSocket } from './request.ts';

/** `maybe`: in some readings of the request, and not in others. */
export type Match = 'yes' | 'maybe' | 'no';

/** A request's URL, read once for all patterns. */
export interface Address {
  target: Target | undefined;
  socket: boolean;
  written: Spelling;
  /** None if the path is out of sight, or too long to be read in every way. */
  spellings: Spelling[];
}

export interface UrlPattern {
  matches(address: Address): Match;
  /** It names a `ws:` or `wss:` URL. */
  forSockets: boolean;
}

const MAX_URL = 32_000;
/** Takes the place of `*`, so that a decoded `%2A` is no wildcard. It is a noncharacter. */
const ANY = '\uFDD0';
const PARTS = /^(?<scheme>[a-z*]+):\/\/(?<name>\[[^\]/]*\]|[^/?:]*)(?::(?<port>[^/?]*))?(?<rest>.*)$/i;

/** One way in which a server reads a path and a query. */
interface Spelling {
  path: string;
  /** With its question mark, or empty. */
  query: string;
}

function withoutDotSegments(path: string): string {
  const kept: string[] = [];
  const segments = path.split('/').slice(1);
  for (const segment of segments) {
    if (segment === '..') kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  const endsInFolder = /^\.\.?$/.test(segments.at(-1) ?? '') && kept.length > 0;
  return `/${kept.join('/')}${endsInFolder ? '/' : ''}`;
}

const onPath =
  (change: (path: string) => string) =>
  ({ path, query }: Spelling): Spelling => ({ path: change(path), query });

const decode = ({ path, query }: Spelling): Spelling => ({
  path: percentDecode(path),
  query: percentDecode(query.replaceAll('+', ' ')),
});

/** A server, or a proxy in front of it, may take any of these steps and leave out the others. */
const STEPS: ((spelling: Spelling) => Spelling)[] = [
  decode,
  decode,
  onPath((path) => path.replaceAll('\\', '/')),
  // Java servers drop ";jsessionid=1", and older ones all that follows a decoded zero or question mark.
  onPath((path) => path.replace(/;[^/]*|[\0?#].*/gs, '')),
  onPath((path) => path.replace(/\/{2,}/g, '/')),
  onPath(withoutDotSegments),
];

/** Every reading, in lower case. Most URLs have one. */
function spellingsOf(written: Spelling): Spelling[] {
  let all = [written];
  for (const step of STEPS) {
    const both = [...all, ...all.map(step)];
    all = [...new Map(both.map((one) => [`${one.path}\n${one.query}`, one])).values()];
  }
  return all.map(({ path, query }) => ({ path: path.toLowerCase(), query: query.toLowerCase() }));
}

export function addressOf(request: HttpRequest): Address {
  const { pathname: path, search: query } = new URL(request.url);
  const written = { path, query };
  const spellings = request.originOnly || request.url.length > MAX_URL ? [] : spellingsOf(written);
  return { target: targetOf(request.url), socket: isSocket(request), written, spellings };
}

/** By searching, not by a regular expression, which a page could make slow. */
function glob(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split(ANY);
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.length - at >= last.length && text.endsWith(last);
}

/** In `pattern`, `*` stands for any text. */
export const fitsWildcards = (pattern: string, text: string): boolean =>
  glob(pattern.replaceAll('*', ANY), text);

/** For `allow`. What the pattern asks of the path cannot be met in the query. */
function coversWhole(pattern: Spelling, { path, query }: Spelling): boolean {
  if (!glob(pattern.path, path)) return false;
  return pattern.query ? glob(pattern.query, query) : query === '' || pattern.path.endsWith(ANY);
}

/** For `ask` and `deny`. */
function covers(pattern: Spelling, { path, query }: Spelling): boolean {
  const whole = pattern.path + pattern.query;
  return glob(whole, path + query) || glob(whole, path);
}

/** Many servers ignore a last slash, the order of parameters, and parameters that they do not know. */
function resembles(pattern: Spelling, { path, query }: Spelling): boolean {
  const other = path.endsWith('/') ? path.slice(0, -1) : `${path}/`;
  if (!glob(pattern.path, path) && (pattern.path.endsWith(ANY) || !glob(pattern.path, other))) return false;
  const given = query.slice(1).split(/[&;]/);
  const wanted = pattern.query.slice(1).split('&').filter(Boolean);
  return wanted.every((parameter) => given.some((one) => glob(parameter, one)));
}

function originMatcher(text: string, parts: Record<string, string | undefined>): (at: Address) => boolean {
  const { name = '', port } = parts;
  const scheme = parts.scheme?.toLowerCase() ?? '';
  if (!/^(https?|wss?|\*|http\*)$/.test(scheme))
    throw new TypeError(`must be http, https, ws or wss. Write "${text.replace(/^[^:]*/, 'https')}".`);
  if (port !== undefined && !(/^[\d*]+$/.test(port) && !(Number(port) > 65_535)))
    throw new TypeError('needs a port from 1 to 65535, or *.');
  const labels = name.replace(/\.$/, '').split('.');
  const host = name.includes('*')
    ? labels.map((label) => (/^[\w*-]*$/.test(label) ? label.toLowerCase() : domainToASCII(label))).join('.')
    : targetOf(`https://${name}`)?.host;
  if (!host || host.split('.').includes('') || !/^[\w.:*-]+$/.test(host))
    throw new TypeError('has no possible host. Write one such as "https://example.com/*".');
  const [hosts, ports] = [host.replaceAll('*', ANY), port?.replaceAll('*', ANY)];
  return ({ target, socket }) => {
    if (!target || (scheme.startsWith('ws') && !socket) || !glob(hosts, target.host)) return false;
    if (!scheme.includes('*') && target.secure !== /^(https|wss)$/.test(scheme)) return false;
    if (ports !== undefined) return glob(ports, String(target.port));
    return host.endsWith('*') || target.port === (target.secure ? 443 : 80);
  };
}

/** Throws a TypeError whose message continues "The URL pattern …". `whole`: it is an `allow` rule's. */
export function parseUrlPattern(given: string, whole: boolean): UrlPattern {
  const text = given === '*' ? '*://*/*' : given;
  if (/^[^/]*\/\/[^/?]*@/.test(text)) throw new TypeError('has a user name. Leave it out.');
  if (text.includes('#'))
    throw new TypeError(`has a fragment, which no server gets. Write "${text.replace(/#.*/, '')}".`);
  const parts = PARTS.exec(text)?.groups;
  if (!parts) {
    const rest = text.replace(/^\w+:\/+/, '');
    const meant = rest.startsWith('/') ? `*://*${rest}` : `https://${rest}${rest.includes('/') ? '' : '/*'}`;
    throw new TypeError(`is not a full URL. Write "${meant}".`);
  }
  const atOrigin = originMatcher(text, parts);
  // Without a path, the stricter reading counts: the front page for `allow`, and the whole site otherwise.
  const { pathname, search } = new URL(`https://pattern.invalid${parts.rest || (whole ? '/' : '/*')}`);
  const written = { path: pathname.replaceAll('*', ANY), query: search.replaceAll('*', ANY) };
  const spellings = spellingsOf(written);
  const isEverything = written.path === `/${ANY}` && written.query === '';
  const fits = whole ? coversWhole : covers;
  return {
    forSockets: /^ws/i.test(text),
    matches(address) {
      if (!atOrigin(address)) return 'no';
      if (isEverything) return 'yes';
      if (address.spellings.length === 0) return 'maybe';
      const by = (test: typeof covers) => (one: Spelling) => spellings.some((own) => test(own, one));
      if (fits(written, address.written) && address.spellings.every(by(fits))) return 'yes';
      return address.spellings.some(by(fits)) || address.spellings.some(by(resembles)) ? 'maybe' : 'no';
    },
  };
}

/**
 * Compiles URL patterns, written as in an `allow` rule, into a test of URLs. Throws a TypeError on a bad one.
 *
 * @example
 * urlMatcher(['https://example.com/help/*'])('https://example.com/help/../admin'); // false
 */
export function urlMatcher(patterns: readonly string[]): (url: string) => boolean {
  const compiled = patterns.map((pattern) => {
    try {
      return parseUrlPattern(pattern, true);
    } catch (error) {
      throw new TypeError(`The URL pattern "${pattern}" ${(error as Error).message}`);
    }
  });
  return (url) =>
    URL.canParse(url) && compiled.some(({ matches }) => matches(addressOf({ method: 'GET', url })) === 'yes');
}
