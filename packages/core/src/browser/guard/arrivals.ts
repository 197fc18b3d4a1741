import type { Arrival } from '../cdp/hooks/arrivals.ts';
import type { Egress } from './egress.ts';

/**
 * Whether a tab may keep the page that it has arrived at. A page can arrive without any request to refuse: from a
 * service worker that a resource host installed through a frame, or from one of that host's blob: URLs.
 */
export function mayStay({ url, failed, from }: Arrival, egress: Egress): boolean {
  const web = /^(blob:)?https?:/.test(url);
  if (failed ? web : !web) return true;
  const page = url.replace(/^blob:/, '');
  const { allowed, code, reason } =
    egress.gate?.checkArrival?.(page, from) ?? egress.policy.checkUrl(page, 'visit');
  if (!allowed) egress.report({ url, error: code, message: reason, visit: true });
  // An error page for another scheme, such as mailto:, is the profile's blocklist at work, and needs only a reason.
  return allowed || failed;
}
