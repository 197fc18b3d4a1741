/** Cookies as other programs write them: Playwright, Puppeteer, Selenium, the DevTools protocol and extensions. */
import { type Entry, isObject } from '@tabwarden/core/internal';
import * as z from 'zod';

const flag = z.boolean().or(z.stringbool()).nullish();
/** A number, a number in quotes, a date, or a word for a session cookie. */
const timeIn = (text: string): number =>
  /^(session)?$/i.test(text) ? 0 : Number.isNaN(Number(text)) ? Date.parse(text) / 1000 : Number(text);
const time = z.number().or(z.string().transform(timeIn).pipe(z.number())).nullish();
const partition = z.object({
  topLevelSite: z.string().optional(),
  hasCrossSiteAncestor: z.boolean().optional(),
});

const cookie = z.object({
  name: z.string(),
  value: z.string().or(z.number().transform(String)),
  domain: z.string().trim(),
  path: z.string().nullish(),
  hostOnly: flag,
  httpOnly: flag,
  secure: flag,
  session: flag,
  sameSite: z.string().nullish(),
  expires: time,
  expirationDate: time,
  expiry: time,
  partitionKey: z.string().or(partition).nullish(),
  _crHasCrossSiteAncestor: z.boolean().optional(),
});

type Foreign = z.output<typeof cookie>;

/** Firefox's Cookie Quick Manager has names of its own, and a URL in place of the domain. */
function withUsualNames(written: unknown): unknown {
  if (!isObject(written)) return written;
  if (!('Host raw' in written)) return { domain: URL.parse(String(written.url))?.hostname, ...written };
  return {
    name: written['Name raw'],
    value: written['Content raw'],
    domain: String(written['Host raw']).replace(/^\w+:\/\/|\/.*/g, ''),
    path: written['Path raw'],
    hostOnly: written['This domain only raw'],
    httpOnly: written['HTTP only raw'],
    secure: written['Send for raw'],
    sameSite: written['SameSite raw'],
    expires: written['Expires raw'],
  };
}

/** In the year 5138. A later time is in a smaller unit. */
const LAST_SECOND = 1e11;
/** From 1601, where Chrome's own database starts to count, to 1970. */
const CHROME_EPOCH_SECONDS = 11_644_473_600;
/** Browsers keep a cookie for 400 days at most, and refuse a date that is far off. */
const LONGEST_LIFE_SECONDS = 400 * 86_400;

/** Programs write seconds, milliseconds or Chrome's microseconds, and no date is plausible in two of those. */
function expiryOf(time: number): number {
  if (time <= 0) return -1;
  const isChromes = time / 1e6 > CHROME_EPOCH_SECONDS;
  const seconds = isChromes
    ? time / 1e6 - CHROME_EPOCH_SECONDS
    : time > LAST_SECOND * 10
      ? time / 1000
      : time;
  return Math.min(seconds, Math.floor(Date.now() / 1000) + LONGEST_LIFE_SECONDS);
}

function sameSiteOf({ sameSite, secure }: Foreign): 'Strict' | 'Lax' | 'None' {
  if (/^strict$/i.test(sameSite ?? '')) return 'Strict';
  // Chromium refuses None without Secure, which Firefox exports for an ordinary cookie.
  return secure && /^(none|no_restriction)$/i.test(sameSite ?? '') ? 'None' : 'Lax';
}

/** The site in whose pages a partitioned cookie counts. */
function partitionOf({ partitionKey: key, _crHasCrossSiteAncestor: crossSite }: Foreign): object | undefined {
  const { topLevelSite, hasCrossSiteAncestor = true } =
    typeof key === 'string' ? { topLevelSite: key, hasCrossSiteAncestor: crossSite } : (key ?? {});
  return topLevelSite
    ? { partitionKey: topLevelSite, _crHasCrossSiteAncestor: hasCrossSiteAncestor }
    : undefined;
}

/** Leaves out those whose domain is no host. Errors name a cookie by its place and its field, and quote nothing. */
export function cookiesOf(list: unknown[]): Entry[] {
  return list.flatMap((written, index) => {
    const { data, error } = cookie.safeParse(withUsualNames(written));
    if (!data)
      throw new Error(`cookie ${index + 1} has no usable "${String(error.issues[0]?.path[0] ?? 'name')}"`);
    // Some programs write a port after the host.
    const host = URL.parse(`http://${data.domain.replace(/^\./, '')}`)?.hostname;
    if (!host) return [];
    const isName = /\.[^\d.]/.test(host) && !data.name.startsWith('__Host-');
    const hostOnly = data.hostOnly ?? !data.domain.startsWith('.');
    return {
      name: data.name,
      value: data.value,
      domain: isName && !hostOnly ? `.${host}` : host,
      path: data.path || '/',
      expires: expiryOf(data.session ? 0 : (data.expirationDate ?? data.expires ?? data.expiry ?? 0)),
      httpOnly: data.httpOnly ?? false,
      secure: data.secure ?? false,
      sameSite: sameSiteOf(data),
      ...partitionOf(data),
    };
  });
}
