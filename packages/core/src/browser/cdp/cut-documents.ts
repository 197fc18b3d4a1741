import type { CDPSession } from 'playwright-core';

/** A document of which only the start has arrived. */
export interface Cut {
  url: string;
  isMain: boolean;
  /** `stopped`: called off on this side. `unknown`: it was `broken` or `arriving` before we could watch it. */
  state: 'broken' | 'stopped' | 'arriving' | 'unknown';
}

interface Committed {
  id: string;
  parentId?: string;
  loaderId: string;
  url: string;
  mimeType: string;
  state?: Cut['state'] | undefined;
}

/** The browser takes sound, video and PDFs over from their first request, which then counts as failed. */
const PARSED = /^(text|image)\/|xml|json|javascript/;
/** A document whose body failed stays like this for good. */
const LACKS_ITS_END = `document.readyState === 'loading' && performance.getEntriesByType('navigation')[0]?.responseEnd === 0`;

/** Knows which of a tab's documents lack their end. The browser shows them as if they were whole. */
export class CutDocuments {
  private readonly frames = new Map<string, Committed>();

  constructor(private readonly mainId: string) {}

  all(): Cut[] {
    return [...this.frames.values()].flatMap(({ id, url, mimeType, state }) =>
      state && url.startsWith('http') && PARSED.test(mimeType)
        ? { url, isMain: id === this.mainId, state }
        : [],
    );
  }

  /** Resolves when it has caught up: a popup, or a frame in another process, has its document before our session. */
  async watch(cdp: CDPSession): Promise<void> {
    let topId: string | undefined;
    const ended = (frame: Committed | undefined, state?: Cut['state']): void => {
      if (frame && frame.state !== 'broken' && frame.state !== 'stopped') frame.state = state;
    };
    cdp.on('Page.frameNavigated', ({ frame }) => {
      this.forget(frame.id);
      // A frame that is never finished is one way to push news to a page, so only its failure counts.
      this.frames.set(frame.id, { ...frame, state: frame.id === this.mainId ? 'arriving' : undefined });
    });
    // A frame that moves to another process is detached here, but goes on there.
    cdp.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && this.forget(frameId));
    cdp.on('Page.domContentEventFired', () => ended(this.frames.get(topId ?? '')));
    cdp.on('Network.loadingFinished', ({ requestId }) => ended(this.loadedBy(requestId)));
    cdp.on('Network.loadingFailed', ({ requestId, canceled }) =>
      ended(this.loadedBy(requestId), canceled ? 'stopped' : 'broken'),
    );

    const known = cdp.send('Page.getFrameTree').then(({ frameTree: { frame } }) => {
      topId = frame.id;
      if (this.frames.get(frame.id)?.loaderId !== frame.loaderId) this.frames.set(frame.id, { ...frame });
      return this.frames.get(frame.id);
    });
    const [top, { result }] = await Promise.all([
      known,
      cdp.send('Runtime.evaluate', { expression: LACKS_ITS_END }),
    ]);
    if (top && result.value === true) top.state ??= 'unknown';
  }

  private loadedBy(requestId: string): Committed | undefined {
    for (const frame of this.frames.values()) if (frame.loaderId === requestId) return frame;
    return undefined;
  }

  private forget(frameId: string): void {
    this.frames.delete(frameId);
    for (const { id, parentId } of this.frames.values())
      if (parentId === frameId || frameId === this.mainId) this.forget(id);
  }
}
