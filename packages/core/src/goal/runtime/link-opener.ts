/**
 * Opens the links that a goal chooses. A GET can act, so a link that the operator has not named in `follow` is opened
 * where there is no login to act with, and the guard keeps it out of the session that has one.
 */
import { hostMatcher, siteOf, urlMatcher } from '@tabwarden/policy';
import type { Fence, FencedRequest, Session } from '../../engine/session.ts';
import { checkedVisit } from '../../engine/toolkit.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { type Blocked, TabwardenError } from '../../shared/result.ts';
import type { GoalContext } from './context.ts';
import { openPage } from './pages.ts';

/** Two pages that redirect to each other may each belong in the other's session. */
export const MAX_CROSSINGS = 3;
const NOT_FOLLOWED = {
  error: 'not_followed',
  message: 'A goal opens a link with the logins only if --follow names it.',
} as const;

/** Many sites hide a page from strangers as if it were not there. */
export const isForStrangers = (status: unknown): boolean =>
  status === 401 || status === 403 || status === 404;

export class LinkOpener {
  /** What was not read for want of the logins. */
  private readonly leftOut = new Set<string>();
  private readonly own: Session;
  private readonly hasPassword: (url: string) => boolean;
  private readonly isNamed: (url: string) => boolean;
  /** The caller's own choices, which may be opened again. */
  private readonly chosen = new Set<string>();
  /** `own` has been to a site with a login, and may have been signed in at any other from there. */
  private signedIn = false;
  private started = false;
  /** Whether a page of a site with a login was asked for without it. */
  private withheld = false;
  /** Requests other than visits that the page in `own` may not make. */
  private barred: ((request: FencedRequest) => boolean) | undefined;
  /** What the current session was last kept from. */
  private refused: FencedRequest[] = [];

  /** `sites` may hold a login. */
  private constructor(
    private readonly context: GoalContext,
    private readonly sites: Set<string | undefined>,
  ) {
    this.own = context.own;
    const { follow, httpAuth } = this.context.settings;
    this.isNamed = urlMatcher(follow);
    this.hasPassword = hostMatcher(httpAuth.flatMap(({ hosts }) => hosts));
    if (sites.size + httpAuth.length > 0) this.own.setFence((request) => this.judge(request));
  }

  static async of(context: GoalContext): Promise<LinkOpener> {
    const { profile, storageState, reuseContext } = context.settings;
    const { hosts } =
      profile || storageState || reuseContext ? await context.perform('loginHosts', {}) : { hosts: [] };
    return new LinkOpener(context, new Set(hosts.map((host) => siteOf(`https://${host}`))));
  }

  hasLogin(url: string): boolean {
    return this.hasPassword(url) || this.sites.has(siteOf(url));
  }

  /** Whether it may be shown signed in, but not fetched so: dozens of guesses need the operator's own number. */
  isHeldBack(url: string): boolean {
    return this.context.settings.maxFetches === 'auto' && this.hasLogin(url) && this.staysOwn(url);
  }

  /** The session in which to ask for it. */
  sessionFor(url: string): Session {
    if (this.staysOwn(url)) return this.own;
    const session = this.context.signedOut();
    session.setFence((request) =>
      request.type === 'visit' && !this.isWrite(request) && this.follows(request.url)
        ? this.refuse(session, request)
        : undefined,
    );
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
    this.turnTo(address);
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
  turnTo(url: string): void {
    this.context.session = this.sessionFor(url);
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
    if (this.signedIn && this.context.session === this.own) this.barred = ({ url }) => test(url);
  }

  /** Where the last step led, if that belongs in the other session. `isLink` tells a page that a script fetched. */
  detour(isLink?: (url: string) => boolean): string | undefined {
    return this.refused.find(({ type, url }) => type === 'visit' || isLink?.(url))?.url;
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
  private isWrite(request: FencedRequest): boolean {
    return request.method === 'POST' && this.context.settings.allowPost.length === 0;
  }

  /** For the requests of `own`. */
  private judge(request: FencedRequest): ReturnType<Fence> {
    const { url, type } = request;
    if (this.isWrite(request)) return undefined;
    if (type !== 'visit')
      return this.barred?.(request) && !this.follows(url) ? this.refuse(this.own, request) : undefined;
    if (this.started && !this.staysOwn(url)) return this.refuse(this.own, request);
    this.signedIn ||= this.hasLogin(url);
    if (this.signedIn) this.sites.add(siteOf(url));
    // A page that nobody has vouched for must not reach a login through a frame or a script.
    const isVouchedFor = !this.started || this.follows(url);
    this.barred = isVouchedFor ? undefined : (one) => one.type !== 'other' && this.hasLogin(one.url);
    return undefined;
  }

  private refuse(session: Session, request: FencedRequest): ReturnType<Fence> {
    const { method, url, type } = request;
    if (session === this.context.session && method === 'GET') this.refused.push(request);
    if (session === this.own && type !== 'other') this.noteWall(url);
    return NOT_FOLLOWED;
  }
}
