import type { Link } from '../link.ts';
import type { Egress } from './egress.ts';

/**
 * Empties a tab that arrives where it may not be. A page can arrive without any request to refuse: from a
 * service worker that a resource host installed through a frame, or from one of that host's blob: URLs.
 */
export function watchArrivals(link: Link, egressOfTab: (sessionId?: string) => Egress | undefined): void {
  // To save and restore localStorage, Playwright opens each origin in a hidden tab and supplies the page itself.
  const supplied = new Set<string | undefined>();
  link.watch('Fetch.fulfillRequest', (_, sessionId) => supplied.add(sessionId));
  link.watch<{ sessionId: string }>(
    'Target.detachedFromTarget',
    ({ sessionId }) => void supplied.delete(sessionId),
  );

  link.watch<{ frame: { url: string; parentId?: string } }>('Page.frameNavigated', ({ frame }, sessionId) => {
    const { url, parentId } = frame;
    const egress = egressOfTab(sessionId);
    if (!egress || parentId || supplied.has(sessionId) || !/^(blob:)?https?:/.test(url)) return;
    const { allowed, code, reason } = egress.policy.checkUrl(url.replace(/^blob:/, ''), 'visit');
    if (allowed) return;
    egress.report({ url, error: code, message: reason, visit: true });
    link.tell('Page.navigate', { url: 'about:blank' }, sessionId);
  });
}
