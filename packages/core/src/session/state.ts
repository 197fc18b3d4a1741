import type { Policy } from '@tabwarden/policy';
import type { ContextPool } from '../browser/tab/context-pool.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import type { Profile } from '../logins/profile.ts';
import { ProfileSaver } from '../logins/profile-saver.ts';
import { SessionLogins } from '../logins/session-logins.ts';
import { CallQueue } from '../shared/call-queue.ts';
import { type EngineEvent, type Observers, redacted } from '../shared/events.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import { abortable, within } from '../shared/waiting.ts';
import { Refs } from '../snapshot/refs.ts';
import { Cursors } from './cursors.ts';
import { Files } from './files.ts';
import { Secrets } from './secrets.ts';

export interface SessionOptions {
  /** Nothing that could write leaves it. */
  readOnly?: boolean;
  /** Its logins are saved to the profile. */
  keepLogins?: boolean;
}

export interface SessionHost {
  settings: Settings;
  policy: Policy;
  contexts: ContextPool;
  profile: Profile | undefined;
  observers: Observers;
  onClose(): void;
}

/** Enough to save the logins and close a context, each of which has a shorter bound of its own. */
const LEAVE_MS = 8000;

let sessions = 0;

/** What one session has: a context that starts on demand, and what outlives it. */
export class SessionState {
  readonly id: number = ++sessions;
  readonly settings: Settings;
  readonly policy: Policy;
  readonly readOnly: boolean;
  readonly queue: CallQueue = new CallQueue(1);
  readonly refs: Refs = new Refs();
  readonly cursors: Cursors = new Cursors();
  readonly files: Files;
  readonly secrets: Secrets;
  clipboard = '';
  private readonly logins: SessionLogins;
  private leaving: Promise<void> | undefined;
  private starting: Promise<Tabs> | undefined;
  private started: Tabs | undefined;

  constructor(
    private readonly host: SessionHost,
    options: SessionOptions,
  ) {
    this.settings = host.settings;
    this.policy = host.policy;
    this.readOnly = host.settings.readOnly || options.readOnly === true;
    this.files = new Files(host.settings, () => this.learnCookies().then(() => this.secrets.redactor));
    this.secrets = new Secrets(host.settings);
    const { profile } = host;
    const notice = (name: string, fields: object): void =>
      this.emit({ type: 'notice', session: this.id, name, fields });
    const saver = profile && options.keepLogins ? new ProfileSaver(profile, notice) : undefined;
    this.logins = new SessionLogins(host.settings, profile, saver);
  }

  get holdsContext(): boolean {
    return this.starting !== undefined;
  }

  /** The context's tabs, if it has been started. */
  get openTabs(): Tabs | undefined {
    return this.started;
  }

  /** The hosts for which the context, once started, may hold a login. */
  get loginHosts(): string[] {
    return this.logins.hosts();
  }

  readonly redact = (text: string): string => this.secrets.redactor.redact(text);

  /** Free text may hold a cookie that was set a moment ago, so its event waits for a look at them. */
  emit(event: EngineEvent): void {
    const { observers } = this.host;
    if (event.type !== 'refusal' && event.type !== 'notice') observers.emit(event);
    else void this.learnCookies().then(() => observers.emit(redacted(event, this.redact)));
  }

  /** From now on, the context's cookies are redacted. */
  learnCookies(): Promise<void> {
    return this.secrets.learn(this.logins, this.started);
  }

  async close(): Promise<void> {
    this.queue.close(new TabwardenError('aborted', 'The session was closed.'));
    await this.dropContext();
    await Promise.all([this.logins.end(), this.files.discard()]);
    this.host.onClose();
  }

  /** Runs a call whose turn has come. */
  during<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    this.serve(signal);
    return this.host.contexts.during(work);
  }

  /** A call is stuck. Nothing that it may yet do can reach the next call's page, which is in a new context. */
  recover(): void {
    const stuckStarting = this.starting && !this.started;
    void this.dropContext(true);
    if (stuckStarting) void this.host.contexts.stop();
  }

  /** The context's tabs, started if need be. A crash since the last call is reported once. */
  async tabs(signal: AbortSignal): Promise<Tabs> {
    const crash = this.takeCrash();
    if (crash) throw crash;
    signal.throwIfAborted();
    this.starting ??= this.start();
    const tabs = await abortable(this.starting, signal);
    await abortable(this.logins.catchUp(), signal);
    const early = this.takeCrash();
    if (early) throw early;
    this.serve(signal);
    return tabs;
  }

  serve(signal: AbortSignal): void {
    this.started?.serve(signal);
  }

  /** What happened beside the call, and the page that its text came from. */
  async afterCall(): Promise<{ notices: Fields; url: string }> {
    const tabs = this.started;
    this.refs.keepOnly(tabs?.all() ?? []);
    if (!tabs || tabs.closed) return { notices: this.logins.takeNotices(), url: '' };
    const [notices] = await Promise.all([tabs.takeNotices(), this.learnCookies(), this.logins.afterCall()]);
    return { notices: { ...this.logins.takeNotices(), ...notices }, url: tabs.activeUrl };
  }

  /** Closes the tabs, and the browser if no other session uses it. Returns what they reported on the way. */
  async closeBrowser(): Promise<Fields> {
    const tabs = this.started;
    // A browser that dies or is frozen now is as closed as was asked.
    if (tabs) tabs.onCrash = undefined;
    if (tabs && !tabs.closed) await Promise.all(tabs.all().map((tab) => tabs.closeTab(tab)));
    const notices = (await tabs?.takeNotices()) ?? {};
    await this.learnCookies();
    await this.dropContext();
    await this.host.contexts.stopIfUnused();
    return notices;
  }

  private start(): Promise<Tabs> {
    // A context that was dropped as it started must not take the place of a later one.
    const starting: Promise<Tabs> = this.takeContext().then(
      (tabs) => {
        if (this.starting !== starting) return tabs;
        tabs.saveInto(this.files);
        tabs.onRefusal = ({ url, error }) => this.emit({ type: 'refusal', session: this.id, url, error });
        tabs.onCrash = () => this.started === tabs && this.queue.interrupt(() => this.takeCrash());
        this.started = tabs;
        return tabs;
      },
      (error) => {
        if (this.starting === starting) this.starting = undefined;
        throw error;
      },
    );
    return starting;
  }

  private async takeContext(): Promise<Tabs> {
    const { contexts } = this.host;
    await this.leaving;
    const entries = await this.logins.read();
    const tabs = await contexts.take(this.readOnly);
    try {
      await this.logins.fill(tabs, entries);
      return tabs;
    } catch (error) {
      const { crash } = tabs;
      await contexts.release(tabs);
      throw crash ?? error;
    }
  }

  private takeCrash(): TabwardenError | undefined {
    const tabs = this.started;
    const crash = tabs?.crash;
    if (!crash) return undefined;
    tabs.crash = undefined;
    if (tabs.closed) void this.dropContext(true);
    return crash;
  }

  private dropContext(crashed = false): Promise<void> {
    const { starting, leaving } = this;
    this.starting = undefined;
    this.started = undefined;
    this.cursors.clear();
    if (crashed) this.host.contexts.dropSpares();
    const leave = async (): Promise<void> => {
      const [tabs] = await Promise.all([starting?.catch(() => undefined), leaving]);
      await this.logins.leave(crashed);
      if (tabs) await this.host.contexts.release(tabs);
    };
    this.leaving = within(leave(), LEAVE_MS, undefined);
    return this.leaving;
  }
}
