import { LRUCache } from 'lru-cache';
import type { CdpConnection } from '../connection.ts';
import type { FrameOwners } from './frame-owners.ts';
import type { PausedRequest } from './requests.ts';

interface Watched extends Omit<PausedRequest, 'request'> {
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

/** A document's first request can overtake the event that announces the document. */
const ANNOUNCEMENT_MS = 200;

/** Tells when a paused request is called off or loses its page. The browser would keep a beacon paused for good. */
export class RequestEnds {
  readonly #watched = new Set<Watched>();
  /** The document that each recent request came from. */
  readonly #documents = new LRUCache<string, string>({ max: 1000 });
  readonly #owners: FrameOwners;

  constructor(connection: CdpConnection, owners: FrameOwners) {
    this.#owners = owners;
    connection.watch<Sent>(
      'note-request-documents',
      'Network.requestWillBeSent',
      ({ requestId, loaderId }) => {
        if (loaderId) this.#documents.set(requestId, loaderId);
      },
    );
    connection.watch<Sent>('end-cancelled-requests', 'Network.loadingFailed', ({ requestId }) =>
      this.#end(({ networkId }) => networkId === requestId),
    );
    connection.watch<Navigated>('end-requests-of-left-pages', 'Page.frameNavigated', ({ frame }) =>
      this.#end((watched) => this.#isLeft(watched, frame)),
    );
    connection.watch<{ frameId: string; reason: string }>(
      'end-requests-of-removed-frames',
      'Page.frameDetached',
      (gone) => this.#end(({ frameId }) => gone.reason === 'remove' && frameId === gone.frameId),
    );
    connection.watch('end-requests-of-closed-tabs', 'Target.detachedFromTarget', () => this.#endClosed());
  }

  /** The listener is called at most once, and at once if the tab has closed. Returns the function that removes it. */
  watch({ frameId, networkId, type }: PausedRequest, listener: () => void): () => void {
    const tabId = this.#owners.of(frameId)?.tabId;
    const watched = { frameId, networkId, type, tabId, since: Date.now(), listener };
    this.#watched.add(watched);
    this.#endClosed();
    return () => void this.#watched.delete(watched);
  }

  #isLeft({ frameId, tabId, networkId = '', type, since }: Watched, frame: Navigated['frame']): boolean {
    if (frame.id !== frameId) return frame.id === tabId;
    // A navigation that another replaces is called off.
    if (type === 'document') return false;
    const document = this.#documents.get(networkId);
    return document ? document !== frame.loaderId : Date.now() - since > ANNOUNCEMENT_MS;
  }

  #endClosed(): void {
    this.#end(({ tabId }) => tabId !== undefined && !this.#owners.isOpen(tabId));
  }

  #end(hasEnded: (watched: Watched) => boolean): void {
    for (const watched of this.#watched)
      if (hasEnded(watched) && this.#watched.delete(watched)) watched.listener();
  }
}
