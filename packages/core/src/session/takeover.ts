import { focusedFrame } from '../browser/tab/keys.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { changesBetween, type Entries, type Mark } from '../logins/entries.ts';
import { POLL_MS } from '../logins/profile-saver.ts';
import type { SessionLogins } from '../logins/session-logins.ts';
import { SignIn } from '../logins/sign-in.ts';
import { siteOfKey } from '../logins/sites.ts';
import { within } from '../shared/waiting.ts';

const FOCUS_MS = 250;

/**
 * A person's turn in a session. It counts as a sign-in once they have typed a password, have come back from another
 * site, or one of its sites has stored something.
 */
export class Takeover {
  private readonly signIn: SignIn;
  /** They wait here until it counts. */
  private marks: Mark[] | undefined = [];
  private readonly before: Promise<Entries>;
  private readonly timer: NodeJS.Timeout;

  constructor(
    url: string,
    private readonly logins: SessionLogins,
    private readonly onSignIn: (site: string) => Promise<void>,
  ) {
    this.signIn = new SignIn(url, (made) =>
      this.marks ? this.marks.push(made) : logins.noteSignIn(made, true),
    );
    this.before = logins.stored();
    this.timer = setInterval(() => void this.look(), POLL_MS).unref();
  }

  hasVisited(url: string): boolean {
    return this.signIn.hasVisited(url);
  }

  async visit(url: string, redirectedFrom: string | undefined): Promise<void> {
    this.signIn.visit(url, redirectedFrom);
    if (this.marks?.some(({ name }) => name === 'sign_in_origin')) await this.count();
  }

  /** The person is about to type into the tab. */
  async noteTyping(tab: Tab): Promise<void> {
    await this.signIn.noteFocus(tab.page);
    if (!this.marks) return;
    const field = focusedFrame(tab).then((frame) => frame.call('focusedField', false));
    if ((await within(field, FOCUS_MS, undefined).catch(() => undefined))?.password) await this.count();
  }

  async count(): Promise<void> {
    const { marks = [] } = this;
    this.marks = undefined;
    clearInterval(this.timer);
    for (const made of marks) this.logins.noteSignIn(made, true);
    await this.onSignIn(this.signIn.site);
  }

  end(): Promise<void> {
    clearInterval(this.timer);
    return this.look();
  }

  private async look(): Promise<void> {
    const changes = changesBetween(await this.before, await this.logins.stored());
    const sites = [...changes].flatMap(([key, entry]) => (entry ? siteOfKey(key) : []));
    if (this.marks?.some(({ site }) => sites.includes(site))) await this.count().catch(() => {});
  }
}
