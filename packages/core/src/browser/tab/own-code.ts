/** Which files are a page's own, as opposed to those of advertisers and other sites. */
import { isLoopback, siteOf } from '@tabwarden/policy';
import { SOURCE_MAP_MS } from '../../shared/time-limits.ts';
import { MAX_MAP_BYTES } from '../cdp/source-maps.ts';
import type { GuardedContext } from '../context/host.ts';

/** A bundler names the code that it evaluates by a scheme of its own. Under `dev`, a second server may serve the assets. */
export function isOwnFile(url: string, pageUrl: string, dev: boolean): boolean {
  const site = siteOf(url);
  return site === undefined || site === siteOf(pageUrl) || (dev && isLoopback(url) && isLoopback(pageUrl));
}

/**
 * A script names its map as it likes, and the request looks as if the map's own origin had sent it. So a page gets
 * only the maps of its own site fetched.
 */
export async function fetchSourceMap(
  guarded: Pick<GuardedContext, 'openFetcher'>,
  url: string,
  pageUrl: string,
  dev: boolean,
): Promise<string | undefined> {
  if (!/^https?:/.test(url) || !isOwnFile(url, pageUrl, dev)) return undefined;
  const fetcher = await guarded.openFetcher(new URL(url).origin);
  const limits = { bytes: MAX_MAP_BYTES, ms: 3 * SOURCE_MAP_MS, anyType: true };
  return (await fetcher.fetch(url, limits).finally(fetcher.close))?.text;
}
