import type { BrowserContext, Cookie } from 'playwright-core';
import { ASK_AGAIN_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import { apply, type Changes, changesBetween, type Entries, entriesOf, isCookie } from './entries.ts';

/** No page can reach this host, so the cookie goes only when the browser loses them all. */
const CANARY = { name: 'tabwarden', value: '1', domain: 'tabwarden.invalid', path: '/' };

/** A context's cookies: puts saved ones in, and tells what pages have changed since. */
export class CookieJar {
  private seen: Entries = new Map();
  private queue: Promise<unknown> = Promise.resolve();
  private next: Promise<Cookie[]> | undefined;

  constructor(
    private readonly context: BrowserContext,
    private readonly onChanges: (changes: Changes) => void,
  ) {}

  /** Sets and removes cookies. That is not reported as a change, even if the browser refuses one. */
  put(changes: Changes): Promise<void> {
    return this.enqueue(async () => {
      const cookies = [...changes].flatMap(([key, entry]) => {
        const old = this.seen.get(key);
        const cookie = entry ?? (old && { ...old, expires: 1 });
        return cookie && isCookie(cookie) ? [cookie] : [];
      });
      await this.add(cookies);
      if (cookies.length === 0) return;
      const now = entriesOf(await this.read());
      for (const key of changes.keys()) apply(this.seen, key, now.get(key));
    });
  }

  /** The cookies as they are from now on. Callers that wait at the same time share one read. */
  refresh(): Promise<Cookie[]> {
    this.next ??= this.enqueue(async () => {
      this.next = undefined;
      const all = await this.read();
      const cookies = all.filter(({ domain }) => domain !== CANARY.domain);
      if (cookies.length === all.length) {
        // The browser's network process has restarted, and has forgotten the context's proxy too.
        // That is no logout but a crash, after which a new context gets the logins.
        await this.context.close();
        return cookies;
      }
      const now = entriesOf(cookies);
      this.onChanges(changesBetween(this.seen, now));
      this.seen = now;
      return cookies;
    });
    return this.next;
  }

  /** The browser never answers a question that reached its network process as that died. */
  private async read(ms = ASK_AGAIN_MS): Promise<Cookie[]> {
    return (await within(this.context.cookies(), ms, undefined)) ?? this.read(ms * 2);
  }

  private async add(cookies: Cookie[]): Promise<void> {
    const { context } = this;
    // One cookie that the browser refuses would take the others with it.
    await context.addCookies([...cookies, CANARY]).catch(async () => {
      await Promise.allSettled(cookies.map((cookie) => context.addCookies([cookie])));
      await context.addCookies([CANARY]);
    });
  }

  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }
}
