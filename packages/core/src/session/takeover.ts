import { focusedFrame } from '../browser/tab/keys.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { changesBetween, type Entries, type Mark } from '../logins/entries.ts';
import type { SessionLogins } from '../logins/session-logins.ts';
import { SignIn } from '../logins/sign-in.ts';
import { siteOfKey } from '../logins/sites.ts';
import { COOKIE_POLL_MS, FOCUS_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';

/**
 * A person's turn in a session. It counts as a sign-in once they have typed a password, have come back from another
 * site, or one of its sites has stored something.
 */
export class Takeover {
  readonly signIn: SignIn;
  /** They wait here until it counts. */
  private marks: Mark[] | undefined = [];
  private readonly before: Promise<Entries>;
  private readonly timer: NodeJS.Timeout;

  constructor(
    url: string,
    private readonly logins: SessionLogins,
  ) {
    this.signIn = new SignIn(url, (made) =>
      this.marks ? this.marks.push(made) : logins.noteSignIn(made, true),
    );
    this.before = logins.stored();
    this.timer = setInterval(() => void this.look(), COOKIE_POLL_MS).unref();
  }

  visit(url: string, from: string): void {
    this.signIn.visit(url, from);
    if (this.marks?.some(({ name }) => name === 'sign_in_origin')) this.count();
  }

  /** The person is about to type into the tab. */
  async noteTyping(tab: Tab): Promise<void> {
    await this.signIn.noteFocus(tab.page);
    if (!this.marks) return;
    const field = focusedFrame(tab).then((frame) => frame.call('focusedField', false));
    if ((await within(field, FOCUS_MS, undefined).catch(() => undefined))?.password) this.count();
  }

  count(): void {
    const { marks = [] } = this;
    this.marks = undefined;
    clearInterval(this.timer);
    for (const made of marks) this.logins.noteSignIn(made, true);
  }

  /** The site at which the person has signed in, if they have. It is where they ended, since any page may have led there. */
  async end(): Promise<string | undefined> {
    clearInterval(this.timer);
    await this.look();
    return this.marks ? undefined : this.signIn.at;
  }

  private async look(): Promise<void> {
    const changes = changesBetween(await this.before, await this.logins.stored());
    const sites = [...changes].flatMap(([key, entry]) => (entry ? siteOfKey(key) : []));
    if (this.marks?.some(({ site }) => sites.includes(site))) this.count();
  }
}
