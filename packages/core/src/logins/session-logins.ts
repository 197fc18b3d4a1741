import type { Cookie } from 'playwright-core';
import type { StoredItem } from '../browser/cdp/page-storage.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import type { Fields } from '../shared/result.ts';
import { within } from '../shared/waiting.ts';
import { type Entries, hostOf } from './entries.ts';
import type { Profile } from './profile.ts';
import type { ProfileSaver } from './profile-saver.ts';
import { StorageCache } from './storage-cache.ts';
import { readStorageState } from './storage-state.ts';

const BUSY_PAGE_MS = 250;

/** Where one session's contexts get their logins. With a saver, they also go back to the profile. */
export class SessionLogins {
  private cache: StorageCache | undefined;
  /** What a crashed context held, for the one that replaces it. */
  private rescued: Entries | undefined;

  constructor(
    private readonly settings: Pick<Settings, 'storageState'>,
    private readonly profile: Profile | undefined,
    private readonly saver: ProfileSaver | undefined,
  ) {}

  /** Read before a context is taken, so that a bad file starts no browser. */
  async read(): Promise<Entries> {
    const { storageState } = this.settings;
    const saved = await (storageState ? readStorageState(storageState) : this.profile?.open());
    return this.rescued ?? saved ?? new Map();
  }

  async fill(tabs: Tabs, entries: Entries): Promise<void> {
    const { saver } = this;
    const cache = new StorageCache(tabs.guarded, saver && ((key, entry) => saver.profile.note(key, entry)));
    tabs.forEachTab(({ page, session }) => cache.watch(page, session.storage));
    await (saver ? saver.start(cache) : cache.load(entries));
    this.cache = cache;
  }

  /** The hosts for which the context holds a cookie or stored data. */
  hosts(): string[] {
    return [...new Set([...(this.cache?.entries.values() ?? [])].map(hostOf))];
  }

  async catchUp(): Promise<void> {
    await this.saver?.catchUp();
  }

  /** None if the browser is gone. */
  async cookies(): Promise<Cookie[]> {
    return (await this.cache?.cookies.refresh().catch(() => undefined)) ?? [];
  }

  /** The saved localStorage items that pages have been given since the last time. */
  takeRestored(): StoredItem[] {
    return (this.cache?.restored.splice(0) ?? []).map(([key, value]) => [key, value ?? '']);
  }

  /** So that a crash right after a call does not take that call's login with it. */
  async afterCall(): Promise<void> {
    if (this.cache) await within(this.cache.storage.refreshOpenTabs(), BUSY_PAGE_MS, null);
  }

  takeNotices(): Fields {
    return this.saver?.takeNotices() ?? {};
  }

  async leave(crashed: boolean): Promise<void> {
    this.rescued = crashed ? this.cache?.entries : undefined;
    this.cache = undefined;
    await this.saver?.stop();
  }

  /** Lets another process have the profile. */
  async end(): Promise<void> {
    await this.saver?.profile.use.release();
  }
}
