import type { CDPSession, Page, Frame as PlaywrightFrame } from 'playwright-core';
import { DocumentGone, Frame, type FrameHost, WORLD } from './frame.ts';
import { attachTo } from './playwright.ts';

/** The documents of one tab. A cross-site frame lives in another process, behind a CDP session of its own. */
export class Frames implements FrameHost {
  /** Frames whose next document has been asked for and has not come. */
  readonly loading: Set<string> = new Set();
  onAgent: FrameHost['onAgent'];
  private readonly byId = new Map<string, Frame>();
  /** Frames whose document has been announced: where it lives, and whether it is an error page. */
  private readonly announced = new Map<string, { cdp: CDPSession; failed: boolean }>();
  private readonly remote = new Map<string, CDPSession>();
  private readonly attached = new Map<PlaywrightFrame, Promise<void>>();

  constructor(
    private readonly page: Page,
    private readonly cdp: CDPSession,
    private readonly mainId: string,
    readonly bounded: FrameHost['bounded'],
    private readonly onSession: (cdp: CDPSession) => Promise<unknown>,
  ) {
    this.follow(cdp);
    page.on('framedetached', (frame) => this.attached.delete(frame));
  }

  get main(): Frame {
    return this.live(this.mainId) ?? this.keep(new Frame(this, this.cdp, this.mainId));
  }

  /** The main document, and the others that a snapshot has entered. */
  all(): Frame[] {
    const { main } = this;
    return [main, ...[...this.byId.values()].filter((frame) => frame !== main && !frame.gone)];
  }

  async childFrame(frameId: string, parent: Frame, nodeId: number): Promise<Frame> {
    const known = this.live(frameId);
    if (known) return known;
    const local =
      this.announced.get(frameId)?.cdp ??
      (await parent.cdp.send('Page.createIsolatedWorld', { frameId, worldName: WORLD }).then(
        () => parent.cdp,
        () => undefined,
      ));
    if (!local && !this.remote.has(frameId))
      await Promise.all(this.page.frames().map((frame) => this.attach(frame)));
    const cdp = local ?? this.remote.get(frameId);
    if (!cdp) throw new DocumentGone();
    return this.live(frameId) ?? this.keep(new Frame(this, cdp, frameId, { frame: parent, nodeId }));
  }

  hasFailed(frameId: string): boolean {
    return this.announced.get(frameId)?.failed === true;
  }

  private live(frameId: string): Frame | undefined {
    const frame = this.byId.get(frameId);
    return frame?.gone ? undefined : frame;
  }

  private keep(frame: Frame): Frame {
    this.byId.set(frame.id, frame);
    return frame;
  }

  private drop(frameId: string): void {
    const frame = this.byId.get(frameId);
    this.loading.delete(frameId);
    this.announced.delete(frameId);
    if (!frame) return;
    frame.gone = true;
    this.byId.delete(frameId);
    for (const child of this.byId.values()) if (child.parent?.frame === frame) this.drop(child.id);
  }

  private follow(cdp: CDPSession): void {
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id === this.mainId) {
        this.loading.clear();
        this.announced.clear();
      }
      this.drop(frame.id);
      this.announced.set(frame.id, { cdp, failed: frame.unreachableUrl !== undefined });
    });
    cdp.on('Page.frameDetached', ({ frameId }) => this.drop(frameId));
    cdp.on('Page.frameStartedLoading', ({ frameId }) => frameId !== this.mainId && this.loading.add(frameId));
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => this.loading.delete(frameId));
  }

  private attach(frame: PlaywrightFrame): Promise<void> | undefined {
    if (!frame.parentFrame()) return undefined;
    const attaching = async (): Promise<void> => {
      const { cdp, targetId } = await attachTo(this.page, frame);
      this.remote.set(targetId, cdp);
      cdp.on('close', () => {
        this.attached.delete(frame);
        for (const [id, home] of this.announced) if (home.cdp === cdp) this.announced.delete(id);
        if (this.remote.get(targetId) !== cdp) return;
        this.remote.delete(targetId);
        if (this.byId.get(targetId)?.cdp === cdp) this.drop(targetId);
      });
      this.follow(cdp);
      this.onSession(cdp).catch(() => {});
    };
    // Playwright refuses a session for a frame that shares its parent's process.
    const attached = this.attached.get(frame) ?? attaching().catch(() => void this.attached.delete(frame));
    this.attached.set(frame, attached);
    return attached;
  }
}
