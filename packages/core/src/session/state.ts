import type { Policy } from '@tabwarden/policy';
import { MAX_URL } from '../browser/cdp/traffic.ts';
import type { ContextPool } from '../browser/tab/context-pool.ts';
import { TIMER_HORIZON_MS } from '../browser/tab/input-timers.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import { mayAsk } from '../config/rules.ts';
import type { Settings } from '../config/settings.ts';
import type { Profile } from '../logins/profile.ts';
import { ProfileSaver } from '../logins/profile-saver.ts';
import { SessionLogins } from '../logins/session-logins.ts';
import { CallQueue } from '../shared/call-queue.ts';
import { type EngineEvent, type Observers, redacted } from '../shared/events.ts';
import { clip } from '../shared/marks.ts';
import { sessionName } from '../shared/oversight.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import { abortable, within } from '../shared/waiting.ts';
import type { Picture } from '../snapshot/pictures.ts';
import { Refs } from '../snapshot/refs.ts';
import type { Approval } from './approval.ts';
import type { ApprovalDesk } from './approval-desk.ts';
import type { AuditTrail } from './audit-trail.ts';
import type { CallerBinding } from './binding.ts';
import { Control } from './control.ts';
import { Cursors } from './cursors.ts';
import { Files } from './files.ts';
import type { Hold } from './holds.ts';
import { SessionHosts } from './hosts.ts';
import { LiveView } from './live-view.ts';
import { OwnWrites, type Whose } from './own-writes.ts';
import { PersonInput } from './person-input.ts';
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

export interface SessionHost {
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

/** Enough to save the logins and close a context, each of which has a shorter bound of its own. */
const LEAVE_MS = 8000;
/** How long a session that is closed waits for its writes, and for those and its context together. */
const LAST_WRITES_MS = 8000;
const CLOSE_MS = 9800;

let sessions = 0;

/** Whether a session needs a context that no write can leave. Under `readOnly` alone, a rule may pass one. */
export const isSealed = ({ readOnly, rules }: Settings, asked = false): boolean =>
  asked || (readOnly && rules.length === 0);

/** What one session has: a context that starts on demand, and what outlives it. */
export class SessionState {
  readonly id: number = ++sessions;
  /** How the operator knows it. */
  readonly name: string = sessionName(this.id);
  readonly settings: Settings;
  readonly policy: Policy;
  readonly readOnly: boolean;
  readonly unattended: boolean;
  readonly queue: CallQueue = new CallQueue(1);
  readonly refs: Refs = new Refs();
  readonly cursors: Cursors = new Cursors();
  readonly files: Files;
  readonly secrets: Secrets;
  readonly writes: OwnWrites;
  readonly supervisor: RequestSupervisor;
  readonly control: Control;
  readonly person: PersonInput;
  readonly view: LiveView = new LiveView(() => this.started?.current);
  readonly logins: SessionLogins;
  readonly hosts: SessionHosts;
  readonly scripts: Scripts = new Scripts();
  clipboard = '';
  /** The last screenshot, whose pixels `click` and `hover` take. */
  picture: Picture | undefined;
  private readonly sealed: boolean;
  /** Held requests that no result has told of. */
  private unlisted: Approval[] = [];
  private finishing: Promise<void> | undefined;
  private leaving: Promise<void> | undefined;
  private starting: Promise<Tabs> | undefined;
  private started: Tabs | undefined;

  constructor(
    private readonly host: SessionHost,
    options: SessionOptions,
  ) {
    this.settings = host.settings;
    this.readOnly = host.settings.readOnly || options.readOnly === true;
    this.unattended = options.unattended === true;
    this.files = new Files(host.settings, () => this.learnCookies().then(() => this.secrets.redactor));
    this.secrets = new Secrets(host.settings);
    this.writes = new OwnWrites(this);
    this.sealed = isSealed(host.settings, options.readOnly);
    this.supervisor = new RequestSupervisor(this, host.desk, new RequestLog(this, host.trail));
    this.person = new PersonInput(this.secrets);
    this.control = new Control(this.supervisor, host.desk, {
      onEnter: () => this.hosts.beginTakeover(),
      onLeave: () => {
        this.person.leave();
        this.hosts.endTakeover();
      },
    });
    const { profile } = host;
    const notice = (name: string, fields: object): void =>
      this.emit({ type: 'notice', session: this.id, name, fields });
    const saver = profile && options.keepLogins ? new ProfileSaver(profile, notice) : undefined;
    this.logins = options.withoutLogins
      ? new SessionLogins({ httpAuth: [], hasAllowlist: true }, undefined, undefined)
      : new SessionLogins(host.settings, profile, saver);
    this.hosts = new SessionHosts(this, host.policy, options.binding ?? host.binding, host.desk.granted);
    this.policy = this.hosts.policy;
  }

