import { hostMatcher, siteOf } from '@tabwarden/policy';
import type { Cookie } from 'playwright-core';
import type { StoredItem } from '../browser/cdp/page-storage.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import { cached } from '../shared/objects.ts';
import type { Fields } from '../shared/result.ts';
import { BUSY_PAGE_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import { type Changes, type Entries, type Entry, hostOf, isMark, keyOf, type Mark } from './entries.ts';
import type { Profile } from './profile.ts';
import type { ProfileSaver } from './profile-saver.ts';
import { mark, markAll, Sites, siteOfEntry, siteOfKey } from './sites.ts';
import { StorageCache } from './storage-cache.ts';
import { readStorageState } from './storage-state.ts';

/** What one context has of the logins. */
interface Held {
  cache: StorageCache;
  /** Saved data that the context has not been given. What it stores for those sites meanwhile is not saved. */
  withheld: Entries;
  /** The sites whose data it has been given, or is being given. */
  given: Map<string, Promise<void>>;
  inUse: Set<string>;
  /** The other sites that signed-in pages have sent requests to, each with the site of those pages. */
  reached: Map<string, string>;
  told: Set<string>;
}

/**
 * Where one session's contexts get their logins. With a saver, they also go back to the profile.
 * Without an allowlist, a context gets a signed-in site's data only through `give`.
 */
export class SessionLogins {
  /** Whether `httpAuth` has a password for this URL. */
  readonly hasPassword: (url: string) => boolean;
  private held: Held | undefined;
  /** What a crashed context held, for the one that replaces it. */
  private rescued: Entries | undefined;
  /** The marks that are in no profile. */
  private readonly own = new Map<string, Mark>();
  private known: { saved: Sites | undefined; all: Sites } | undefined;
  private untold: string[] = [];

  constructor(
    private readonly settings: Pick<Settings, 'storageState' | 'httpAuth' | 'hasAllowlist'>,
    private readonly profile: Profile | undefined,
    private readonly saver: ProfileSaver | undefined,
  ) {
    this.hasPassword = hostMatcher(settings.httpAuth.flatMap(({ hosts }) => hosts));
  }

  get sites(): Sites {
    const saved = this.profile?.sites;
    if (!this.known || this.known.saved !== saved)
      this.known = { saved, all: new Sites([...(saved?.marks ?? []), ...this.own.values()]) };
    return this.known.all;
  }

  /** The sites that `give` has been asked for, or at which someone has signed in. */
  get given(): string[] {
    return [...(this.held?.given.keys() ?? [])];
  }

  isSignedIn(url: string): boolean {
    return this.sites.has(siteOf(url) ?? '', 'signed_in') || this.hasPassword(url);
  }

  /** Whether a request to this URL may carry a login. */
  areSentTo(url: string): boolean {
    const site = siteOf(url) ?? '';
    return this.held?.given.has(site) === true && (this.sites.isGuarded(site) || this.hasPassword(url));
  }

  /** Whether something is saved for this URL's site that the context has not been given. */
  areWithheldFrom(url: string): boolean {
    const { held } = this;
    const site = siteOf(url) ?? '';
    return (
      held !== undefined && (this.withholds(held, site) || (this.hasPassword(url) && !held.given.has(site)))
    );
  }

  /** Read before a context is taken, so that a bad file starts no browser. */
  async read(): Promise<Entries> {
    const { storageState } = this.settings;
    const saved = await (storageState ? readStorageState(storageState) : this.profile?.open());
    if (storageState && saved) for (const made of markAll(saved.values(), 'signed_in')) this.keepOwn(made);
    return this.rescued ?? saved ?? new Map();
  }

  async fill(tabs: Tabs, entries: Entries): Promise<void> {
    const { saver, settings } = this;
    const cache = new StorageCache(
      tabs.guarded,
      saver && ((key, entry) => this.noteChange(held, key, entry)),
    );
    const held: Held = {
      ...{ cache, withheld: new Map(), given: new Map() },
      ...{ inUse: new Set(), reached: new Map(), told: new Set() },
    };
    const load = (changes: Changes, atOnce = false): Promise<void> =>
      cache.load(this.sift(held, changes), atOnce);
    tabs.guarded.limitHttpAuth(
      (origin) => this.hasPassword(origin) && (settings.hasAllowlist || held.given.has(siteOf(origin) ?? '')),
    );
    tabs.forEachTab(({ page, devtools }) => cache.watch(page, devtools.storage));
    await (saver ? saver.start(cache, load) : load(entries));
    this.held = held;
  }

  /** Gives the context what is saved of a site, and of those that its login needs. */
  async give(site: string): Promise<void> {
    const { held } = this;
    if (!held) return;
    const parts = this.sites.partsOf(site);
    await Promise.all(parts.map((part) => cached(held.given, part, () => this.release(held, part))));
  }

  /** Someone signs in at a site, or through another. The page goes on with what it has stored so far. */
  noteSignIn(made: Mark, byOperator = false): void {
    const { held, saver } = this;
    if (!saver) this.keepOwn(made);
    else if (byOperator) saver.profile.vouch(made);
    else saver.profile.note(keyOf(made), made);
    const site = made.name === 'signed_in' ? made.site : undefined;
    if (!held || !site || held.inUse.has(site)) return;
    held.inUse.add(site);
    if (!held.given.has(site)) held.given.set(site, Promise.resolve());
    for (const [key, entry] of entriesAt(held.cache.entries, site)) saver?.profile.note(key, entry);
  }

  /** An origin that the operator has granted is remembered, whether or not this session saves its own logins. */
  rememberOrigin(site: string, origin: string): void {
    const { profile } = this;
    const made = mark(site, 'sign_in_origin', origin);
    if (profile?.sites.has(site, 'signed_in')) {
      profile.vouch(made);
      // If this fails, the mark waits for the next save.
      if (!this.saver) profile.save().catch(() => {});
    } else this.keepOwn(made);
  }

  /** A page of the signed-in site `from` asks `site` for something. What that stores may be a part of the login. */
  noteReached(site: string, from: string): void {
    this.held?.reached.set(site, from);
  }

  /** Has the next result say so, once, if the context lacks this site's login. */
  tellIfWithheld(site: string): void {
    const { held, sites } = this;
    if (!held || held.told.has(site) || !this.withholds(held, site)) return;
    if (sites.has(site, 'unsorted')) {
      this.untold.push(
        `What an older version saved of ${site} was not used, since it may be a login. The operator can run: tabwarden logins keep ${site} (or forget).`,
      );
    } else if (sites.has(site, 'signed_in'))
      this.untold.push(`The login of ${site} was not sent. It is used only after a visit to that site.`);
    held.told.add(site);
  }

  /** The hosts for which the context holds a cookie or stored data, or may be given some. */
  hosts(): string[] {
    const { cache, withheld = new Map() } = this.held ?? {};
    return [...new Set([...(cache?.entries.values() ?? []), ...withheld.values()].map(hostOf))];
  }

  async catchUp(): Promise<void> {
    await this.saver?.catchUp();
  }

  /** None if the browser is gone. */
  async cookies(): Promise<Cookie[]> {
    return (await this.held?.cache.cookies.refresh().catch(() => undefined)) ?? [];
  }

  /** A copy of the cookies and the storage that the context holds now. */
  async stored(): Promise<Entries> {
    const { held } = this;
    if (held) await within(held.cache.flush(), BUSY_PAGE_MS, null);
    return new Map(held?.cache.entries);
  }

  /** The same with what it has yet to be given, for another session to start with. Nothing without a context. */
  async copy(): Promise<Entries | undefined> {
    await this.stored();
    return this.held && allOf(this.held);
  }

  /** The next context gets these in the place of the saved logins. */
  startWith(entries: Entries): void {
    this.rescued = entries;
  }

  /** The saved localStorage items that pages have been given since the last time. */
  takeRestored(): StoredItem[] {
    return (this.held?.cache.restored.splice(0) ?? []).map(([key, value]) => [key, value ?? '']);
  }

  /** So that a crash right after a call does not take that call's login with it. */
  async afterCall(): Promise<void> {
    if (this.held) await within(this.held.cache.storage.refreshOpenTabs(), BUSY_PAGE_MS, null);
  }

  takeNotices(): Fields {
    const withheld = this.untold.splice(0).join(' ');
    return { ...this.saver?.takeNotices(), ...(withheld && { logins_withheld: withheld }) };
  }

  async leave(crashed: boolean): Promise<void> {
    const { held } = this;
    this.rescued = crashed && held ? allOf(held) : undefined;
    this.held = undefined;
    if (!crashed) this.own.clear();
    this.known = undefined;
    await this.saver?.stop();
  }

  /** Lets another process have the profile. */
  async end(): Promise<void> {
    await this.saver?.profile.use.release();
  }

  private keepOwn(made: Mark): void {
    this.own.set(keyOf(made), made);
    this.known = undefined;
  }

  private withholds({ inUse }: Held, site: string): boolean {
    const { sites, settings } = this;
    return (
      !settings.hasAllowlist && !inUse.has(site) && (sites.isGuarded(site) || sites.has(site, 'unsorted'))
    );
  }

  /** The changes that the context gets now. The others wait in `withheld`. */
  private sift(held: Held, changes: Changes): Changes {
    const { withheld, cache, given } = held;
    const now: Changes = new Map();
    for (const [key, entry] of changes) {
      if (entry && isMark(entry)) continue;
      if (entry && this.withholds(held, siteOfEntry(entry))) withheld.set(key, entry);
      else if (entry || !withheld.delete(key)) now.set(key, entry);
    }
    // The operator has marked a site while the context runs, so it gives back what it has of that one.
    const marked = [...changes.values()].flatMap((entry) =>
      entry?.name === 'signed_in' && isMark(entry) ? entry.site : [],
    );
    for (const site of marked.filter((one) => this.withholds(held, one))) {
      given.delete(site);
      const isSaved = entriesAt(withheld, site).length > 0;
      for (const [key, entry] of entriesAt(cache.entries, site)) {
        if (!isSaved) withheld.set(key, entry);
        now.set(key, undefined);
      }
    }
    return now;
  }

  /** What the site has stored for a signed-out visitor makes way for the saved data. */
  private async release(held: Held, site: string): Promise<void> {
    const { cache, withheld, inUse } = held;
    if (inUse.has(site)) return;
    if (this.sites.has(site, 'unsorted')) return this.tellIfWithheld(site);
    const saved = entriesAt(withheld, site);
    if (saved.length > 0) {
      await cache.cookies.refresh();
      const signedOut = entriesAt(cache.entries, site).map(([key]) => [key, undefined] as const);
      await cache.load(new Map([...signedOut, ...saved]));
    }
    for (const [key] of saved) withheld.delete(key);
    inUse.add(site);
  }

  private noteChange(held: Held, key: string, entry: Entry | undefined): void {
    const { profile } = this.saver as ProfileSaver;
    const site = siteOfKey(key);
    if (this.withholds(held, site)) return;
    profile.note(key, entry);
    const from = held.reached.get(site);
    if (!entry || !from || this.sites.isGuarded(site)) return;
    held.inUse.add(site);
    this.noteSignIn(mark(from, 'companion', site));
  }
}

function allOf({ cache, withheld, inUse }: Held): Entries {
  const waiting = [...withheld].filter(([, entry]) => !inUse.has(siteOfEntry(entry)));
  return new Map([...cache.entries, ...waiting]);
}

const entriesAt = (entries: Entries, site: string): [string, Entry][] =>
  [...entries].filter(([, entry]) => siteOfEntry(entry) === site);
