import type { Gate, Supervisor } from '../browser/guard/screening.ts';
import type { ContextPool } from '../browser/tab/context-pool.ts';
import type { Tabs, TabsOwner } from '../browser/tab/tabs.ts';
import type { SessionLogins } from '../logins/session-logins.ts';
import type { Fields, TabwardenError } from '../shared/result.ts';
import { LEAVE_CONTEXT_MS } from '../shared/time-limits.ts';
import { abortable, within } from '../shared/waiting.ts';

/** What a session brings to each context that it takes. */
export interface BrowserOwner extends TabsOwner {
  /** The last is asked first. */
  gates: Gate[];
  supervisor: Supervisor;
  /** The context is about to go, and all that belongs to its pages. */
  onEnd(): void;
}

/** One session's browser context. It starts on demand with the session's logins, and again after a crash or `close`. */
export class SessionBrowser {
  /** Nothing until the context has started. */
  tabs: Tabs | undefined;
  private starting: Promise<Tabs> | undefined;
  private leaving: Promise<void> | undefined;

  constructor(
    private readonly contexts: ContextPool,
    private readonly logins: SessionLogins,
    /** No write can leave its context. */
    readonly sealed: boolean,
    private readonly owner: () => BrowserOwner,
  ) {}

  get holdsContext(): boolean {
    return this.starting !== undefined;
  }

  /** A crash since the last call is reported once. */
  async start(signal: AbortSignal): Promise<Tabs> {
    this.reportCrash();
    signal.throwIfAborted();
    this.starting ??= this.take();
    return abortable(this.starting, signal);
  }

  reportCrash(): void {
    const crash = this.takeCrash();
    if (crash) throw crash;
  }

  takeCrash(): TabwardenError | undefined {
    const { tabs } = this;
    const crash = tabs?.crash;
    if (!crash) return undefined;
    tabs.crash = undefined;
    if (tabs.closed) void this.drop(true);
    return crash;
  }

  /** A call is stuck. Nothing that it may yet do can reach the next call's page, which is in a new context. */
  recover(): void {
    const stuckStarting = this.starting && !this.tabs;
    void this.drop(true);
    if (stuckStarting) void this.contexts.stop();
  }

  /** Closes the tabs, and gives what they reported on the way. */
  async closeTabs(): Promise<Fields> {
    const { tabs } = this;
    // A browser that dies or is frozen now is as closed as was asked.
    if (tabs) tabs.closing = true;
    if (tabs && !tabs.closed) await Promise.all(tabs.all().map((tab) => tabs.closeTab(tab)));
    return (await tabs?.takeNotices()) ?? {};
  }

  /** Saves the logins, and closes the context. */
  drop(crashed = false): Promise<void> {
    const { starting, leaving } = this;
    this.starting = undefined;
    this.tabs = undefined;
    this.owner().onEnd();
    if (crashed) this.contexts.dropSpares();
    const leave = async (): Promise<void> => {
      const [tabs] = await Promise.all([starting?.catch(() => undefined), leaving]);
      await this.logins.leave(crashed);
      if (tabs) await this.contexts.release(tabs);
    };
    this.leaving = within(leave(), LEAVE_CONTEXT_MS, undefined);
    return this.leaving;
  }

  private take(): Promise<Tabs> {
    // A context that was dropped as it started must not take the place of a later one.
    const starting: Promise<Tabs> = this.prepare().then(
      (tabs) => {
        if (this.starting !== starting) return tabs;
        const owner = this.owner();
        tabs.guarded.supervise(owner.supervisor);
        tabs.owner = { ...owner, onCrash: () => this.tabs === tabs && owner.onCrash() };
        this.tabs = tabs;
        return tabs;
      },
      (error) => {
        if (this.starting === starting) this.starting = undefined;
        throw error;
      },
    );
    return starting;
  }

  private async prepare(): Promise<Tabs> {
    await this.leaving;
    const entries = await this.logins.read();
    const tabs = await this.contexts.take(this.sealed);
    try {
      await Promise.all([
        this.logins.fill(tabs, entries),
        ...this.owner().gates.map((gate) => tabs.guarded.addGate(gate)),
      ]);
      return tabs;
    } catch (error) {
      const { crash } = tabs;
      await this.contexts.release(tabs);
      throw crash ?? error;
    }
  }
}
