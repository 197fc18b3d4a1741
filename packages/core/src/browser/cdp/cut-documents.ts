import type { CDPSession } from 'playwright-core';

/** A document of which only the start arrived. */
export interface Cut {
  url: string;
  isMain: boolean;
  /** Its loading was called off on this side. Otherwise the response broke off. */
  stopped: boolean;
}

interface Committed {
  id: string;
  parentId?: string;
  loaderId: string;
  url: string;
  mimeType: string;
}

/** The browser takes sound, video and PDFs over from their first request, which then counts as failed. */
const PARSED = /^(text|image)\/|xml|json|javascript/;
/** A document whose body failed is complete without ever having been parsed to its end. */
const ENDED_EARLY = `document.readyState === 'complete' && performance.getEntriesByType('navigation')[0]?.domContentLoadedEventStart === 0`;

/** Knows which of a tab's documents were cut off. The browser shows them as if they were whole. */
export class CutDocuments {
  private readonly frames = new Map<string, Committed & { cut?: Cut }>();

  constructor(private readonly mainId: string) {}

  all(): Cut[] {
    return [...this.frames.values()].flatMap(({ cut }) => cut ?? []);
  }

  watch(cdp: CDPSession): void {
    cdp.on('Page.frameNavigated', ({ frame }) => {
      this.forget(frame.id);
      this.frames.set(frame.id, frame);
    });
    // A frame that moves to another process is detached here, but goes on there.
    cdp.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && this.forget(frameId));
    cdp.on('Network.loadingFailed', ({ requestId, type, canceled = false }) => {
      if (type !== 'Document') return;
      const frame = [...this.frames.values()].find(({ loaderId }) => loaderId === requestId);
      if (frame) this.mark(frame, canceled);
    });
  }

  /** A popup, or a frame in another process, has its document before we have a session on it. */
  async catchUp(cdp: CDPSession): Promise<void> {
    const [{ frameTree }, { result }] = await Promise.all([
      cdp.send('Page.getFrameTree'),
      cdp.send('Runtime.evaluate', { expression: ENDED_EARLY }),
    ]);
    const { frame } = frameTree;
    if (this.frames.get(frame.id)?.loaderId === frame.loaderId) return;
    this.frames.set(frame.id, frame);
    if (result.value === true) this.mark(frame, false);
  }

  private mark(frame: Committed & { cut?: Cut }, stopped: boolean): void {
    const { id, url, mimeType } = frame;
    if (url.startsWith('http') && PARSED.test(mimeType))
      frame.cut = { url, isMain: id === this.mainId, stopped };
  }

  private forget(frameId: string): void {
    this.frames.delete(frameId);
    for (const { id, parentId } of this.frames.values())
      if (parentId === frameId || frameId === this.mainId) this.forget(id);
  }
}
