/** Where one session may go: the policy, its caller's binding, and the hosts that the operator grants. */
import { checkBinding, type Decision, isLoopback, type Policy, siteOf } from '@tabwarden/policy';
import type { Denial, Gate, Outgoing } from '../browser/guard/screening.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import type { SessionLogins } from '../logins/session-logins.ts';
import { mark } from '../logins/sites.ts';
import { type CallerBinding, currentOf } from './binding.ts';
import type { SessionBrowser } from './browser.ts';
import { LoopbackGuard } from './loopback.ts';
import type { Scripts } from './scripts.ts';
import type { Secrets } from './secrets.ts';
import type { RequestSupervisor } from './supervisor.ts';
import { Takeover } from './takeover.ts';

interface Parts {
  settings: Settings;
  logins: SessionLogins;
  secrets: Secrets;
  scripts: Scripts;
  supervisor: RequestSupervisor;
  browser: SessionBrowser;
  onBound(site: string): void;
}

const denialOf = ({ code, reason }: Decision): Denial => ({
  error: code as Denial['error'],
  message: reason,
});

export class SessionHosts implements Gate {
  /** The engine's policy, which also refuses the visits that the binding rules out. */
  readonly policy: Policy;
  /** The frames in which a password was typed. They reach their own site, whatever page is around them. */
  private readonly signInFrames = new Set<string | undefined>();
  /** While a person drives. */
  takeover: Takeover | undefined;
  /** A take-over is beginning or ending. */
  private passing: Promise<unknown> | undefined;
  private watched: Tabs | undefined;
  private readonly loopback: LoopbackGuard;

  constructor(
    private readonly parts: Parts,
    private readonly base: Policy,
    private readonly caller: CallerBinding,
    private readonly granted: ReadonlySet<string>,
  ) {
    const checkUrl: Policy['checkUrl'] = (url, use = 'visit', addresses) => {
      const decision = base.checkUrl(url, use, addresses);
      const bound = decision.allowed && use === 'visit' ? this.checkBound(decision.url) : decision;
      return bound.allowed ? decision : bound;
    };
    const check: Policy['check'] = async (url, use) =>
      checkUrl(url, use).allowed ? base.check(url, use) : checkUrl(url, use);
    this.policy = { ...base, checkUrl, check };
    this.loopback = new LoopbackGuard(base, parts.browser);
  }

  get watches(): Gate['watches'] {
    const opensLoopback = this.parts.settings.dev || [...this.granted].some(isLoopback);
    return this.boundTo || opensLoopback ? 'requests' : undefined;
  }

  private get binding(): CallerBinding {
    return currentOf(this.caller);
  }

  get boundTo(): string | undefined {
    return this.binding.site;
  }

  /** What the binding alone says of a visit to this URL, or of input to a frame that shows it. */
  checkBound(url: string, site: string | undefined = this.boundTo): Decision {
    const { signInOrigins } = this.binding;
    for (const origin of this.parts.logins.sites.valuesOf(this.boundTo ?? '', 'sign_in_origin'))
      signInOrigins.add(origin);
    const decision = checkBinding(url, { site, origins: [...signInOrigins, ...this.granted] });
    if (decision.allowed) return decision;
    const remedy =
      'The operator can grant that host, or list the hosts of the task with --allow-host (allowHosts).';
    return { ...decision, reason: `${decision.reason} ${remedy}` };
  }

  /** For the operator, why this URL's host needs a grant. */
  whyAsked(url: string): string {
    const { allowed, code } = this.base.checkUrl(url);
    const unlisted = code === 'host_not_allowed' ? 'It is not on the allowlist.' : 'It is on this machine.';
    const bound =
      this.boundTo && `The agent is signed in at ${this.boundTo}, and could send there what it has read.`;
    return [!allowed && unlisted, bound].filter(Boolean).join(' ');
  }

  /** A take-over, or another session of the same caller, may have bound it. */
  async catchUp(): Promise<void> {
    await this.passing;
    await this.watch();
  }

  private async watch(): Promise<void> {
    const { tabs } = this.parts.browser;
    if (!this.watches || this.watched === tabs) return;
    await tabs?.guarded.addGate(this);
    this.watched = tabs;
  }

