/**
 * Opens the links that a goal chooses. A GET can act, so a link that the operator has not named in `follow` is opened
 * where there is no login to act with, and the guard keeps it out of the session that has one.
 */
import { siteOf, urlMatcher } from '@tabwarden/policy';
import type { Denial, Outgoing } from '../../browser/guard/screening.ts';
import type { SessionState } from '../../session/state.ts';
import { checkedVisit } from '../../session/visits.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { type Blocked, TabwardenError } from '../../shared/result.ts';
import type { GoalContext } from './context.ts';
import { openPage } from './pages.ts';

type Test = (outgoing: Outgoing) => boolean;

/** Two pages that redirect to each other may each belong in the other's session. */
export const MAX_CROSSINGS = 3;
const NOT_FOLLOWED: Denial = {
  error: 'not_followed',
  message: 'A goal opens a link with the logins only if --follow names it.',
};

/** A service worker makes a tab's visit itself, and passes on the header that only a navigation has. */
const isVisit = ({ type, request }: Outgoing): boolean =>
  type === 'visit' || (type !== 'document' && request.headers?.['Upgrade-Insecure-Requests'] !== undefined);

/** Many sites hide a page from strangers as if it were not there. */
export const isForStrangers = (status: unknown): boolean =>
  status === 401 || status === 403 || status === 404;

export class LinkOpener {
  /** What was not read for want of the logins. */
  private readonly leftOut = new Set<string>();
  /** The session that has the logins. */
  private readonly own: SessionState;
  private readonly isNamed: (url: string) => boolean;
  /** The caller's own choices, which may be opened again. */
  private readonly chosen = new Set<string>();
  /** `own` has been to a site with a login, and may have been signed in at any other from there. */
  private signedIn = false;
  private started = false;
  /** Whether a page of a site with a login was asked for without it. */
  private withheld = false;
  /** Requests other than visits that the page in `own` may not make. */
  private barred: Test | undefined;
  /** What the current session was last kept from. */
  private refused: Outgoing[] = [];

  /** `sites` may hold a login. */
  private constructor(
    private readonly context: GoalContext,
    private readonly sites: Set<string | undefined>,
  ) {
    this.own = context.session;
    const { follow, httpAuth } = this.own.settings;
    this.isNamed = urlMatcher(follow);
    if (sites.size + httpAuth.length > 0) this.own.supervisor.fence = (outgoing) => this.judge(outgoing);
  }

  static async of(context: GoalContext): Promise<LinkOpener> {
    const hosts = await context.loginHosts();
    return new LinkOpener(context, new Set(hosts.map((host) => siteOf(`https://${host}`))));
  }

  hasLogin(url: string): boolean {
    return this.own.logins.hasPassword(url) || this.sites.has(siteOf(url));
  }

  /** Whether it may be shown signed in, but not fetched so: dozens of guesses need the operator's own number. */
  isHeldBack(url: string): boolean {
    return this.own.settings.maxFetches === 'auto' && this.hasLogin(url) && this.staysOwn(url);
  }

  /** The session in which to ask for it. */
  async sessionFor(url: string): Promise<SessionState> {
    if (this.staysOwn(url)) return this.own;
    const session = await this.context.signedOut();
    session.supervisor.fence ??= (outgoing) =>
      isVisit(outgoing) && !this.isWrite(outgoing) && this.follows(outgoing.request.url)
        ? this.refuse(session, outgoing)
        : undefined;
    return session;
  }