  /** Whether one of its requests may be held for the operator. */
  get mayHold(): boolean {
    return mayAsk(this.settings) || this.supervisor.asksForHosts || this.supervisor.holds.all.length > 0;
  }

  get holdsContext(): boolean {
    return this.starting !== undefined;
  }

  /** Whether an audit log or a console wants to know what its steps act on. */
  get isRecorded(): boolean {
    return this.host.trail.wanted;
  }

  /** The context's tabs, if it has been started. */
  get openTabs(): Tabs | undefined {
    return this.started;
  }

  /** The hosts for which the context, once started, holds or may be given a login. */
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
  async learnCookies(): Promise<void> {
    await Promise.all([this.person.conceal(), this.secrets.learn(this.logins, this.started)]);
  }

  noteBound(site: string): void {
    this.host.observers.emit({ type: 'notice', session: this.id, name: 'bound', fields: { site } });
  }

  noteHold({ outgoing: { type, networkId, request }, approval }: Hold): void {
    const { writes } = this.started ?? {};
    approval.signal.addEventListener('abort', () => {
      const denial = approval.denial();
      if (denial) writes?.noteRefusal(networkId, request, { error: denial.code, message: denial.message });
    });
    this.unlisted = [...this.unlisted.filter(({ fate }) => !fate), approval];
    if (type === 'visit') this.started?.noteHeldVisit();
  }

  /** `message` is what its calls answer from now on. `atOnce`: its writes are cut off. */
  async close(message = 'The session was closed.', atOnce = false): Promise<void> {
    const end = Date.now() + CLOSE_MS;
    this.queue.close(new TabwardenError('aborted', message));
    const waits = this.started && !atOnce && !this.sealed;
    if (waits) this.finishing ??= this.finishWrites();
    if (waits) await this.finishing;
    await within(this.dropContext(), end - Date.now(), undefined);
    await this.supervisor.log.caughtUp();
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
    await abortable(Promise.all([this.logins.catchUp(), this.hosts.catchUp()]), signal);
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
    for (const { id, request, fate } of this.unlisted.splice(0))
      if (!fate)
        tabs.notices.add('blocked', { url: clip(request.url, 300), error: 'approval_pending', approval: id });
    const [notices] = await Promise.all([
      tabs.takeNotices(),
      this.learnCookies(),
      this.logins.afterCall(),
      this.supervisor.log.caughtUp(),
    ]);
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

  /** No call is left to fail, so the observers hear of a write that was not accepted. */
  private async finishWrites(): Promise<void> {
    const signal = AbortSignal.timeout(LAST_WRITES_MS);
    const unreported: Whose = (_, { listed }) => !listed;
    const waits = [
      this.writes.settled(unreported, { timersMs: TIMER_HORIZON_MS }, signal),
      this.started?.writes.answered(signal),
    ];
    await abortable(Promise.all(waits), signal).catch(() => {});
    const failure = await this.writes.failureOf(unreported, true);
    if (!failure) return;
    const fields = { error: failure.code, message: failure.message };
    this.host.observers.emit(
      redacted({ type: 'notice', session: this.id, name: 'write_failed', fields }, this.redact),
    );
  }

  private start(): Promise<Tabs> {
    // A context that was dropped as it started must not take the place of a later one.
    const starting: Promise<Tabs> = this.takeContext().then(
      (tabs) => {
        if (this.starting !== starting) return tabs;
        tabs.saveInto(this.files);
        this.supervise(tabs);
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

  private supervise(tabs: Tabs): void {
    const { supervisor } = this;
    tabs.guarded.supervise(supervisor);
    tabs.mayAnswer = (url) => !url.startsWith('http') || this.hosts.checkBound(url).allowed;
    tabs.writes.isHeld = ({ method, url }) =>
      supervisor.holds.all.some(
        ({ outgoing: { request } }) => request.method === method && clip(request.url, MAX_URL) === url,
      );
    tabs.onRefusal = (refused, outgoing) => {
      this.emit({ type: 'refusal', session: this.id, url: refused.url, error: refused.error });
      supervisor.noteRefusal(refused, outgoing);
    };
  }

  private async takeContext(): Promise<Tabs> {
    const { contexts } = this.host;
    await this.leaving;
    const entries = await this.logins.read();
    const tabs = await contexts.take(this.sealed);
    try {
      await Promise.all([this.logins.fill(tabs, entries), tabs.guarded.addGate(this.hosts)]);
      const { supervisor } = this;
      await tabs.guarded.addGate({
        get watches() {
          return supervisor.fence && ('possibleWrites' as const);
        },
        admit: async (outgoing) => supervisor.fence?.(outgoing) ?? true,
      });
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
    this.scripts.forget();
    for (const { approval } of this.supervisor.holds.all) approval.decide('dropped');
    this.control.drop();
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
