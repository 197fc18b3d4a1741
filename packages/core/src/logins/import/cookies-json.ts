/** Cookies as JSON: from Playwright, Puppeteer, Selenium, the DevTools protocol and cookie extensions. */
import * as z from 'zod';
import { isObject } from '../../shared/objects.ts';
import type { ForeignCookie } from './cookie.ts';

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
  domain: z.string(),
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

/** Errors name a cookie by its place and its field, and quote nothing. */
export function parseCookieList(list: unknown[]): ForeignCookie[] {
  return list.map((written, index) => {
    const { data, error } = cookie.safeParse(withUsualNames(written));
    if (!data)
      throw new Error(`cookie ${index + 1} has no usable "${String(error.issues[0]?.path[0] ?? 'name')}"`);
    const { partitionKey: key, hostOnly } = data;
    const { topLevelSite: site, hasCrossSiteAncestor: crossSite } =
      typeof key === 'string'
        ? { topLevelSite: key, hasCrossSiteAncestor: data._crHasCrossSiteAncestor }
        : (key ?? {});
    return {
      name: data.name,
      value: data.value,
      domain: data.domain,
      subdomains: typeof hostOnly === 'boolean' ? !hostOnly : undefined,
      path: data.path ?? undefined,
      expires: data.session ? 0 : (data.expirationDate ?? data.expires ?? data.expiry ?? 0),
      httpOnly: data.httpOnly ?? false,
      secure: data.secure ?? false,
      sameSite: data.sameSite ?? undefined,
      partition: site ? { site, crossSite } : undefined,
    };
  });
}