  /** Opens the caller's URL, with the logins wherever it leads. `returns`: the goal may open it again. */
  async start(url: string, returns = false): Promise<PageContent> {
    const page = await openPage(this.context, url);
    this.started = true;
    const addresses = returns && this.signedIn ? [checkedVisit(this.own.policy, url), page.url] : [];
    // A request has no fragment.
    for (const one of addresses) this.chosen.add(one).add(one.replace(/#.*/s, ''));
    return page;
  }

  /** Opens a URL that the goal chose. `address` is where it has led so far. */
  async open(url: string, address = url, crossings = 0): Promise<PageContent> {
    await this.turnTo(address);
    try {
      return await openPage(this.context, url, address);
    } catch (error) {
      if (!(error instanceof TabwardenError)) throw error;
      const hop = this.detour();
      if (hop && crossings < MAX_CROSSINGS) return this.open(url, hop, crossings + 1);
      const isWall = error.code === 'login_required' || isForStrangers(error.fields.http_status);
      throw isWall && this.noteWall(address)
        ? new TabwardenError('not_followed', NOT_FOLLOWED.message)
        : error;
    }
  }

  /** Makes the session in which the URL belongs the goal's current one. */
  async turnTo(url: string): Promise<void> {
    this.context.session = await this.sessionFor(url);
    this.refused = [];
    this.leftOut.delete(url);
    this.noteAsked(url);
  }

  /**
   * Comes before input that the goal chooses. Until the next page, what passes `test` must be named in `follow`
   * as a visit must, since a script may fetch a link in the place of going there.
   */
  bar(test: (url: string) => boolean = () => true): void {
    this.refused = [];
    if (this.signedIn && this.context.session === this.own) this.barred = ({ request }) => test(request.url);
  }

  /** Where the last step led, if that belongs in the other session. `isLink` tells a page that a script fetched. */
  detour(isLink?: (url: string) => boolean): string | undefined {
    return this.refused.find((one) => isVisit(one) || isLink?.(one.request.url))?.request.url;
  }

  /** Hears that a page is asked for. */
  noteAsked(url: string): void {
    this.withheld ||= this.lacksLogin(url);
  }

  /** Hears that a link gave no page. True if that may be for want of a login that there is. */
  noteWall(url: string): boolean {
    if (this.lacksLogin(url)) this.leftOut.add(url);
    return this.lacksLogin(url);
  }

  /** What a result has to say of the logins. */
  report(found: boolean): { skipped: Blocked[]; note: string | false } {
    const skipped = [...this.leftOut].map((url): Blocked => ({ url, error: 'not_followed' }));
    const loss = skipped.length > 0 ? 'those marked not_followed were not read' : 'their pages may hold more';
    return {
      skipped,
      note:
        (skipped.length > 0 || (this.withheld && !found)) &&
        `Links are opened without the logins, so ${loss}. The operator's --follow <url pattern> would open them signed in.`,
    };
  }

  private follows(url: string): boolean {
    return this.isNamed(url) || this.chosen.has(url);
  }

  private staysOwn(url: string): boolean {
    return this.follows(url) || !(this.signedIn || this.hasLogin(url));
  }

  private lacksLogin(url: string): boolean {
    return this.hasLogin(url) && !this.staysOwn(url);
  }

  /** The session is read-only, and refuses this with the better reason. */
  private isWrite({ request }: Outgoing): boolean {
    return request.method === 'POST' && this.own.settings.allowPost.length === 0;
  }

  /** For the requests of `own`. */
  private judge(outgoing: Outgoing): Denial | undefined {
    const { url } = outgoing.request;
    if (this.isWrite(outgoing)) return undefined;
    if (!isVisit(outgoing))
      return this.barred?.(outgoing) && !this.follows(url) ? this.refuse(this.own, outgoing) : undefined;
    if (this.started && !this.staysOwn(url)) return this.refuse(this.own, outgoing);
    this.signedIn ||= this.hasLogin(url);
    if (this.signedIn) this.sites.add(siteOf(url));
    // A page that nobody has vouched for must not reach a login through a frame or a script.
    const isVouchedFor = !this.started || this.follows(url);
    this.barred = isVouchedFor ? undefined : (one) => one.type !== 'other' && this.hasLogin(one.request.url);
    return undefined;
  }

  private refuse(session: SessionState, outgoing: Outgoing): Denial {
    const { method, url } = outgoing.request;
    if (session === this.context.session && method === 'GET') this.refused.push(outgoing);
    if (session === this.own && (isVisit(outgoing) || outgoing.type !== 'other')) this.noteWall(url);
    return NOT_FOLLOWED;
  }
}
