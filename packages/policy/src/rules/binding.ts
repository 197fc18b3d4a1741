import type { Decision } from './policy.ts';
import { siteOf, targetOf } from './target.ts';

/** Where an agent may go that has seen what a login shows, and so could carry that elsewhere. */
export interface Binding {
  /** The site at which it is signed in, as `siteOf` gives it. Without one, it is not bound. */
  site: string | undefined;
  /** That site's sign-in origins, and those that the operator has granted. */
  origins?: Iterable<string>;
}

/**
 * Whether a bound agent may visit a URL, or give input to a frame that shows it. The policy must allow the URL too.
 *
 * @example
 * checkBinding('https://mail.example.com/inbox', { site: 'example.com' }).allowed; // true
 * checkBinding('https://example.org/?q=secret', { site: 'example.com' }).code; // 'host_not_allowed'
 */
export function checkBinding(url: string, { site, origins = [] }: Binding): Decision {
  const allow = (reason: string): Decision => ({ allowed: true, code: 'allowed', reason, url });
  if (site === undefined) return allow('The agent is signed in nowhere.');
  if (siteOf(url) === site) return allow(`The agent is signed in at ${site}.`);
  const origin = targetOf(url.replace(/^blob:/, ''))?.origin;
  if (origin && [...origins].some((one) => targetOf(one)?.origin === origin))
    return allow(`${origin} is a sign-in origin of ${site}, or was granted.`);
  const reason = `The agent is signed in at ${site}, so it is kept from ${origin ?? 'this address'}, where it could send what it has read.`;
  return { allowed: false, code: 'host_not_allowed', reason, url };
}
