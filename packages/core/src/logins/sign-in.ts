import { siteOf } from '@tabwarden/policy';
import type { Page } from 'playwright-core';
import { FOCUS_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import type { Mark } from './entries.ts';
import { mark } from './sites.ts';

/** Follows a person who signs in, in a window of `tabwarden login` or during a take-over. */
export class SignIn {
  /** Where it began. */
  readonly site: string;
  /** The site that the person has last moved to. */
  at: string;
  private readonly sites = new Set<string | undefined>();
  private readonly passed = new Set<string>();
  /** The origins elsewhere since the last page of the site. Unless the person comes back, they have only moved on. */
  private away: string[] = [];

  constructor(
    url: string,
    private readonly note: (made: Mark) => void,
  ) {
    this.site = siteOf(url) as string;
    this.at = this.site;
    note(mark(this.site, 'signed_in'));
  }

  hasVisited(url: string): boolean {
    return this.sites.has(siteOf(url));
  }

  /** A tab asks for `url`. `from` is the URL that redirects to it, or else the tab's page. */
  visit(url: string, from: string): void {
    const site = siteOf(url);
    if (!site) return;
    this.sites.add(site);
    this.note(mark(site, 'signed_in'));
    if (site !== this.site) this.away.push(new URL(url).origin);
    if (site === siteOf(from)) return;
    this.at = site;
    if (site === this.site) this.vouchForWay();
  }

  /** The origins so far are a part of the sign-in, whether or not it comes back. */
  vouchForWay(): void {
    for (const origin of this.away.splice(0)) this.pass(origin);
  }

  /** Whether the sign-in began at this URL's site, or is known to pass through its origin. */
  includes(url: string): boolean {
    return siteOf(url) === this.site || this.passed.has(new URL(url).origin);
  }

  /** The form may be in a frame of another site, which no visit shows. The person has then put the focus there. */
  async noteFocus(page: Page): Promise<void> {
    const foreign = page.frames().filter((frame) => {
      const site = siteOf(frame.url());
      return site && site !== this.site && site !== siteOf(page.url());
    });
    await Promise.all(
      foreign.map(async (frame) => {
        const focused = await within(frame.locator('input:focus').count(), FOCUS_MS, 0).catch(() => 0);
        if (focused > 0) this.pass(new URL(frame.url()).origin);
      }),
    );
  }

  private pass(origin: string): void {
    this.passed.add(origin);
    this.note(mark(this.site, 'sign_in_origin', origin));
  }
}
