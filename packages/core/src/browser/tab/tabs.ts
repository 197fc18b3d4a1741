import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { BrowserContext, Dialog, Page } from 'playwright-core';
import type { Settings } from '../../config/settings.ts';
import pageWorld from '../../injected/page-world.ts?script';
import { clip } from '../../shared/marks.ts';
import { type Fields, TabwardenError } from '../../shared/result.ts';
import { CLOSE_STUCK_TAB_MS, CLOSE_TAB_MS, TO_FRONT_MS, UNLOAD_MS } from '../../shared/time-limits.ts';
import { isForProgram } from '../../shared/url.ts';
import { abortable, StateWatcher, within } from '../../shared/waiting.ts';
import type { Frame } from '../cdp/frame.ts';
import type { PausedResponse } from '../cdp/interception.ts';
import type { Input } from '../cdp/owners.ts';
import { RequestStore } from '../cdp/request-store.ts';
import { type Request, Writes } from '../cdp/writes.ts';
import type { GuardedContext } from '../context/host.ts';
import type { Outgoing, RefusedRequest } from '../guard/screening.ts';
import { type DownloadFolder, Downloads } from './downloads.ts';
import { Emulation } from './emulation.ts';
import { cutNotice, Notices } from './notices.ts';
import { noteFirstWrite, Popups } from './popups.ts';
import { Tab, type TabHost } from './tab.ts';

/** The session that uses a context. */
export interface TabsOwner {
  files: DownloadFolder;
  /** Whether a frame that shows this URL may get the answer that the caller has set for a dialog. */
  mayAnswer(url: string): boolean;
  /** Whether it waits for the operator. No action waits for such a request. */
  isHeld(request: Request): boolean;
  isTakenOver(): boolean;
  /** Hands a dialog to the person who has taken over. */
  askPerson(tab: Tab, dialog: Dialog, onAnswer: (accepted: boolean) => void): void;
  /** A document is about to be read for the first time. */
  onDocument(frame: Frame): void;
  onCrash(): void;
  onRefusal(refused: RefusedRequest, outgoing?: Outgoing): void;
}

const MAX_TABS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];

/** One browser context at work: its tabs, and what happens in them. */
export class Tabs implements TabHost {
  readonly watcher: StateWatcher = new StateWatcher();
  readonly notices: Notices = new Notices();
  readonly writes: Writes = new Writes(this.watcher, (request) => this.owner?.isHeld(request) === true);
  readonly context: BrowserContext;
  readonly requests: RequestStore;
  readonly emulation: Emulation;
  signal: AbortSignal = new AbortController().signal;
  readonly downloads: Downloads = new Downloads(this.notices, this.watcher, () => this.owner?.files);
  /** The last navigation of a tab that the policy refused. */
  refusedVisit: RefusedRequest | undefined;
  /** Set when the browser or the active tab has died, until a call has reported that. */
  crash: TabwardenError | undefined;
  /** A spare has none until a session takes it. */
  owner: TabsOwner | undefined;
  /** Its end has been asked for, so a crash is no news. */
  closing = false;
  /** The context is gone, and with it every tab. */
  closed = false;
  private readonly open = new Map<Page, Promise<Tab | undefined>>();
  private readonly ready = new Map<string, Tab>();
  private readonly leaving = new WeakSet<Page>();
  /** The open tabs that have been active, the active one last. */
  private readonly used = new Set<Tab>();
  private readonly popups = new Popups(this.watcher);
  /** The input that last had a page ask for a window. */
  private opener: Input | undefined;
  private count = 0;
  /** The page that we have asked for and not got yet. A window that a page opens may come first. */
  private opening: Promise<Page | undefined> | undefined;
  private onTab: ((tab: Tab) => void) | undefined;

  private constructor(
    readonly guarded: GuardedContext,
    readonly settings: Settings,
  ) {
    this.context = guarded.context;
    this.requests = new RequestStore(settings.dev);
    this.emulation = new Emulation(this.context);
    this.context.on('dialog', (dialog) => void this.onDialog(dialog));
    this.context.on('page', (page) => void this.adopt(page));
    guarded.onClose((reason) => {
      if (this.closed) return;
      this.closed = true;
      this.crashed(
        reason?.message ??
          'The browser crashed or was closed. The next call starts it again, with no page open.',
      );
    });
    guarded.onRefusal((refused, outgoing) => this.noteRefusal(refused, outgoing));
  }

  static async start(guarded: GuardedContext, settings: Settings): Promise<Tabs> {
    const tabs = new Tabs(guarded, settings);
    try {
      await Promise.all([
        guarded.intercept({
          pauses: ['documentResponses'],
          onResponse: (paused) => tabs.beforeDocument(paused),
        }),
        guarded.context.addInitScript(pageWorld),
      ]);
      await tabs.create();
      return tabs;
    } catch (error) {
      const { crash } = tabs;
      await tabs.close();
      throw crash ?? error;
    }
  }

  /** Now, and for every tab to come. */
  forEachTab(listener: (tab: Tab) => void): void {
    this.onTab = listener;
    for (const tab of this.all()) listener(tab);
  }

