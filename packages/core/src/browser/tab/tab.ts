import type { FileChooser, Mouse, Page, ViewportSize } from 'playwright-core';
import type { Settings } from '../../config/settings.ts';
import { TabwardenError } from '../../shared/result.ts';
import { CLOSE_NOTICED_MS, FRAME_ANSWER_MS, PING_MS, SCRIPT_RESTART_MS } from '../../shared/time-limits.ts';
import { abortable, type StateWatcher, sleep, within } from '../../shared/waiting.ts';
import type { Platform } from '../../system/platform.ts';
import type { ConsoleLog } from '../cdp/console-log.ts';
import type { Shot } from '../cdp/device.ts';
import { type Clip, DevTools } from '../cdp/devtools.ts';
import { type Evaluation, evaluate } from '../cdp/evaluate.ts';
import type { Frame } from '../cdp/frame.ts';
import type { Navigation } from '../cdp/navigation.ts';
import { type AttachedTarget, attachTo } from '../cdp/playwright.ts';
import type { RequestHistory } from '../cdp/request-history.ts';
import type { RequestStore } from '../cdp/request-store.ts';
import type { Traffic } from '../cdp/traffic.ts';
import type { Writes } from '../cdp/writes.ts';
import type { GuardedContext } from '../context/host.ts';
import type { Emulation } from './emulation.ts';
import { fetchSourceMap, isOwnFile } from './own-code.ts';

/** What a tab needs from the context that it is in. */
export interface TabHost {
  readonly settings: Settings;
  readonly watcher: StateWatcher;
  readonly writes: Writes;
  readonly requests: RequestStore;
  readonly emulation: Emulation;
  readonly guarded: GuardedContext;
  /** The running call's signal. */
  readonly signal: AbortSignal;
  /** A person drives. A page that waits for their answer or their approval is not stuck. */
  readonly isTakenOver: boolean;
  failureOf(url: string): TabwardenError | undefined;
  noteProgramLink(url: string): void;
  /** Waits until it is sure that a delay is not the browser's. If it is, the running call is ended. */
  verdict(): Promise<void>;
  /** Closes a tab that is of no more use, as if it had crashed. */
  giveUp(tab: Tab): void;
}

const LATE = Symbol('late');

export class Tab {
  readonly devtools: DevTools;
  readonly navigation: Navigation;
  readonly traffic: Traffic;
  readonly requests: RequestHistory;
  readonly console: ConsoleLog;
  /** The file chooser that the last click opened. */
  chooser: FileChooser | undefined;
  /** The page as it was when a result last told of it. A page that cannot change by itself has no `text`. */
  reported: { document: Frame; url: string; text?: string; extent?: string } | undefined;
  /** Its script had to be stopped during this call, so asking it more may hang again. */
  stalled = false;
  /** Throws if the pointer may not act at a point of the window. */
  checkPoint: ((point: { x: number; y: number }) => Promise<void>) | undefined;
  /** Where we last sent it, as opposed to its page, and its count of documents at the time. */
  private sent = { url: '', documents: 0 };
  /** It could not be interrupted, and has not answered since. */
  private deaf = false;
  private hasPointed = false;

  private constructor(
    readonly id: string,
    readonly page: Page,
    target: AttachedTarget,
    private readonly host: TabHost,
  ) {
    this.devtools = new DevTools(page, target, {
      watcher: host.watcher,
      writes: host.writes,
      requests: host.requests,
      settings: host.settings,
      isOwnFile: (url, pageUrl) => isOwnFile(url, pageUrl, host.settings.dev),
      fetchSourceMap: (url) => fetchSourceMap(host.guarded, url, page.url(), host.settings.dev),
      reasonFor: (url) => host.failureOf(url)?.message,
      onProgramLink: (url) => host.noteProgramLink(url),
      bounded: (work, stopScript) => this.bounded(work, stopScript),
    });
    this.navigation = this.devtools.navigation;
    this.traffic = this.devtools.traffic;
    this.requests = this.devtools.requests;
    this.console = this.devtools.console;
    page.on('filechooser', (chooser) => {
      this.chooser = chooser;
      host.watcher.notify();
    });
  }

