import { getDomain } from 'tldts';
import { hostMatcher } from './allowlist.ts';
import { targetOf } from './target.ts';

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

/** As `hostMatcher`, without the patterns that stand for every host. */
export function namedHostMatcher(patterns: readonly string[]): (url: string) => boolean {
  return hostMatcher(
    patterns.flatMap((line) => line.split(/[\s,]+/)).filter((one) => !/^\*(?!\.)/.test(one)),
  );
}
