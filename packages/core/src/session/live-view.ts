import type { LiveFrame } from '../browser/cdp/devtools.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { FOLLOW_TAB_MS, PICTURE_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';

/** Shows a session's active tab to people. It does nothing while nobody looks. */
export class LiveView {
  private readonly viewers = new Set<(frame: LiveFrame) => void>();
  private cast: { tab: Tab; stop(): void; last?: LiveFrame } | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly activeTab: () => Tab | undefined) {}

  /** A JPEG in base64. Nothing if there is no tab, or it gives none in time. */
  async picture(tab: Tab | undefined): Promise<string | undefined> {
    return tab && within(tab.devtools.windowPicture(), PICTURE_MS, undefined).catch(() => undefined);
  }

  /** Returns the function that stops that. */
  watch(viewer: (frame: LiveFrame) => void): () => void {
    this.viewers.add(viewer);
    if (this.cast?.last) viewer(this.cast.last);
    this.timer ??= setInterval(() => this.follow(), FOLLOW_TAB_MS).unref();
    this.follow();
    return () => {
      this.viewers.delete(viewer);
      if (this.viewers.size > 0) return;
      clearInterval(this.timer);
      this.timer = undefined;
      this.follow();
    };
  }

  private follow(): void {
    const tab = this.viewers.size > 0 ? this.activeTab() : undefined;
    if (tab === this.cast?.tab) return;
    this.cast?.stop();
    this.cast = tab && { tab, stop: tab.devtools.startScreencast((frame) => this.show(frame)) };
  }

  private show(frame: LiveFrame): void {
    if (this.cast) this.cast.last = frame;
    for (const viewer of this.viewers) viewer(frame);
  }
}