  static async attach(id: string, page: Page, host: TabHost): Promise<Tab> {
    const tab = new Tab(id, page, await attachTo(page), host);
    // A popup that is busy or still navigating answers later; nothing needs to wait for that.
    const started = Promise.all([tab.devtools.start(), host.emulation.applyTo(tab)]);
    await within(started, FRAME_ANSWER_MS, null).catch(() => {});
    return tab;
  }

  /** The system whose keyboard the browser has. */
  get platform(): Platform {
    return this.host.guarded.platform;
  }

  get main(): Frame {
    return this.devtools.frames.main;
  }

  /** Throws if the running call was cancelled or cut off. It comes before input, which cannot be called back. */
  checkWanted(): void {
    this.host.signal.throwIfAborted();
  }

  get mouse(): Mouse {
    this.checkWanted();
    this.hasPointed = true;
    return this.page.mouse;
  }

  /** Takes the pointer out of the window. What loads under a resting one is not entered when it is pointed at later. */
  withdrawPointer(): void {
    if (this.hasPointed) this.page.mouse.move(-1, -1).catch(() => {});
    this.hasPointed = false;
  }

  frames(): Frame[] {
    return this.devtools.frames.all();
  }

  isLoading(frame: Frame): boolean {
    return this.devtools.frames.loading.has(frame.id);
  }

  hasFailed(frame: Frame): boolean {
    return this.devtools.frames.hasFailed(frame.id);
  }

  /** The browser knows this without asking the page, which may be busy. */
  async describe(): Promise<{ title: string; url: string }> {
    const history = await this.devtools.history().catch(() => undefined);
    const entry = history?.entries[history.currentIndex];
    return { title: entry?.title ?? '', url: entry?.url || this.page.url() };
  }

  /** Whether a frame's request for a document is this tab's, for the page that we sent it to. */
  wasSentTo(frameId: string | undefined, url: string): boolean {
    if (frameId !== this.main.id || this.sent.documents !== this.navigation.documents) return false;
    const [sent, asked] = [URL.parse(this.sent.url), new URL(url)];
    return sent?.origin === asked.origin && sent.pathname === asked.pathname;
  }

  private noteSent(url: string): void {
    this.sent = { url, documents: this.navigation.documents };
  }

  /** Starts a navigation, and waits until the browser has its answer. */
  async navigate(url: string, signal: AbortSignal = this.host.signal): Promise<void> {
    signal.throwIfAborted();
    this.noteSent(url);
    const asked = abortable(this.devtools.navigate(url), signal);
    if ((await within(asked, this.host.settings.navigationTimeout * 1000, LATE)) === LATE)
      await this.committed(0);
  }

  /** Starts going back or forward. False if there is no page that way. */
  async goThroughHistory(step: 1 | -1): Promise<boolean> {
    const { entries, currentIndex } = await this.bounded(this.devtools.history());
    const entry = entries[currentIndex + step];
    if (!entry || (entry === entries[0] && entry.url === 'about:blank')) return false;
    this.noteSent(entry.url);
    await this.bounded(this.devtools.goToHistoryEntry(entry.id));
    return true;
  }

  async reload(): Promise<void> {
    this.noteSent(this.page.url());
    await this.bounded(this.devtools.reload());
  }

  evaluate(expression: string, maxLength: number, origin?: string): Promise<Evaluation> {
    return evaluate(this.main, expression, maxLength, origin);
  }

  async dropFiles(point: { x: number; y: number }, files: string[]): Promise<void> {
    await this.checkPoint?.(point);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await this.bounded(this.devtools.dragFiles(type, point.x, point.y, files));
  }

  /** In CSS pixels. */
  async windowSize(): Promise<ViewportSize> {
    const { device } = this.devtools;
    return device.device
      ? this.bounded(device.view())
      : (this.page.viewportSize() ?? { width: 1280, height: 720 });
  }

