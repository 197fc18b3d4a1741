import type { Policy } from '@tabwarden/policy';
import type { ContextPool } from '../browser/tab/context-pool.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import type { Profile } from '../logins/profile.ts';
import { ProfileSaver } from '../logins/profile-saver.ts';
import { SessionLogins } from '../logins/session-logins.ts';
import { CallQueue } from '../shared/call-queue.ts';
import { type EngineEvent, type Observers, redacted } from '../shared/events.ts';
import { sessionName } from '../shared/oversight.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import { CLOSE_SESSION_MS } from '../shared/time-limits.ts';
import { abortable, within } from '../shared/waiting.ts';
import type { Picture } from '../snapshot/pictures.ts';
import { Refs } from '../snapshot/refs.ts';
import type { ApprovalDesk } from './approval.ts';
import type { AuditTrail } from './audit-trail.ts';
import type { CallerBinding } from './binding.ts';
import { type BrowserOwner, SessionBrowser } from './browser.ts';
import { Control } from './control.ts';
import { Cursors } from './cursors.ts';
import { FenceGate } from './fence.ts';
import { Files } from './files.ts';
import { SessionHosts } from './hosts.ts';
import { LiveView } from './live-view.ts';
import { Mocks } from './mocks.ts';
import { OwnWrites } from './own-writes.ts';
import { PersonInput } from './person-input.ts';
import { Receivers } from './receivers.ts';
import { RequestLog } from './request-log.ts';
import { Scripts } from './scripts.ts';
import { Secrets } from './secrets.ts';
import { RequestSupervisor } from './supervisor.ts';

export interface SessionOptions {
  /** Nothing that could write leaves it. */
  readOnly?: boolean;
  /** Its logins are saved to the profile. */
  keepLogins?: boolean;
  /** It starts with nothing stored, and gets no saved login and no `httpAuth` password. */
  withoutLogins?: boolean;
  /** Whose it is, if not the engine's own caller's. */
  binding?: CallerBinding | undefined;
  /** It runs a flow. Nobody is there to try again, so a step waits for its control however idle the page is. */
  unattended?: boolean;
}

/** What all sessions of an engine share. */
export interface EngineParts {
  settings: Settings;
  policy: Policy;
  contexts: ContextPool;
  profile: Profile | undefined;
  observers: Observers;
  desk: ApprovalDesk;
  binding: CallerBinding;
  trail: AuditTrail;
  onClose(): void;
}

/** What one action leaves for a later one. */
export interface Memory {
  /** The browser's own is shared with other sessions and with the operator. */
  clipboard: string;
  /** The last screenshot, whose pixels `click` and `hover` take. */
  picture?: Picture;
}

/** Whether a session needs a context that no write can leave. Under `readOnly` alone, a rule may pass one. */
export const isSealed = ({ readOnly, rules }: Settings, asked = false): boolean =>
  asked || (readOnly && rules.length === 0);

/** Puts one session together from its parts, and ends it. No part knows the whole. */
export class SessionState {
  private static count = 0;
  readonly id: number = ++SessionState.count;
  /** How the operator knows it. */
  readonly name: string = sessionName(this.id);
  readonly settings: Settings;
  readonly readOnly: boolean;
  readonly unattended: boolean;
  readonly queue: CallQueue = new CallQueue(1);
  readonly refs: Refs = new Refs();
  readonly cursors: Cursors = new Cursors();
  readonly memory: Memory = { clipboard: '' };
  readonly fence: FenceGate = new FenceGate();
  readonly logins: SessionLogins;
  readonly browser: SessionBrowser;
  readonly secrets: Secrets;
  readonly files: Files;
  readonly writes: OwnWrites;
  readonly supervisor: RequestSupervisor;
  readonly hosts: SessionHosts;
  readonly receivers: Receivers;
  readonly mocks: Mocks;
  readonly person: PersonInput;
  readonly control: Control;
  readonly view: LiveView;
  private readonly scripts = new Scripts();
  private lastWrites: Promise<void> | undefined;