  failureOf(url: string): TabwardenError | undefined {
    return this.guarded.failureOf(url);
  }

  verdict(): Promise<void> {
    const { signal } = this;
    // The news of a crash takes a turn of the event loop to get here through Playwright.
    return abortable(
      this.guarded.verdict().then(() => setImmediate()),
      signal,
    );
  }

  noteProgramLink(url: string): void {
    this.noteRefusal({ url, error: 'insecure_scheme', message: 'It is for another program.', visit: true });
  }

  /** A window whose first request is held does not show up until that is decided. */
  noteHeldVisit(): void {
    this.popups.arrived();
  }

  giveUp({ id, page }: Tab): void {
    this.lose(id, page, 'The tab stopped answering and was closed. Navigate again.');
  }

  /** The active tab, if there is one. */
  get current(): Tab | undefined {
    return [...this.used].at(-1);
  }

  get isTakenOver(): boolean {
    return this.owner?.isTakenOver() === true;
  }

  get activeUrl(): string {
    return this.current?.page.url() ?? '';
  }

  all(): Tab[] {
    return [...this.ready.values()];
  }

  /** The tab that actions go to. If every tab has gone, a blank one. */
  async active(): Promise<Tab> {
    return this.current ?? this.use(this.all().at(-1) ?? (await this.create()));
  }

  /** The active tab, or a new one in its place if a script holds it for good. */
  async responsive(): Promise<Tab> {
    const { signal } = this;
    const tab = await this.active();
    if (await tab.answers()) return tab;
    signal.throwIfAborted();
    await within(tab.page.close(), CLOSE_STUCK_TAB_MS, null);
    return this.create();
  }

  /** Ties the tabs' waits to a new call. */
  serve(signal: AbortSignal): void {
    // Each question to a page listens to it.
    setMaxListeners(0, signal);
    this.signal = signal;
    for (const tab of this.all()) tab.stalled = false;
  }

  /** A person's input belongs to no call, so one that was called off must not end its waits. */
  servePerson(): void {
    if (this.signal.aborted) this.serve(new AbortController().signal);
  }

  get(id: string): Tab {
    const tab = this.ready.get(id);
    if (tab) return tab;
    throw new TabwardenError(
      'unknown_tab',
      `There is no ${id}. The open tabs: ${[...this.ready.keys()].join(', ')}.`,
    );
  }

  async activate(tab: Tab): Promise<void> {
    this.use(tab);
    await within(
      tab.page.bringToFront().catch(() => {}),
      TO_FRONT_MS,
      null,
    );
  }

  async create(): Promise<Tab> {
    if (this.open.size >= MAX_TABS) {
      throw new TabwardenError(
        'invalid_input',
        `action: at most ${MAX_TABS} tabs can be open. Use close_tab first.`,
      );
    }
    const asked = this.guarded.newPage();
    this.opening = asked.catch(() => undefined);
    const page = await asked
      .catch((error) => (error instanceof TabwardenError ? Promise.reject(error) : undefined))
      .finally(() => (this.opening = undefined));
    const tab = page && (await this.open.get(page));
    if (!tab || !this.open.has(tab.page))
      throw new TabwardenError('browser_crashed', 'The new tab died as it opened. Try again.');
    return this.use(tab);
  }

  /** Lets the page give its unload warning, which is accepted and reported, but does not let it stay. */
  async closeTab({ page }: Tab): Promise<void> {
    this.leaving.add(page);
    const gone = new Promise((resolve) => page.once('close', resolve));
    page.close({ runBeforeUnload: true }).catch(() => {});
    if (page.isClosed() || (await within(gone, UNLOAD_MS, null)) !== null) return;
    await within(page.close(), CLOSE_TAB_MS, null).catch(() => {});
  }

  /** The next tab gets the id after those that are open, so that each row of a flow meets the same ids. */
  reuseIds(): void {
    if (this.open.size === this.ready.size)
      this.count = Math.max(0, ...this.all().map(({ id }) => Number(id.slice('tab_'.length))));
  }

  /** The browser tells of no window that a click with Control or the middle button opens. */
  expectTab(): void {
    this.popups.expect();
  }

  /** A window that a page opened has not shown up yet, or a download is still running. */
  get expecting(): boolean {
    return this.popups.expected || this.downloads.running > 0;
  }

  async takeNotices(): Promise<Fields> {
    return {
      ...(await this.popups.take()),
      ...this.notices.take(),
      ...cutNotice(this.current?.devtools.cuts.all() ?? []),
    };
  }

  close(): Promise<void> {
    this.closed = true;
    return this.guarded.close();
  }

  /** Closes a context that is of no more use, as if the browser had crashed. */
  abandon(message: string): TabwardenError {
    void this.close();
    return this.crashed(message);
  }

