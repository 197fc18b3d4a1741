import { LRUCache } from 'lru-cache';
import type { Attached, CdpConnection } from './connection.ts';

export interface FrameOwner {
  /** The DevTools id of the browser context. */
  contextId: string;
  /** Whether this is the top frame of a tab. */
  tab: boolean;
  /** The top frame of the tab that it is in. A shared worker or a service worker is in none. */
  tabId: string | undefined;
  /** The last web page of that tab, or at first of its opener; or the script of a worker that is in no tab. */
  page: { url: string };
}

/** A tab's new document. */
export interface Arrival {
  url: string;
  /** The tab shows an error page in its place. */
  failed: boolean;
  /** The web page that the tab showed before. */
  from: string;
  contextId: string;
}

interface Navigated {
  frame: { url: string; parentId?: string; unreachableUrl?: string };
}

/**
 * Knows which context and page each frame and worker belongs to. A paused request names only its frame, so this
 * is how one browser holds read-only and writing contexts side by side.
 */
export class FrameOwners {
  private readonly sessions = new Map<string, string>();
  private readonly targets = new Map<string, FrameOwner>();
  /** Beacons outlive their frame, so closed frames are remembered too. */
  private readonly remembered = new LRUCache<string, FrameOwner>({ max: 10_000 });

  /** A tab is emptied if its new document may not stay. */
  constructor(connection: CdpConnection, mayStay: (arrival: Arrival) => boolean) {
    connection.on<Attached>('Target.attachedToTarget', (attached, parent) => this.attach(attached, parent));
    connection.on<Attached>('Target.detachedFromTarget', ({ sessionId }) => this.detach(sessionId));
    connection.on<{ frameId: string }>('Page.frameAttached', ({ frameId }, sessionId) => {
      const parent = this.ofSession(sessionId);
      if (parent) this.remembered.set(frameId, { ...parent, tab: false });
    });
    connection.on<Navigated>('Page.frameNavigated', ({ frame }, sessionId) => {
      const owner = this.ofSession(sessionId);
      if (!owner?.tab || frame.parentId) return;
      const { page, contextId } = owner;
      const url = frame.unreachableUrl ?? frame.url;
      if (!mayStay({ url, failed: Boolean(frame.unreachableUrl), from: page.url, contextId }))
        connection.tell('Page.navigate', { url: 'about:blank' }, sessionId);
      else if (/^(blob:)?http/.test(url)) page.url = url.replace(/^blob:/, '');
    });
  }

  /** By the id of a frame or a worker. */
  of(id: string): FrameOwner | undefined {
    const remembered = this.remembered.get(id);
    return this.targets.get(id) ?? remembered;
  }

  isOpen(tabId: string): boolean {
    return this.targets.has(tabId);
  }

  /** The frames and workers inside a tab end without an event of their own. */
  forget(contextId: string): void {
    for (const sessionId of this.sessions.keys())
      if (this.ofSession(sessionId)?.contextId === contextId) this.detach(sessionId);
  }

  private ofSession(sessionId = ''): FrameOwner | undefined {
    return this.targets.get(this.sessions.get(sessionId) ?? '');
  }

  private attach({ sessionId, targetInfo }: Attached, parentSession: string | undefined): void {
    const { targetId, type, openerId = '' } = targetInfo;
    const parent = this.ofSession(parentSession);
    const contextId = targetInfo.browserContextId ?? parent?.contextId;
    if (!contextId || this.targets.has(targetId)) return;
    this.sessions.set(sessionId, targetId);
    const owner =
      type === 'page'
        ? { tab: true, tabId: targetId, page: { url: this.of(openerId)?.page.url ?? '' } }
        : { tab: false, tabId: parent?.tabId, page: parent?.page ?? { url: targetInfo.url ?? '' } };
    this.targets.set(targetId, { ...owner, contextId });
  }

  private detach(sessionId: string): void {
    const targetId = this.sessions.get(sessionId) ?? '';
    const owner = this.targets.get(targetId);
    this.sessions.delete(sessionId);
    this.targets.delete(targetId);
    if (owner) this.remembered.set(targetId, owner);
  }
}
