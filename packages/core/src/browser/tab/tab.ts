import { setTimeout as delay } from 'node:timers/promises';
import type { CDPSession, FileChooser, Page } from 'playwright-core';
import type { Settings } from '../../config/settings.ts';
import { TabwardenError } from '../../shared/result.ts';
import { abortable, type StateWatcher, within } from '../../shared/waiting.ts';
import { ConsoleLog } from '../cdp/console-log.ts';
import { type Evaluation, evaluate } from '../cdp/evaluate.ts';
import type { Frame } from '../cdp/frame.ts';
import { Frames } from '../cdp/frames.ts';
import { Navigation } from '../cdp/navigation.ts';
import { Traffic } from '../cdp/traffic.ts';

/** What a tab needs from the context that it is in. */
export interface TabHost {
  readonly settings: Settings;
  readonly watcher: StateWatcher;
  /** The running call's signal. */
  readonly signal: AbortSignal;
  failureOf(url: string): TabwardenError | undefined;
}

const LATE = Symbol('late');
const SWEEP_EVERY = 8;

export class Tab {
  readonly navigation: Navigation;
  readonly traffic: Traffic;
  readonly console: ConsoleLog = new ConsoleLog();
  /** The file chooser that the last click opened. */
  chooser: FileChooser | undefined;
  /** The page's lines when they were last reported, and the document that they came from. */
  reported: { document: Frame; text: string } | undefined;
  /** Its script had to be stopped during this call, so asking it more may hang again. */
  stalled = false;
  private readonly documents: Frames;
  private sweptAt = 0;

  private constructor(
    readonly id: string,
    readonly page: Page,
    readonly cdp: CDPSession,
    mainId: string,
    private readonly host: TabHost,
  ) {
    this.navigation = new Navigation(cdp, mainId, host.watcher);
    this.traffic = new Traffic(host.watcher, (url) => host.failureOf(url)?.message);
    this.documents = new Frames(page, cdp, mainId, this.bounded.bind(this), (other) =>
      this.watch(other, mainId),
    );
    // The agent moves in while nobody waits, also after a navigation that the page made itself.
    cdp.on('Page.domContentEventFired', () => this.main.prepare());
    // Left alone, a tab holds on to some fifty old documents. It is idle while the next one is on its way.
    cdp.on('Page.frameStartedNavigating', ({ frameId }) => {
      if (frameId !== mainId || this.navigation.documents < this.sweptAt + SWEEP_EVERY) return;
      this.sweptAt = this.navigation.documents;
      cdp.send('HeapProfiler.collectGarbage').catch(() => {});
    });
    // A passkey prompt that nobody can answer would swallow the tab's input.
    if (host.settings.headless) cdp.send('WebAuthn.enable', { enableUI: false }).catch(() => {});
    page.on('filechooser', (chooser) => {
      this.chooser = chooser;
      host.watcher.notify();
    });
  }

  static async attach(id: string, page: Page, host: TabHost): Promise<Tab> {
    const cdp = await page.context().newCDPSession(page);
    const { targetId } = (await cdp.send('Target.getTargetInfo')).targetInfo;
    const tab = new Tab(id, page, cdp, targetId, host);
    // A popup that is busy or still navigating answers later; nothing needs to wait for that.
    await within(
      tab.watch(cdp, targetId).catch(() => {}),
      1000,
      null,
    );
    return tab;
  }

  get main(): Frame {
    return this.documents.main;
  }

  frames(): Frame[] {
    return this.documents.all();
  }

  isLoading(frame: Frame): boolean {
    return this.documents.loading.has(frame.id);
  }

  hasFailed(frame: Frame): boolean {
    return this.documents.hasFailed(frame.id);
  }

  /** The browser knows this without asking the page, which may be busy. */
  async describe(): Promise<{ title: string; url: string }> {
    const history = await this.cdp.send('Page.getNavigationHistory').catch(() => undefined);
    const entry = history?.entries[history.currentIndex];
    return { title: entry?.title ?? '', url: entry?.url || this.page.url() };
  }

