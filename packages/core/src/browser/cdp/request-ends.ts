import { LRUCache } from 'lru-cache';
import { ANNOUNCEMENT_MS } from '../../shared/time-limits.ts';
import type { CdpConnection } from './connection.ts';
import type { FrameOwners } from './frame-owners.ts';
import type { PausedRequest } from './interception.ts';

interface Watched extends Pick<PausedRequest, 'frameId' | 'networkId' | 'type'> {
  tabId: string | undefined;
  since: number;
  listener(): void;
}

interface Sent {
  requestId: string;
  loaderId: string;
}

interface Navigated {
  frame: { id: string; loaderId: string };
}

/** Tells when a paused request is called off or loses its page. The browser would keep a beacon paused for good. */
export class RequestEnds {
  private readonly watched = new Set<Watched>();
  /** The document that each recent request came from. */
  private readonly documents = new LRUCache<string, string>({ max: 1000 });
  private readonly owners: FrameOwners;

  constructor(connection: CdpConnection, owners: FrameOwners) {
    this.owners = owners;
    connection.on<Sent>('Network.requestWillBeSent', ({ requestId, loaderId }) => {
      if (loaderId) this.documents.set(requestId, loaderId);
    });
    connection.on<Sent>('Network.loadingFailed', ({ requestId }) =>
      this.end(({ networkId }) => networkId === requestId),
    );
    connection.on<Navigated>('Page.frameNavigated', ({ frame }) =>
      this.end((watched) => this.isLeft(watched, frame)),
    );
    connection.on<{ frameId: string; reason: string }>('Page.frameDetached', (gone) =>
      this.end(({ frameId }) => gone.reason === 'remove' && frameId === gone.frameId),
    );
    connection.on('Target.detachedFromTarget', () => this.endClosed());
  }

  /** The listener is called at most once, and at once if the tab has closed. Returns the function that removes it. */
  watch({ frameId, networkId, type }: PausedRequest, listener: () => void): () => void {
    const tabId = this.owners.of(frameId)?.tabId;
    const watched = { frameId, networkId, type, tabId, since: Date.now(), listener };
    this.watched.add(watched);
    this.endClosed();
    return () => void this.watched.delete(watched);
  }

  private isLeft(
    { frameId, tabId, networkId = '', type, since }: Watched,
    frame: Navigated['frame'],
  ): boolean {
    if (frame.id !== frameId) return frame.id === tabId;
    // A navigation that another replaces is called off.
    if (type === 'Document') return false;
    const document = this.documents.get(networkId);
    return document ? document !== frame.loaderId : Date.now() - since > ANNOUNCEMENT_MS;
  }

  private endClosed(): void {
    this.end(({ tabId }) => tabId !== undefined && !this.owners.isOpen(tabId));
  }

  private end(hasEnded: (watched: Watched) => boolean): void {
    for (const watched of this.watched)
      if (hasEnded(watched) && this.watched.delete(watched)) watched.listener();
  }
}