  /** A password or a secret is about to be typed into a frame that shows `url`. */
  async notePassword(url: string, frameId: string): Promise<void> {
    const site = siteOf(url);
    if (!site) return;
    this.signInFrames.add(frameId);
    this.parts.logins.noteSignIn(mark(site, 'signed_in'));
    await this.bind(site);
  }

  /** A script of the agent's would read what the person types, so its page is opened anew first. */
  beginTakeover(): void {
    const { browser, logins, scripts } = this.parts;
    const { tabs } = browser;
    const url = tabs?.current && tabs.guarded.pageAt(tabs.current.main.id);
    if (!url) return;
    this.takeover = new Takeover(url, logins);
    if (scripts.any) this.passing = scripts.end(tabs).catch(() => {});
  }

  endTakeover(): void {
    if (this.takeover)
      this.passing = this.takeover
        .end()
        .then((site) => (site ? this.bind(site) : undefined))
        .catch(() => {});
    this.takeover = undefined;
  }

  async admit(outgoing: Outgoing, unwanted: () => AbortSignal): Promise<Denial | boolean> {
    const { type, request, frameId } = outgoing;
    const tabs = this.parts.browser.tabs?.all() ?? [];
    const isAsked = type === 'visit' && tabs.some((tab) => tab.wasSentTo(frameId, request.url));
    const verdict =
      (await this.loopback.objection(outgoing, isAsked)) ??
      (await this.admitCaller(outgoing, isAsked, unwanted));
    if (verdict === true) await this.openLoopback(request.url);
    return verdict;
  }

  async checkSocket(outgoing: Outgoing): Promise<Denial | undefined> {
    const denial = await this.loopback.objection(outgoing, false);
    if (!denial) await this.openLoopback(outgoing.request.url);
    return denial;
  }

  /** The origin may have been granted just now, and every request must be seen before it can be reached. */
  private async openLoopback(url: string): Promise<void> {
    if (!this.base.isLocalOnly(url)) return;
    await this.watch();
    this.loopback.open(url);
  }

  /** `isAsked`: we have sent the tab there. */
  private async admitCaller(
    outgoing: Outgoing,
    isAsked: boolean,
    unwanted: () => AbortSignal,
  ): Promise<Denial | boolean> {
    const { logins, browser } = this.parts;
    const { tabs } = browser;
    const { takeover } = this;
    const { type, request, frameId, page = '', redirectedFrom } = outgoing;
    const isVisit = type === 'visit';
    const inFront = tabs?.current && page === tabs.guarded.pageAt(tabs.current.main.id);
    const byPerson = takeover && (inFront || takeover.signIn.hasVisited(page));
    if (isVisit && byPerson && this.base.checkUrl(request.url).allowed)
      return this.admitPerson(takeover, outgoing, unwanted);
    const source = (isVisit && redirectedFrom) || page;
    if (!isAsked && !byPerson && this.isOutside(source)) {
      // Such a page knows nothing of what the caller has read since, so only the logins are kept from it.
      const isOwn = siteOf(source) === siteOf(request.url) || this.signInFrames.has(frameId);
      if (isOwn || !logins.areSentTo(request.url)) return true;
      const message = `A page of ${siteOf(source)} may not use the login of ${siteOf(request.url)}.`;
      return { error: 'host_not_allowed', message };
    }
    if (!isVisit) return this.admitResource(outgoing, unwanted);
    const { cause } = this.parts.supervisor;
    const isChosen = (isAsked || (inFront && cause?.acts)) && cause?.action !== 'download';
    if (isAsked && this.boundTo) this.parts.secrets.typed.noteAddress(request.url);
    return this.admitVisit(outgoing, isChosen === true && request.method === 'GET', unwanted);
  }

  checkArrival(url: string, from: string): Decision {
    const isFree = this.takeover !== undefined || this.isOutside(from);
    return (isFree ? this.base : this.policy).checkUrl(url);
  }

  /** A WebSocket or a preconnect is no request to judge, but its look-up would carry a name that the caller made up. */
  checkConnection(url: string): Decision | undefined {
    const decision = this.boundTo && this.parts.secrets.typed.nameHostOf(url) && this.checkBound(url);
    return decision && !decision.allowed ? decision : this.loopback.checkConnection(url);
  }

