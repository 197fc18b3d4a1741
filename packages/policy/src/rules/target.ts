import { getDomain } from 'tldts';

const SECURE = new Map([
  ['https:', true],
  ['wss:', true],
  ['http:', false],
  ['ws:', false],
]);
const MAX_HOST_LENGTH = 253;

/** Where a URL really leads. */
export interface Target {
  /** Lower case, punycode, no trailing dot; an address in its standard form, without brackets. */
  host: string;
  port: number;
  secure: boolean;
  /** The http or https origin, also for a WebSocket URL. */
  origin: string;
}

/** Undefined unless the URL has a web scheme and a host that could exist. */
export function targetOf(url: string | URL): Target | undefined {
  const parsed = URL.parse(String(url));
  const secure = parsed ? SECURE.get(parsed.protocol) : undefined;
  if (!parsed || secure === undefined) return undefined;
  const host = parsed.hostname.replace(/^\[|\]$|\.$/g, '');
  if (host.length > MAX_HOST_LENGTH || host.split('.').includes('')) return undefined;
  return {
    host,
    port: Number(parsed.port || (secure ? 443 : 80)),
    secure,
    origin: `${secure ? 'https' : 'http'}://${bracketed(host)}${parsed.port && `:${parsed.port}`}`,
  };
}

/** A host as it is written in a URL. */
export function bracketed(host: string): string {
  return host.includes(':') ? `[${host}]` : host;
}

/**
 * A URL's registrable domain, or its host if it has none, as an IP address does.
 *
 * @example
 * siteOf('https://api.shop.example.co.uk/cart'); // 'example.co.uk'
 */
export function siteOf(url: string): string | undefined {
  const host = targetOf(url.replace(/^blob:/, ''))?.host;
  return host && (getDomain(host, { allowPrivateDomains: true, validateHostname: false }) ?? host);
}
