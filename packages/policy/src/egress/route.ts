import { type Policy, type Refusal, RefusalError, type Use } from '../rules/policy.ts';
import { type Target, targetOf } from '../rules/target.ts';
import type { Upstream, UpstreamChoice } from './upstream.ts';

/** Where a connection may go. */
export interface Route {
  target: Target;
  /** Checked addresses; or the name, if the upstream proxy resolves it. */
  addresses: string[];
  /** What the policy judged as the host's addresses. Nothing, where that is left to the upstream proxy. */
  judged: string[];
  /** The proxy to go through, if any. */
  upstream: Upstream | undefined;
}

/**
 * Resolves a host once and checks every address. `urls` are the things that the connection might turn
 * out to be, likeliest first, and one must be allowed. Throws a RefusalError, or why the look-up failed.
 */
export async function findRoute(
  policy: Policy,
  urls: string[],
  use: Use,
  upstreamFor?: UpstreamChoice,
): Promise<Route> {
  const allowedWith = (addresses?: string[]): string[] =>
    urls.filter((url) => policy.checkUrl(url, use, addresses).allowed);
  const refusal = (url: string, addresses?: string[]): RefusalError =>
    new RefusalError(policy.checkUrl(url, use, addresses) as Refusal);

  const [url] = allowedWith();
  if (url === undefined) throw refusal(urls[0] as string);
  const target = targetOf(url) as Target;
  const upstream = upstreamFor?.(target.origin);
  const name = [target.host];
  if (upstream?.resolves) return { target, addresses: name, judged: [], upstream };
  // A name is no public address, so it passes in place of one only where the private rule is lifted.
  if (upstream && allowedWith(name).length > 0) return { target, addresses: name, judged: name, upstream };

  const addresses = await policy.resolve(target.host).catch(() => []);
  if (addresses.length === 0) {
    const hint = upstream ? '; with --proxy-resolves (proxyResolves) the upstream proxy resolves it' : '';
    throw new Error(`the name does not resolve (DNS)${hint}`);
  }
  if (allowedWith(addresses).length === 0) throw refusal(url, addresses);
  return { target, addresses, judged: addresses, upstream };
}
