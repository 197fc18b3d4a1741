import { isLoopback } from '@tabwarden/policy';
import type { CDPSession, Page } from 'playwright-core';
import type { Settings } from '../../config/settings.ts';
import source from '../../injected/program-links.ts?script';
import { LIVE_FRAME_MS, STOP_MS } from '../../shared/time-limits.ts';
import { isForProgram } from '../../shared/url.ts';
import { type StateWatcher, within } from '../../shared/waiting.ts';
import { ConsoleLog } from './console-log.ts';
import { CutDocuments } from './cut-documents.ts';
import { DeviceOverride } from './device.ts';
import { preloadAgent, WORLD } from './frame.ts';
import { Frames } from './frames.ts';
import { Navigation } from './navigation.ts';
import { PageStorage } from './page-storage.ts';
import type { AttachedTarget } from './playwright.ts';
import { type Entry, RequestHistory } from './request-history.ts';
import type { RequestStore } from './request-store.ts';
import { SourceMaps } from './source-maps.ts';
import { Traffic } from './traffic.ts';
import { followWorkers } from './workers.ts';
import type { Writes } from './writes.ts';

const BINDING = 'tabwardenProgramLink';

/** Keeps a session's documents in place when they head for `mailto:` or the like, and tells of the address. */
function holdProgramLinks(cdp: CDPSession, onLink: (url: string) => void): Promise<unknown> {
  cdp.on('Runtime.bindingCalled', ({ name, payload }) => name === BINDING && onLink(payload));
  // A frame that is made for such an address has no document to keep.
  cdp.on('Page.frameNavigated', ({ frame: { parentId, unreachableUrl = '' } }) => {
    if (parentId && isForProgram(unreachableUrl)) onLink(unreachableUrl);
  });
  return Promise.all([
    cdp.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD }),
    cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source: `(() => { ${source} })()`,
      worldName: WORLD,
      runImmediately: true,
    }),
  ]);
}

/** What a page's session needs from its tab. */
export interface PageHost {
  watcher: StateWatcher;
  writes: Writes;
  requests: RequestStore;
  settings: Settings;
  /** Whether a script or another asset is the page's own. */
  isOwnFile(url: string, pageUrl: string): boolean;
  fetchSourceMap(url: string): Promise<string | undefined>;
  /** Why the proxy did not pass a request on, which the browser does not know. */
  reasonFor(url: string): string | undefined;
  /** The page was kept from going to an address of another program. */
  onProgramLink(url: string): void;
  /** Bounds a wait for the page. `stopScript` frees the process that is waited for, and says whether it could. */
  bounded<T>(work: Promise<T>, stopScript: () => Promise<boolean>): Promise<T>;
}

export interface Clip {
  x: number;
  y: number;
  width: number;
  height: number;
  scale: number;
}

export interface History {
  entries: { id: number; url: string; title: string }[];
  currentIndex: number;
}

/** A JPEG in base64, and the size of the window that it shows, in CSS pixels. */
export interface LiveFrame {
  data: string;
  width: number;
  height: number;
}

interface ScreencastFrame {
  data: string;
  sessionId: number;
  metadata: { deviceWidth: number; deviceHeight: number };
}

const LIVE_QUALITY = 55;
const LIVE_SIDE = 1600;
const COLLECT_EVERY = 8;
const MODIFIER_BITS = ['Alt', 'Control', 'Meta', 'Shift'];
/** The key that other keyboards have beyond those of a US one. So no shortcut that goes by a key's place is set off. */
const EXTRA_KEY = { code: 'IntlBackslash', windowsVirtualKeyCode: 226 };

/** False if there was no answer. */
async function stop(
  cdp: CDPSession,
  method: 'Page.stopLoading' | 'Runtime.terminateExecution',
): Promise<boolean> {
  return (await within(cdp.send(method), STOP_MS, null).catch(() => {})) !== null;
}

/** Our own session on a tab: what its events tell, and its commands. It is for the caller to bound their waits. */
export class DevTools {
  private readonly cdp: CDPSession;
  private readonly mainId: string;
  readonly navigation: Navigation;
  readonly traffic: Traffic;
  readonly requests: RequestHistory;
  readonly sourceMaps: SourceMaps;
  readonly console: ConsoleLog;
  readonly device: DeviceOverride;
  readonly frames: Frames;
  readonly storage: PageStorage;
  readonly cuts: CutDocuments;

