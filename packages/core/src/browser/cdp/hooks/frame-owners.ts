import type { Attached, CdpConnection } from '../connection.ts';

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

/** Beacons outlive their frame, so closed frames are remembered too, up to this many. */
const MAX_REMEMBERED = 10_000;

/**
 * Knows which context each frame and worker belongs to. A paused request names only its frame, so this
 * is how one browser holds read-only and writing contexts side by side.
 */
export class FrameOwners {
  readonly #sessions = new Map<string, string>();
  readonly #targets = new Map<string, FrameOwner>();
  readonly #remembered = new Map<string, FrameOwner>();

  constructor(connection: CdpConnection) {
    connection.watch<Attached>(
      'own-targets',
      'Target.attachedToTarget',
      ({ sessionId, targetInfo }, parent) => {
        const contextId = targetInfo.browserContextId ?? this.ofSession(parent)?.contextId;
        if (!contextId || this.#targets.has(targetInfo.targetId)) return;
        this.#sessions.set(sessionId, targetInfo.targetId);
        const tab = targetInfo.type === 'page';
        const tabId = tab ? targetInfo.targetId : this.ofSession(parent)?.tabId;
        const around = tab ? undefined : this.ofSession(parent);
        const url = tab ? this.of(targetInfo.openerId ?? '')?.page.url : targetInfo.url;
        const page = around?.page ?? { url: url ?? '' };
        this.#targets.set(targetInfo.targetId, { contextId, tab, tabId, page });
      },
    );
    connection.watch<Attached>('release-targets', 'Target.detachedFromTarget', ({ sessionId }) =>
      this.#detach(sessionId),
    );
    connection.watch<{ frameId: string }>('own-frames', 'Page.frameAttached', ({ frameId }, sessionId) => {
      const parent = this.ofSession(sessionId);
      if (parent) this.#remember(frameId, { ...parent, tab: false });
    });
  }

  /** By the id of a frame or a worker. */
  of(id: string): FrameOwner | undefined {
    const remembered = this.#remembered.get(id);
    if (remembered) this.#remember(id, remembered);
    return this.#targets.get(id) ?? remembered;
  }

  isOpen(tabId: string): boolean {
    return this.#targets.has(tabId);
  }

  ofSession(sessionId = ''): FrameOwner | undefined {
    return this.#targets.get(this.#sessions.get(sessionId) ?? '');
  }

  /** The frames and workers inside a tab end without an event of their own. */
  forget(contextId: string): void {
    for (const sessionId of this.#sessions.keys()) {
      if (this.ofSession(sessionId)?.contextId === contextId) this.#detach(sessionId);
    }
  }

  #detach(sessionId: string): void {
    const targetId = this.#sessions.get(sessionId) ?? '';
    const owner = this.#targets.get(targetId);
    this.#sessions.delete(sessionId);
    this.#targets.delete(targetId);
    if (owner) this.#remember(targetId, owner);
  }

  #remember(id: string, owner: FrameOwner): void {
    this.#remembered.delete(id);
    this.#remembered.set(id, owner);
    if (this.#remembered.size > MAX_REMEMBERED)
      this.#remembered.delete(this.#remembered.keys().next().value as string);
  }
}
