import { isLoopback, siteOf } from '@tabwarden/policy';
import type { Frame } from '../browser/cdp/frame.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import type { Point } from '../injected/input/pointer.ts';
import type { SessionLogins } from '../logins/session-logins.ts';
import { TabwardenError } from '../shared/result.ts';
import { pointedAt } from '../snapshot/pictures.ts';
import type { SessionHosts } from './hosts.ts';
import type { Scripts } from './scripts.ts';
import type { Secrets } from './secrets.ts';
import { VisitRefused } from './visits.ts';

interface Parts {
  settings: Settings;
  hosts: SessionHosts;
  logins: SessionLogins;
  scripts: Scripts;
  secrets: Secrets;
}

/** A document with no origin of its own belongs to the one around it, or to the page that opened its tab. */
async function addressOf(tabs: Tabs, frame: Frame): Promise<string> {
  for (let at = frame; ; at = at.parent.frame) {
    const own = await at.call('ownAddress');
    if (own || !at.parent) return own || tabs.guarded.pageAt(at.id);
  }
}

/** Who gets an action's input. A bound caller gives it only to frames of the hosts that it may visit. */
export class Receivers {
  constructor(private readonly parts: Parts) {}

  /** Throws unless this frame may get input. */
  async check(tabs: Tabs, frame: Frame): Promise<void> {
    const { hosts } = this.parts;
    const url = hosts.boundTo && (await addressOf(tabs, frame));
    if (!url) return;
    const decision = hosts.checkBound(url);
    if (!decision.allowed)
      throw new VisitRefused(url, decision.code, `No input was sent. ${decision.reason}`);
    await this.endScriptsAt(tabs, url);
  }

  /** The same for whichever frame lies at a point of the window. */
  async checkPoint(tabs: Tabs, tab: Tab, point: Point): Promise<void> {
    if (this.parts.hosts.boundTo && tab.page.frames().length > 1)
      await this.check(tabs, (await pointedAt(tab, point, false)).element.frame);
  }

  /** Call it before a password or a secret is typed into the frame. Its site is signed in from then on. */
  async beforePassword(tabs: Tabs, frame: Frame): Promise<void> {
    const url = await addressOf(tabs, frame);
    await this.endScriptsAt(tabs, url);
    await this.parts.hosts.notePassword(url, frame.id);
  }

  /** The origin to which the caller's script is held, if any. It throws where a script could read a login, or send what that showed. */
  async beforeScript(tabs: Tabs, frame: Frame, script: string): Promise<string | undefined> {
    const { settings, hosts, scripts, secrets } = this.parts;
    if (settings.allowEvaluate) {
      if (hosts.boundTo) secrets.typed.note(script);
      return undefined;
    }
    const url = await addressOf(tabs, frame);
    const site = this.loginAt(url);
    if (!site) {
      if (hosts.boundTo) secrets.typed.note(script);
      // With an allowlist, a script that outlasts a sign-in reaches only the operator's own choice of hosts.
      if (!settings.hasAllowlist && !this.isDeveloped(url)) scripts.note(url);
      return URL.parse(url)?.origin ?? 'null';
    }
    throw new TabwardenError(
      'action_not_allowed',
      `evaluate is not run, since the browser is signed in at ${site} and a script could send that login, or what it shows, anywhere. Use snapshot, read, find or extract. The operator can allow it with --allow-evaluate (allowEvaluate).`,
    );
  }

  /** The signed-in site that this URL belongs to, unless the settings let the caller see its login. */
  loginOf(url: string): string | undefined {
    const { settings, logins } = this.parts;
    return settings.allowEvaluate || this.isDeveloped(url) || !logins.isSignedIn(url)
      ? undefined
      : siteOf(url);
  }

  /** The signed-in site for whose sake the caller may run no script in this page, and read none of its traffic. */
  loginAt(url: string): string | undefined {
    const { settings, hosts } = this.parts;
    const { boundTo = 'localhost' } = hosts;
    const isBoundHere = isLoopback(`http://${boundTo.includes(':') ? `[${boundTo}]` : boundTo}`);
    const isFree = settings.allowEvaluate || (this.isDeveloped(url) && isBoundHere);
    return isFree ? undefined : (this.loginOf(url) ?? hosts.boundTo);
  }

  /** Whether a script of the caller's may run at this URL, and go on running through a sign-in. */
  mayRunAt(url: string): boolean {
    const { readOnly, denyActions, allowEvaluate } = this.parts.settings;
    return !readOnly && !denyActions.includes('evaluate') && (allowEvaluate || this.isDeveloped(url));
  }

  private isDeveloped(url: string): boolean {
    return this.parts.settings.dev && isLoopback(url);
  }

  private async endScriptsAt(tabs: Tabs, url: string): Promise<void> {
    const { scripts } = this.parts;
    if (!scripts.ranAt(url)) return;
    await scripts.end(tabs);
    throw new TabwardenError(
      'action_not_allowed',
      `A script from evaluate has run at ${siteOf(url)}, and could read a login. To end it, the tabs were closed and this page was opened again. No input was sent. Take a snapshot, and go on.`,
    );
  }
}