  constructor(
    page: Page,
    { cdp, targetId: mainId }: AttachedTarget,
    private readonly host: PageHost,
  ) {
    this.cdp = cdp;
    this.mainId = mainId;
    this.navigation = new Navigation(cdp, mainId, host.watcher);
    this.requests = new RequestHistory(host.requests, (entry) => this.noteFailedAsset(entry));
    this.traffic = new Traffic(host.watcher, host.reasonFor, host.writes, this.requests);
    this.sourceMaps = new SourceMaps(host.fetchSourceMap);
    this.console = new ConsoleLog(this.sourceMaps, host.isOwnFile, page.url());
    this.device = new DeviceOverride(cdp, host.settings.locale);
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== mainId) return;
      this.requests.noteLoad(frame.loaderId);
      this.console.noteLoad(frame.url);
      this.sourceMaps.forget();
    });
    this.cuts = new CutDocuments(mainId);
    this.storage = new PageStorage(cdp);
    this.frames = new Frames(
      page,
      cdp,
      mainId,
      (work, busy) => host.bounded(work, () => stop(busy, 'Runtime.terminateExecution')),
      (other) => this.follow(other),
    );
    // The agent moves in while nobody waits, also after a navigation that the page made itself.
    cdp.on('Page.domContentEventFired', () => this.frames.main.prepare());
    // Left alone, a tab holds on to some fifty old documents. It is idle while the next one is on its way.
    let collectedAt = 0;
    cdp.on('Page.frameStartedNavigating', ({ frameId }) => {
      if (frameId !== mainId || this.navigation.documents < collectedAt + COLLECT_EVERY) return;
      collectedAt = this.navigation.documents;
      cdp.send('HeapProfiler.collectGarbage').catch(() => {});
    });
    // A passkey prompt that nobody can answer would swallow the tab's input.
    if (host.settings.headless) cdp.send('WebAuthn.enable', { enableUI: false }).catch(() => {});
  }

  /** Switches the events on. */
  start(): Promise<unknown> {
    return this.follow(this.cdp);
  }

  /** Hears that the page has asked for a window, before that exists. */
  onWindowOpen(listener: () => void): void {
    this.cdp.on('Page.windowOpen', listener);
  }

  navigate(url: string): Promise<unknown> {
    this.navigation.expect();
    return this.cdp.send('Page.navigate', { url, transitionType: 'typed' });
  }

  history(): Promise<History> {
    return this.cdp.send('Page.getNavigationHistory');
  }

  goToHistoryEntry(entryId: number): Promise<unknown> {
    this.navigation.expect();
    return this.cdp.send('Page.navigateToHistoryEntry', { entryId });
  }

  reload(): Promise<unknown> {
    this.navigation.expect();
    return this.cdp.send('Page.reload');
  }

  dragFiles(
    type: 'dragEnter' | 'dragOver' | 'drop',
    x: number,
    y: number,
    files: string[],
  ): Promise<unknown> {
    const data = { items: [], files, dragOperationsMask: 1 };
    return this.cdp.send('Input.dispatchDragEvent', { type, x, y, data });
  }

  /** Presses the key of a character that Playwright's US keyboard lacks. `modifiers` are those that are down. */
  async pressCharacter(key: string, modifiers: string[]): Promise<void> {
    const mask = MODIFIER_BITS.reduce((sum, name, bit) => sum + (modifiers.includes(name) ? 2 ** bit : 0), 0);
    const event = { ...EXTRA_KEY, key, modifiers: mask };
    const text = modifiers.every((name) => name === 'Shift') ? key : '';
    await this.cdp.send('Input.dispatchKeyEvent', { ...event, type: text ? 'keyDown' : 'rawKeyDown', text });
    await this.cdp.send('Input.dispatchKeyEvent', { ...event, type: 'keyUp' });
  }

  async captureJpeg(clip: Clip, quality: number): Promise<string> {
    const options = { format: 'jpeg', quality, clip, captureBeyondViewport: true } as const;
    return (await this.cdp.send('Page.captureScreenshot', options)).data;
  }

  /** The window as a JPEG in base64, for a person. The browser makes it, so it comes also while the page cannot answer. */
  async windowPicture(): Promise<string> {
    const options = { format: 'jpeg', quality: LIVE_QUALITY, optimizeForSpeed: true } as const;
    return (await this.cdp.send('Page.captureScreenshot', options)).data;
  }

  /** Gives such a picture whenever the window changes. Returns the function that stops that. */
  startScreencast(onFrame: (frame: LiveFrame) => void): () => void {
    const { cdp } = this;
    function receive({ data, sessionId, metadata }: ScreencastFrame): void {
      onFrame({ data, width: metadata.deviceWidth, height: metadata.deviceHeight });
      const acknowledge = (): unknown => cdp.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
      setTimeout(acknowledge, LIVE_FRAME_MS).unref();
    }
    cdp.on('Page.screencastFrame', receive);
    const options = {
      format: 'jpeg',
      quality: LIVE_QUALITY,
      maxWidth: LIVE_SIDE,
      maxHeight: LIVE_SIDE,
    } as const;
    cdp.send('Page.startScreencast', options).catch(() => {});
    return () => {
      cdp.off('Page.screencastFrame', receive);
      cdp.send('Page.stopScreencast').catch(() => {});
    };
  }

  /** Resolves once the page's thread is free, or the page is gone. */
  async ping(): Promise<void> {
    await this.cdp.send('Runtime.evaluate', { expression: '0' }).catch(() => {});
  }

  async stopLoading(): Promise<void> {
    await stop(this.cdp, 'Page.stopLoading');
  }

  stopScript(): Promise<boolean> {
    return stop(this.cdp, 'Runtime.terminateExecution');
  }

  /** A page that lacks a script or a style sheet does not say so itself. */
  private noteFailedAsset({ request, pageUrl }: Entry): void {
    const { url, status, error, resource_type: type } = request;
    const { settings, writes, isOwnFile } = this.host;
    if (type === 'script' || type === 'stylesheet')
      this.console.add(this.cdp, 'error', `Failed to load ${url}: ${error ?? `status ${status}`}`);
    if (settings.dev && isLoopback(pageUrl) && isOwnFile(url, pageUrl)) writes.noteFailure(request, false);
  }

  private follow(cdp: CDPSession): Promise<unknown> {
    const { buffers } = this.host.requests;
    this.traffic.watch(cdp, this.mainId);
    followWorkers(cdp, (worker) => {
      this.traffic.follow(worker, this.mainId);
      this.console.watch(worker, false);
      Promise.all([worker.send('Network.enable', buffers), worker.send('Runtime.enable')]).catch(() => {});
    });
    this.console.watch(cdp, cdp === this.cdp);
    if (cdp !== this.cdp) this.device.follow(cdp);
    return Promise.all([
      cdp.send('Page.enable'),
      cdp.send('Runtime.enable'),
      cdp.send('Log.enable'),
      cdp.send('Network.enable', buffers),
      holdProgramLinks(cdp, this.host.onProgramLink),
      preloadAgent(cdp),
      this.cuts.watch(cdp),
    ]);
  }
}