  /** A device that is emulated stays, at this size. */
  async resize(viewport: ViewportSize): Promise<void> {
    const { device } = this.devtools;
    await this.bounded(this.page.setViewportSize(viewport));
    if (device.device) await this.bounded(device.set({ ...device.device, viewport, screen: viewport }));
  }

  /** In base64, with a pixel for each CSS pixel. */
  async screenshot(shot: Shot): Promise<string> {
    const { device } = this.devtools;
    if (device.device) return this.bounded(device.capture(shot));
    const timeout = this.host.settings.navigationTimeout * 1000;
    const taking = this.page.screenshot({ ...shot, caret: 'initial', scale: 'css', timeout });
    return (await this.bounded(taking)).toString('base64');
  }

  /** A part of the page, which may lie outside the window, in base64. */
  captureJpeg(clip: Clip, quality: number): Promise<string> {
    return this.bounded(this.devtools.captureJpeg(clip, quality));
  }

  /** Waits for the page for at most the element timeout. Then it stops whatever script holds the page up. */
  async bounded<T>(
    work: Promise<T>,
    stopScript = (): Promise<boolean> => this.devtools.stopScript(),
  ): Promise<T> {
    const { signal, settings, isTakenOver } = this.host;
    const guarded = abortable(work, signal);
    let result = await within(guarded, settings.elementTimeout * 1000, LATE);
    if (result === LATE && (isTakenOver || this.host.isTakenOver))
      throw new TabwardenError('timeout', 'The page did not answer, and the operator has taken over.');
    // The browser holds messages to a page back while its next document is on the way.
    if (result === LATE && this.navigation.pending) {
      await this.committed(settings.navigationTimeout - settings.elementTimeout);
      result = await within(guarded, settings.elementTimeout * 1000, LATE);
    }
    if (result !== LATE) {
      this.deaf = false;
      return result as T;
    }
    // Several waits of one call may run out together, and count as one.
    const again = this.deaf && !this.stalled;
    this.stalled = true;
    const [stopped] = await Promise.all([stopScript(), this.host.verdict()]);
    this.deaf = !stopped;
    if (again && !stopped) this.host.giveUp(this);
    const outcome = stopped
      ? 'so its running script was stopped. Take a snapshot, or reload.'
      : 'and could not be interrupted. Take a snapshot; if that gets no answer either, the tab is closed.';
    throw new TabwardenError(
      'timeout',
      `The page did not answer within ${settings.elementTimeout} s, ${outcome}`,
    );
  }

  /** Input that closes its own window takes the reply with it. Playwright hears of that a moment after us. */
  async unlessClosedBy(input: Promise<unknown>): Promise<void> {
    try {
      await input;
    } catch (error) {
      const { watcher, signal } = this.host;
      if (!(await watcher.until(() => this.page.isClosed(), CLOSE_NOTICED_MS, signal))) throw error;
    }
  }

  /** Waits until no other document is on its way. */
  async committed(seconds: number = this.host.settings.navigationTimeout): Promise<void> {
    const { watcher, signal, settings } = this.host;
    if (await watcher.until(() => !this.navigation.pending || this.page.isClosed(), seconds * 1000, signal))
      return;
    await Promise.all([this.stopLoading(), this.host.verdict()]);
    throw new TabwardenError(
      'timeout',
      `The server did not answer within ${settings.navigationTimeout} s, so loading was stopped. Try again, or raise --navigation-timeout.`,
    );
  }

  /** Whether the page's thread is free, or can be freed. */
  async answers(): Promise<boolean> {
    const ping = async (): Promise<boolean> => (await within(this.devtools.ping(), PING_MS, LATE)) !== LATE;
    if (this.navigation.pending) await this.stopLoading();
    if (await ping()) return true;
    await Promise.all([this.devtools.stopScript(), this.host.verdict()]);
    // A timer may start the endless script again.
    await sleep(SCRIPT_RESTART_MS);
    return ping();
  }

  stopLoading(): Promise<void> {
    return this.devtools.stopLoading();
  }
}