  /** Starts a navigation, and waits until the browser has its answer. */
  async navigate(url: string, signal: AbortSignal = this.host.signal): Promise<void> {
    this.navigation.expect();
    const asked = abortable(this.cdp.send('Page.navigate', { url, transitionType: 'typed' }), signal);
    if ((await within(asked, this.host.settings.navigationTimeout * 1000, LATE)) === LATE)
      await this.committed(0);
  }

  /** Starts going back or forward. False if there is no page that way. */
  async goThroughHistory(step: 1 | -1): Promise<boolean> {
    const { entries, currentIndex } = await this.bounded(this.cdp.send('Page.getNavigationHistory'));
    const entry = entries[currentIndex + step];
    if (!entry || (entry === entries[0] && entry.url === 'about:blank')) return false;
    this.navigation.expect();
    await this.bounded(this.cdp.send('Page.navigateToHistoryEntry', { entryId: entry.id }));
    return true;
  }

  async reload(): Promise<void> {
    this.navigation.expect();
    await this.bounded(this.cdp.send('Page.reload'));
  }

  evaluate(expression: string, maxLength: number): Promise<Evaluation> {
    return evaluate(this.main, expression, maxLength);
  }

  async dropFiles(point: { x: number; y: number }, files: string[]): Promise<void> {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await this.bounded(this.cdp.send('Input.dispatchDragEvent', { type, ...point, data }));
  }

  /** A part of the page, which may lie outside the window, in base64. */
  async captureJpeg(
    clip: { x: number; y: number; width: number; height: number; scale: number },
    quality: number,
  ): Promise<string> {
    const options = { format: 'jpeg', quality, clip, captureBeyondViewport: true } as const;
    return (await this.bounded(this.cdp.send('Page.captureScreenshot', options))).data;
  }

  /** Waits for the page for at most the element timeout. Then it stops whatever script holds the page up. */
  async bounded<T>(work: Promise<T>, cdp: CDPSession = this.cdp): Promise<T> {
    const { signal, settings } = this.host;
    const guarded = abortable(work, signal);
    let result = await within(guarded, settings.elementTimeout * 1000, LATE);
    // The browser holds messages to a page back while its next document is on the way.
    if (result === LATE && this.navigation.pending) {
      await this.committed(settings.navigationTimeout - settings.elementTimeout);
      result = await within(guarded, settings.elementTimeout * 1000, LATE);
    }
    if (result !== LATE) return result as T;
    this.stalled = true;
    await this.stopScript(cdp);
    throw new TabwardenError(
      'timeout',
      `The page did not answer within ${settings.elementTimeout} s, so its running script was stopped. Take a snapshot, or reload.`,
    );
  }

  /** Waits until no other document is on its way. */
  async committed(seconds: number = this.host.settings.navigationTimeout): Promise<void> {
    const { watcher, signal, settings } = this.host;
    if (await watcher.until(() => !this.navigation.pending || this.page.isClosed(), seconds * 1000, signal))
      return;
    await this.stopLoading();
    throw new TabwardenError(
      'timeout',
      `The server did not answer within ${settings.navigationTimeout} s, so loading was stopped. Try again, or raise --navigation-timeout.`,
    );
  }

  /** Whether the page's thread is free, or can be freed. */
  async answers(): Promise<boolean> {
    const ping = (): Promise<unknown> =>
      within(
        this.cdp.send('Runtime.evaluate', { expression: '0' }).catch(() => true),
        1500,
        false,
      );
    if (this.navigation.pending) await this.stopLoading();
    if (await ping()) return true;
    await this.stopScript();
    // A timer may start the endless script again.
    await delay(200);
    return Boolean(await ping());
  }

  async stopLoading(): Promise<void> {
    await within(
      this.cdp.send('Page.stopLoading').catch(() => {}),
      1000,
      null,
    );
  }

  private async stopScript(cdp: CDPSession = this.cdp): Promise<void> {
    await within(
      cdp.send('Runtime.terminateExecution').catch(() => {}),
      1000,
      null,
    );
  }

  private watch(cdp: CDPSession, mainId: string): Promise<unknown> {
    this.traffic.watch(cdp, mainId);
    this.console.watch(cdp);
    return Promise.all([cdp.send('Page.enable'), cdp.send('Runtime.enable'), cdp.send('Network.enable')]);
  }
}
