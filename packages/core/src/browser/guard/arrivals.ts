import type { CdpConnection } from '../cdp/connection.ts';
import type { Egress } from './egress.ts';

interface Frame {
  url: string;
  parentId?: string;
  /** Present on an error page. */
  unreachableUrl?: string;
}

/**
 * Empties a tab that arrives where it may not be. A page can arrive without any request to refuse: from a
 * service worker that a resource host installed through a frame, or from one of that host's blob: URLs.
 */
export function watchArrivals(
  connection: CdpConnection,
  egressOfTab: (sessionId?: string) => Egress | undefined,
): void {
  // To save and restore localStorage, Playwright opens each origin in a hidden tab and supplies the page itself.
  const supplied = new Set<string | undefined>();
  connection.watch('Fetch.fulfillRequest', (_, sessionId) => supplied.add(sessionId));
  connection.watch<{ sessionId: string }>(
    'Target.detachedFromTarget',
    ({ sessionId }) => void supplied.delete(sessionId),
  );

  connection.watch<{ frame: Frame }>('Page.frameNavigated', ({ frame }, sessionId) => {
    const egress = egressOfTab(sessionId);
    if (!egress || frame.parentId || supplied.has(sessionId)) return;
    const url = frame.unreachableUrl ?? frame.url;
    const web = /^(blob:)?https?:/.test(url);
    // An error page for another scheme, such as mailto:, is the profile's blocklist at work, and needs only a reason.
    if (frame.unreachableUrl ? web : !web) return;
    const { allowed, code, reason } = egress.policy.checkUrl(url.replace(/^blob:/, ''), 'visit');
    if (allowed) return;
    egress.report({ url, error: code, message: reason, visit: true });
    if (web) connection.tell('Page.navigate', { url: 'about:blank' }, sessionId);
  });
}
