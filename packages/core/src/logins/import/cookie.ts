import type { Cookie } from 'playwright-core';

/** A cookie as some program wrote it down. */
export interface ForeignCookie {
  name: string;
  value: string;
  domain: string;
  /** Whether subdomains get it. Without this, a leading dot in `domain` says so. */
  subdomains?: boolean;
  path?: string;
  /** 0, less, or nothing for a session cookie. */
  expires?: number;
  httpOnly?: boolean;
  secure?: boolean;
  sameSite?: string;
  /** The site in whose pages a partitioned cookie counts. */
  partition?: { site: string; crossSite?: boolean };
}

/** In the year 5138. A later time is in a smaller unit. */
const LAST_SECOND = 1e11;
/** From 1601, where Chrome's own database starts to count, to 1970. */
const CHROME_EPOCH_SECONDS = 11_644_473_600;
/** Browsers keep a cookie for 400 days at most, and refuse a date that is far off. */
const LONGEST_LIFE_SECONDS = 400 * 86_400;

/** Programs write seconds, milliseconds or Chrome's microseconds, and no date is plausible in two of those. */
function expiryOf(time = 0): number {
  if (time <= 0) return -1;
  const isChromes = time / 1e6 > CHROME_EPOCH_SECONDS;
  const seconds = isChromes
    ? time / 1e6 - CHROME_EPOCH_SECONDS
    : time > LAST_SECOND * 10
      ? time / 1000
      : time;
  return Math.min(seconds, Math.floor(Date.now() / 1000) + LONGEST_LIFE_SECONDS);
}

function sameSiteOf({ sameSite = '', secure }: ForeignCookie): Cookie['sameSite'] {
  if (/^strict$/i.test(sameSite)) return 'Strict';
  // Chromium refuses None without Secure, which Firefox exports for an ordinary cookie.
  return secure && /^(none|no_restriction)$/i.test(sameSite) ? 'None' : 'Lax';
}

/** Nothing if its domain is no host. */
export function toCookie(cookie: ForeignCookie): Cookie | undefined {
  const { name, value, path, httpOnly = false, secure = false, partition } = cookie;
  const written = cookie.domain.trim();
  // Some programs write a port after the host.
  const host = URL.parse(`http://${written.replace(/^\./, '')}`)?.hostname;
  if (!host) return undefined;
  const isName = /\.[^\d.]/.test(host) && !name.startsWith('__Host-');
  const domain = isName && (cookie.subdomains ?? written.startsWith('.')) ? `.${host}` : host;
  return {
    ...{ name, value, domain, path: path || '/', expires: expiryOf(cookie.expires), httpOnly, secure },
    sameSite: sameSiteOf(cookie),
    ...(partition && { partitionKey: partition.site, _crHasCrossSiteAncestor: partition.crossSite ?? true }),
  };
}