  constructor(
    private readonly engine: EngineParts,
    options: SessionOptions,
  ) {
    const { settings, policy, profile, desk } = engine;
    const { scripts, name } = this;
    const readOnly = settings.readOnly || options.readOnly === true;
    const notice = (name: string, fields: object): void =>
      this.emit({ type: 'notice', session: this.id, name, fields });
    const saver = profile && options.keepLogins ? new ProfileSaver(profile, notice) : undefined;
    const logins = options.withoutLogins
      ? new SessionLogins({ httpAuth: [], hasAllowlist: true }, undefined, undefined)
      : new SessionLogins(settings, profile, saver);
    const sealed = isSealed(settings, options.readOnly);
    const browser = new SessionBrowser(engine.contexts, logins, sealed, () => this.asOwner());
    const secrets = new Secrets(settings, {
      logins,
      browser,
      concealTyping: () => this.person.typing.conceal(),
    });
    const isTakenOver = (): boolean => this.control.driver === 'operator';
    const log = new RequestLog({ name, settings, secrets, browser, isTakenOver }, engine.trail);
    const supervisor = new RequestSupervisor({ name, settings, policy, secrets, browser }, desk, log);
    const onBound = (site: string): void =>
      engine.observers.emit({ type: 'notice', session: this.id, name: 'bound', fields: { site } });
    const parts = { settings, logins, secrets, scripts, supervisor, browser, onBound };
    this.hosts = new SessionHosts(parts, policy, options.binding ?? engine.binding, desk.granted);
    this.receivers = new Receivers({ settings, hosts: this.hosts, logins, scripts, secrets });
    this.mocks = new Mocks(browser, this.receivers);
    this.files = new Files(settings, () => secrets.learn().then(() => secrets.redactor));
    this.writes = new OwnWrites({ settings, readOnly, secrets, browser });
    this.person = new PersonInput(secrets);
    this.view = new LiveView(() => browser.tabs?.current);
    this.control = new Control(supervisor, desk, {
      onEnter: () => {
        this.person.enter();
        this.hosts.beginTakeover();
      },
      onLeave: () => {
        browser.tabs?.servePerson();
        this.person.leave(browser.tabs?.all() ?? []);
        this.hosts.endTakeover();
      },
    });
    this.settings = settings;
    this.readOnly = readOnly;
    this.unattended = options.unattended === true;
    this.logins = logins;
    this.browser = browser;
    this.secrets = secrets;
    this.supervisor = supervisor;
  }

  readonly redact = (text: string): string => this.secrets.redact(text);

  learnSecrets(): Promise<void> {
    return this.secrets.learn();
  }

  /** Free text may hold a cookie that was set a moment ago, so its event waits for a look at them. */
  emit(event: EngineEvent): void {
    const { observers } = this.engine;
    if (event.type !== 'refusal' && event.type !== 'notice') observers.emit(event);
    else void this.secrets.learn().then(() => observers.emit(redacted(event, this.redact)));
  }

  /** Runs a call whose turn has come. */
  during<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    this.browser.tabs?.serve(signal);
    return this.engine.contexts.during(work);
  }

  recover(): void {
    this.browser.recover();
  }

  /** The tabs, started if need be, and up to date with other sessions' logins and with the caller's binding. */
  async tabs(signal: AbortSignal): Promise<Tabs> {
    const tabs = await this.browser.start(signal);
    await abortable(Promise.all([this.logins.catchUp(), this.hosts.catchUp(), this.person.done]), signal);
    this.browser.reportCrash();
    this.browser.tabs?.serve(signal);
    return tabs;
  }

  /** Closes the tabs, and the browser if no other session uses it. Returns what they reported on the way. */
  async closeBrowser(): Promise<Fields> {
    const notices = await this.browser.closeTabs();
    await this.secrets.learn();
    await this.browser.drop();
    await this.engine.contexts.stopIfUnused();
    return notices;
  }

  /** `message` is what its calls answer from now on. `atOnce`: its writes are cut off. */
  async close(message = 'The session was closed.', atOnce = false): Promise<void> {
    const { browser } = this;
    const end = Date.now() + CLOSE_SESSION_MS;
    this.queue.close(new TabwardenError('aborted', message));
    if (browser.tabs && !atOnce && !browser.sealed) {
      this.lastWrites ??= this.tellOfLastWrites();
      await this.lastWrites;
    }
    await within(browser.drop(), end - Date.now(), undefined);
    await this.supervisor.log.caughtUp();
    await Promise.all([this.logins.end(), this.files.discard()]);
    this.engine.onClose();
  }

  /** No call is left to fail, so the observers hear of a write that was not accepted. */
  private async tellOfLastWrites(): Promise<void> {
    const failure = await this.writes.lastFailure();
    if (!failure) return;
    const fields = { error: failure.code, message: failure.message };
    this.engine.observers.emit(
      redacted({ type: 'notice', session: this.id, name: 'write_failed', fields }, this.redact),
    );
  }

  private asOwner(): BrowserOwner {
    const { hosts, supervisor, files } = this;
    return {
      ...{ gates: [this.mocks, hosts, this.fence], supervisor, files },
      mayAnswer: (url) => !url.startsWith('http') || hosts.checkBound(url).allowed,
      isHeld: (request) => supervisor.holds.includes(request),
      isTakenOver: () => this.control.driver === 'operator',
      askPerson: (...asked) => this.person.questions.addDialog(...asked),
      onDocument: (frame) => this.person.typing.noteDocument(frame),
      onCrash: () => this.queue.interrupt(() => this.browser.takeCrash()),
      onRefusal: (refused, outgoing) => {
        this.emit({ type: 'refusal', session: this.id, url: refused.url, error: refused.error });
        supervisor.noteRefusal(refused, outgoing);
      },
      onEnd: () => {
        this.cursors.clear();
        this.scripts.forget();
        for (const { approval } of supervisor.holds.all) approval.decide('dropped');
        this.control.drop();
      },
    };
  }
}
