import type { CdpConnection } from '../connection.ts';
import type { FrameOwners } from './frame-owners.ts';

/** A tab's new document. */
export interface Arrival {
  url: string;
  /** The tab shows an error page in its place. */
  failed: boolean;
  /** The web page that the tab showed before. */
  from: string;
}

interface Navigated {
  frame: { url: string; parentId?: string; unreachableUrl?: string };
}

/** Empties a tab whose new document may not stay. */
export function watchArrivals(
  connection: CdpConnection,
  owners: FrameOwners,
  mayStay: (arrival: Arrival, contextId: string) => boolean,
): void {
  // To save and restore localStorage, Playwright opens each origin in a hidden tab and supplies the page itself.
  const supplied = connection.perSession<true>();
  connection.watch('note-supplied-pages', 'Fetch.fulfillRequest', (_, sessionId) => {
    supplied.set(sessionId, true);
  });
  connection.watch<Navigated>('judge-arrivals', 'Page.frameNavigated', ({ frame }, sessionId) => {
    const owner = owners.ofSession(sessionId);
    if (!owner?.tab || frame.parentId || supplied.has(sessionId)) return;
    const url = frame.unreachableUrl ?? frame.url;
    const arrival = { url, failed: Boolean(frame.unreachableUrl), from: owner.page.url };
    if (!mayStay(arrival, owner.contextId))
      connection.tell('Page.navigate', { url: 'about:blank' }, sessionId);
    else if (/^(blob:)?http/.test(url)) owner.page.url = url.replace(/^blob:/, '');
  });
}