  /** Whether it is a page that the caller may no longer visit. */
  private isOutside(url: string): boolean {
    return url !== '' && !this.checkBound(url).allowed;
  }

  private async bind(site: string): Promise<void> {
    if (this.parts.settings.hasAllowlist) return;
    if (!this.boundTo) {
      this.binding.site = site;
      this.parts.onBound(site);
    }
    await this.watch();
  }

  /** Nobody knows beforehand where a sign-in leads. But another saved login is asked for, since a page may lead there. */
  private async admitPerson(
    takeover: Takeover,
    outgoing: Outgoing,
    unwanted: () => AbortSignal,
  ): Promise<Denial | boolean> {
    const { logins, supervisor } = this.parts;
    const { request, redirectedFrom, page = '' } = outgoing;
    if (logins.areWithheldFrom(request.url)) {
      const decision = this.checkBound(request.url, this.boundTo ?? takeover.signIn.site);
      const reason = 'A login is saved for that site, and the agent would get it.';
      const verdict =
        decision.allowed || (await supervisor.holdForHost(outgoing, denialOf(decision), unwanted, reason));
      if (verdict !== true) return verdict;
      await logins.give(siteOf(request.url) as string);
      takeover.count();
    }
    takeover.visit(request.url, redirectedFrom ?? page);
    return true;
  }

  /** `isChosen`: it is the caller's own visit, and not what a page or a download does. Only that binds. */
  private async admitVisit(
    outgoing: Outgoing,
    isChosen: boolean,
    unwanted: () => AbortSignal,
  ): Promise<Denial | boolean> {
    const { logins, supervisor, scripts, browser } = this.parts;
    const { tabs } = browser;
    const { request, redirectedFrom, frameId } = outgoing;
    const decision = this.policy.checkUrl(request.url);
    if (!decision.allowed) {
      const site = redirectedFrom && this.siteSigningInAt(redirectedFrom);
      const remembered = site
        ? ` ${site} redirects there, so a grant is remembered as a place where it signs in.`
        : '';
      const reason = this.whyAsked(request.url) + remembered;
      const verdict = await supervisor.holdForHost(outgoing, denialOf(decision), unwanted, reason);
      if (verdict !== true) return verdict;
      if (site) logins.rememberOrigin(site, new URL(decision.url).origin);
    }
    const site = siteOf(request.url) as string;
    if (isChosen && logins.isSignedIn(request.url)) await this.bind(site);
    if (!this.boundTo) {
      logins.tellIfWithheld(site);
      return true;
    }
    // Another tab may have bound the caller while this one waited.
    if (this.isOutside(request.url)) return denialOf(this.checkBound(request.url));
    if (tabs && scripts.ranAt(request.url)) await scripts.endOutside(tabs, frameId);
    logins.noteReached(site, this.boundTo);
    await Promise.all([logins.give(site), this.watch()]);
    return true;
  }

  /** The bound site, if this URL is its own or one of its sign-in origins. */
  private siteSigningInAt(url: string): string | undefined {
    const { site, signInOrigins: origins } = this.binding;
    return checkBinding(url, { site, origins }).allowed ? site : undefined;
  }

  private async admitResource(outgoing: Outgoing, unwanted: () => AbortSignal): Promise<Denial | boolean> {
    const { logins, secrets, supervisor } = this.parts;
    const { request, page = '', type } = outgoing;
    const site = siteOf(request.url);
    if (!this.boundTo || !site) return true;
    logins.noteReached(site, this.boundTo);
    const decision = this.checkBound(request.url);
    if (!decision.allowed) {
      const carries =
        this.base.checkUrl(request.url, 'resource').allowed && secrets.typed.leaveBy(request, page);
      if (!carries) {
        if (type === 'document' || type === 'data') logins.tellIfWithheld(site);
        return true;
      }
      const why = 'This request carries what the agent typed.';
      const denial: Denial = { error: 'host_not_allowed', message: `${why} ${decision.reason}` };
      const verdict = await supervisor.holdForHost(
        outgoing,
        denial,
        unwanted,
        `${why} ${this.whyAsked(request.url)}`,
      );
      if (verdict !== true) return verdict;
    }
    await logins.give(site);
    return true;
  }
}