  private beforeDocument({ type, frameId, status = 0, header }: PausedResponse): { empty: 204 } | undefined {
    // A window that has no page yet is not among the tabs.
    const tab = this.all().find(({ main }) => main.id === this.guarded.ownerOf(frameId)?.tabId);
    if (type !== 'Document' || !tab) return undefined;
    if (!REDIRECTS.includes(status)) {
      if (frameId === tab.main.id && header('content-type').includes('html')) tab.withdrawPointer();
      return undefined;
    }
    // The page has no say in a redirect, and the browser follows one to another program's address without a request.
    if (!isForProgram(header('location'))) return undefined;
    this.noteProgramLink(header('location'));
    // "No Content" leaves the page where it is, and still tells that a form was accepted.
    return { empty: 204 };
  }

  private async onDialog(dialog: Dialog): Promise<void> {
    const page = dialog.page();
    const tab = this.isTakenOver && page ? await this.open.get(page) : undefined;
    if (!tab || !this.isTakenOver)
      return this.notices.answer(dialog, !this.isTakenOver && this.isForCaller(dialog));
    this.owner?.askPerson(tab, dialog, (accepted) => this.notices.noteDialog(dialog, accepted));
    if (tab !== this.current) await this.activate(tab);
  }

  /** Which frame has opened a dialog is not known, so a text goes only to a tab whose frames may all have it. */
  private isForCaller(dialog: Dialog): boolean {
    const page = dialog.page();
    const tab = this.all().find((one) => one.page === page);
    const frames = dialog.type() === 'prompt' ? (page?.frames() ?? []).map((frame) => frame.url()) : [];
    const urls = [tab ? this.guarded.pageAt(tab.main.id) : (page?.url() ?? ''), ...frames];
    return urls.every((url) => this.owner?.mayAnswer(url.replace(/^blob:/, '')));
  }

  private use(tab: Tab): Tab {
    this.used.delete(tab);
    this.used.add(tab);
    return tab;
  }

  private crashed(message: string): TabwardenError {
    const crash = new TabwardenError('browser_crashed', message);
    this.crash = crash;
    if (!this.closing) this.owner?.onCrash();
    return crash;
  }

  private noteRefusal(refused: RefusedRequest, outgoing?: Outgoing): void {
    this.owner?.onRefusal(refused, outgoing);
    if (outgoing) this.writes.noteRefusal(outgoing.networkId, outgoing.request, refused);
    if (refused.visit) {
      if (!this.refusedVisit || !isForProgram(refused.url)) this.refusedVisit = refused;
      this.popups.arrived();
    }
    // The proxy sees only the host of an https request; the tab knows the whole URL.
    const asked = refused.visit
      ? undefined
      : this.all()
          .map((tab) => tab.traffic.urlAt(refused.url))
          .find(Boolean);
    this.notices.add('blocked', { url: clip(asked ?? refused.url, 300), error: refused.error });
  }

  private adopt(page: Page): void {
    const byPage = Promise.resolve(this.opening).then((ours) => ours !== page);
    page.on('download', (download) => {
      void this.downloads.save(download);
      this.popups.arrived();
    });
    if (this.open.size >= MAX_TABS) {
      this.notices.add('blocked', { url: clip(page.url(), 300), error: 'busy' });
      page.close().catch(() => {});
      return;
    }
    const id = `tab_${++this.count}`;
    page.on('close', () => this.forget(id, page));
    page.on('crash', () => this.lose(id, page, 'The tab crashed or froze, and was closed. Navigate again.'));
    const attaching = Promise.all([Tab.attach(id, page, this), byPage]).then(async ([tab, isPopup]) => {
      const url = isPopup ? (await tab.describe()).url : '';
      // A window that was opened for another program holds only an error page. Its address is in `blocked`.
      if (isPopup && isForProgram(url)) return void page.close().catch(() => {});
      if (page.isClosed() || !this.open.has(page)) return undefined;
      tab.devtools.onWindowOpen(() => {
        this.opener = tab.traffic.owners.current;
        this.popups.expect();
      });
      const { id: frameId } = tab.main;
      page.once('close', () => this.guarded.posted.forget(frameId));
      tab.devtools.frames.onAgent = (frame) => this.owner?.onDocument(frame);
      this.ready.set(id, tab);
      this.onTab?.(tab);
      if (isPopup) {
        const posted = this.guarded.posted.at(frameId, url);
        if (posted) noteFirstWrite(this.writes, tab, posted, this.opener);
        this.popups.add(tab);
        this.notices.happenings++;
        this.owner?.onDocument(tab.main);
        if (this.isTakenOver) void this.activate(tab);
      }
      return tab;
    });
    this.open.set(
      page,
      attaching.catch(() => undefined).finally(async () => (await byPage) && this.popups.arrived()),
    );
  }

  private lose(id: string, page: Page, message: string): void {
    if (this.current?.id === id) this.crashed(message);
    this.forget(id, page);
    page.close().catch(() => {});
  }

  private forget(id: string, page: Page): void {
    const unreported = this.popups.drop(id);
    if (this.ready.delete(id) && !unreported && !this.leaving.has(page)) this.notices.add('closed_tabs', id);
    this.open.delete(page);
    for (const tab of this.used) if (tab.id === id) this.used.delete(tab);
    this.watcher.notify();
  }
}
