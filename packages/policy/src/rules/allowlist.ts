import { isIP, isIPv6 } from 'node:net';
import { parse as parseDomain } from 'tldts';
import { type Target, targetOf } from './target.ts';

/** One entry of an allowlist. */
export interface Entry {
  matches(target: Target): boolean;
  /** A full origin is allowed even if it is http. */
  grantsHttp?: boolean;
  grantsPrivate?: boolean;
}

const ENTRY = /^(?:(?<scheme>[a-z][a-z\d+.-]*):\/\/)?(?<authority>[^/\\?#]*)(?<path>.*)$/i;
const AUTHORITY = /^(?<name>\[.*\]|[^:]*)(?::(?<port>\d+|\*))?$/;
const FORMS = 'Write example.com, *.example.com, example.com:8443, https://example.com or *.';

/** A line of a setting may hold several entries. */
export const listed = (lines: readonly string[]): string[] =>
  lines.flatMap((line) => line.split(/[\s,]+/).filter(Boolean));

/** Throws on an entry that cannot mean what it seems to, offering the spelling that does. */
export function parseAllowlist(patterns: readonly string[]): Entry[] {
  return listed(patterns).map(parseEntry);
}

/**
 * Compiles host patterns, written as for `allowHosts`, into a test of URLs. No other rule applies.
 *
 * @example
 * hostMatcher(['*.example.com'])('https://docs.example.com/a'); // true
 */
export function hostMatcher(patterns: readonly string[]): (url: string) => boolean {
  const entries = parseAllowlist(patterns);
  return (url) => {
    const target = targetOf(url);
    return target !== undefined && entries.some((entry) => entry.matches(target));
  };
}

/** As `hostMatcher`, without the patterns that stand for every host. */
export function namedHostMatcher(patterns: readonly string[]): (url: string) => boolean {
  return hostMatcher(listed(patterns).filter((one) => !/^\*(?!\.)/.test(one)));
}

/** A name that anyone could have registered, as opposed to an address or a name of a local network. */
export function isPublicName(host: string): boolean {
  return host.includes('.') && parseDomain(host, { validateHostname: false }).isIcann === true;
}

function parseEntry(text: string): Entry {
  function refuse(advice: string): never {
    throw new TypeError(`The host pattern "${text}" ${advice}`);
  }

  const { scheme, authority = '', path = '' } = ENTRY.exec(text)?.groups ?? {};
  const prefix = scheme ? `${scheme.toLowerCase()}://` : '';
  if (!/^(https?:\/\/)?$/.test(prefix))
    refuse(`must be http or https. Write "${authority || 'example.com'}".`);
  if (isIP(authority) && /^\/\d+$/.test(path))
    refuse('is an address range. List each host here, and the range in --allow-address (allowAddresses).');
  if (authority.includes('@')) {
    const bare = prefix + authority.replace(/.*@/, '');
    throw new TypeError(`The host pattern for "${bare}" has a user name. Write "${bare}".`);
  }
  if (authority && path.length > 1) {
    refuse(`has a path, but only whole hosts can be allowed. Write "${prefix}${authority}".`);
  }

  const { name = '', port = '' } =
    AUTHORITY.exec(isIPv6(authority) ? `[${authority}]` : authority)?.groups ?? {};
  const onlyPort = /\d/.test(port) ? Number(port) : undefined;
  if (onlyPort === 0 || Number(onlyPort) > 65_535) refuse('needs a port from 1 to 65535.');
  if (scheme && authority.includes('*'))
    refuse(`is an origin, which takes no wildcard. Write "${authority}".`);
  const portMatches = (target: Target): boolean => onlyPort === undefined || target.port === onlyPort;
  if (name === '*') return { matches: portMatches };

  const subdomains = name.startsWith('*.');
  const base = subdomains ? name.slice(2) : name;
  if (base.includes('*') || base.startsWith('.')) {
    const parent = base.replace(/^.*\*[^.]*\.(?=.+\.)|^[*.]+/, '');
    const usable = /^[^*]+\.[^*]+$/.test(parent);
    refuse(`can have a wildcard only as its whole first label. ${usable ? `Write "*.${parent}".` : FORMS}`);
  }
  const own = targetOf(`${prefix || 'https://'}${base}:${onlyPort ?? ''}`);
  if (!own || !/^[\w.:-]+$/.test(own.host)) refuse(`is not a host. ${FORMS}`);
  const { host, origin } = own;

  // Whoever runs the DNS of a public name must not be able to point a grant at the local network.
  if (scheme) {
    return {
      matches: (target) => target.origin === origin,
      grantsHttp: true,
      grantsPrivate: !isPublicName(host),
    };
  }
  if (!subdomains) return { matches: (target) => target.host === host && portMatches(target) };

  if (isIP(host)) refuse(`puts a wildcard before an address. Write "${base}".`);
  const { isIcann, publicSuffix } = parseDomain(host);
  if (isIcann && publicSuffix === host) {
    refuse(`would allow every site under .${host}. Write "*.example.${host}" for one site, or "*" for all.`);
  }
  return { matches: (target) => target.host.endsWith(`.${host}`) && portMatches(target) };
}
