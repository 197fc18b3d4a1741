import { hostMatcher, siteOf } from '@tabwarden/policy';

/** The hosts whose logins are to be copied. */
export interface WantedHosts {
  patterns: string[];
  /** Those that the patterns name outright. */
  origins: string[];
  hasOrigin(origin: string): boolean;
  /** Whether a browser sends a cookie of this domain to one of the hosts. Cookies know no port. */
  getsCookie(domain: string): boolean;
  /** Whether a cookie of this domain is of the same site as one of the hosts. */
  sharesSite(domain: string): boolean;
}

export function wantedHosts(lines: string[]): WantedHosts {
  const patterns = lines.flatMap((line) => line.split(/[\s,]+/).filter(Boolean));
  const named = patterns.flatMap((pattern) => {
    const exact = pattern.replace(/^\*\.|:\*$/g, '');
    const url = URL.parse(exact.includes('://') ? exact : `https://${exact}`);
    return url ? { url, host: url.hostname.replace(/\.$/, ''), subdomains: pattern.startsWith('*.') } : [];
  });
  const sites = new Set(named.flatMap(({ url }) => siteOf(url.origin) ?? []));
  return {
    patterns,
    sharesSite: (domain) => sites.has(siteOf(`https://${domain.replace(/^\./, '')}`) ?? ''),
    origins: named.flatMap(({ url, subdomains }) => (subdomains ? [] : url.origin)),
    hasOrigin: hostMatcher(patterns),
    getsCookie: (domain) =>
      named.some(({ host, subdomains }) => {
        if (domain.startsWith('.') && `.${host}`.endsWith(domain)) return true;
        return subdomains ? domain.endsWith(`.${host}`) : domain === host;
      }),
  };
}
