import type { Cookie } from 'playwright-core';
import type { Tabs } from '../browser/tabs.ts';
import { within } from '../browser/waiting.ts';
import type { Settings } from '../config/settings.ts';
import type { Fields } from '../result.ts';
import type { Entries } from './entries.ts';
import type { StoredOrigin } from './format.ts';
import type { Keeper } from './keeper.ts';
import { Mirror } from './mirror.ts';
import type { Profile } from './profile.ts';
import { readStorageState } from './storage-state.ts';

const BUSY_PAGE_MS = 250;

/** Where one session's contexts get their logins. With a keeper, they also go back to the profile. */
export class SessionLogins {
  private mirror: Mirror | undefined;
  /** What a crashed context held, for the one that replaces it. */
  private rescued: Entries | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly profile: Profile | undefined,
    private readonly keeper: Keeper | undefined,
  ) {}

  /** Read before a context is taken, so that a bad file starts no browser. */
  async read(): Promise<{ entries: Entries; databases: StoredOrigin[] }> {
    const { storageState } = this.settings;
    const saved = storageState
      ? await readStorageState(storageState)
      : { entries: this.profile?.current() ?? new Map(), databases: [] };
    return { ...saved, entries: this.rescued ?? saved.entries };
  }

  async fill(tabs: Tabs, entries: Entries): Promise<void> {
    const { keeper } = this;
    const mirror = new Mirror(tabs.guarded, keeper && ((key, entry) => keeper.profile.note(key, entry)));
    tabs.forEachTab(({ page, cdp }) => mirror.storage.watch(page, cdp));
    await (keeper ? keeper.start(mirror) : mirror.load(entries));
    this.mirror = mirror;
  }

  async catchUp(): Promise<void> {
    await this.keeper?.catchUp();
  }

  /** None if the browser is gone. */
  async cookies(): Promise<Cookie[]> {
    return (await this.mirror?.cookies.look().catch(() => undefined)) ?? [];
  }

  /** So that a crash right after a call does not take that call's login with it. */
  async afterCall(): Promise<void> {
    if (this.mirror) await within(this.mirror.storage.lookInTabs(), BUSY_PAGE_MS, null);
  }

  takeNotices(): Fields {
    return this.keeper?.takeNotices() ?? {};
  }

  async leave(crashed: boolean): Promise<void> {
    this.rescued = crashed ? this.mirror?.entries : undefined;
    this.mirror = undefined;
    await this.keeper?.stop();
  }

  /** Lets another process have the profile. */
  async end(): Promise<void> {
    await this.keeper?.profile.use.release();
  }
}
