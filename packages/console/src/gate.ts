/** The checks on who is calling. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

/** On any port, so that a tunnel may forward from another. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const [SELF, NONE] = [["'self'"], ["'none'"]];

/** The page loads nothing from elsewhere, runs no script but its own, and cannot be framed. */
export const strictHeaders: MiddlewareHandler = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    ...{ defaultSrc: NONE, baseUri: NONE, formAction: NONE, frameAncestors: NONE },
    ...{ scriptSrc: SELF, styleSrc: SELF, connectSrc: SELF, imgSrc: ["'self'", 'blob:', 'data:'] },
    requireTrustedTypesFor: ["'script'"],
  },
});

/** Keeps out the pages of other sites, also those whose name has been pointed at loopback. */
export const sameSite: MiddlewareHandler = async (context, next) => {
  const { host = '', origin } = context.req.header();
  if (!LOOPBACK.test(host))
    return context.json({ error: 'The console goes by 127.0.0.1 or localhost only.' }, 403);
  if (origin !== undefined && origin !== `http://${host}`)
    return context.json({ error: 'Pages of this Origin may not call the console.' }, 403);
  context.header('cache-control', 'no-store');
  return next();
};

export function bearer(token: string): MiddlewareHandler {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const expected = digest(token);
  return async (context, next) => {
    const given = /^Bearer +(.+)$/i.exec(context.req.header('authorization') ?? '')?.[1] ?? '';
    if (timingSafeEqual(digest(given), expected)) return next();
    const error = "Send the console's token in the header Authorization: Bearer <token>.";
    return context.json({ error }, 401, { 'www-authenticate': 'Bearer realm="tabwarden-console"' });
  };
}
