import type { Fields } from '../shared/result.ts';
import { COOKIE_POLL_MS, DATABASES_MS, FLUSH_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import type { Changes } from './entries.ts';
import type { Profile } from './profile.ts';
import type { StorageCache } from './storage-cache.ts';

/** Puts saved logins into the context. `atOnce`: their pages may be open already. */
type Load = (changes: Changes, atOnce: boolean) => Promise<void>;

type Saving = 'save' | 'saveIfDue';

/** Saves one session's logins to the profile, beside its calls and between them. */
export class ProfileSaver {
  private cache: StorageCache | undefined;
  private load: Load | undefined;
  private timer: NodeJS.Timeout | undefined;
  private saving: Promise<void> | undefined;
  private notices: Fields = {};
  private trouble: string | undefined;

  constructor(
    readonly profile: Profile,
    private readonly log: (event: string, fields: Record<string, string>) => void,
  ) {}

  async start(cache: StorageCache, load: Load): Promise<void> {
    this.cache = cache;
    this.load = load;
    await this.save();
    // The new context starts from all of it anyway.
    this.profile.takeArrived();
    await load(this.profile.current(), false);
    clearInterval(this.timer);
    this.timer = setInterval(() => void this.poll(cache), COOKIE_POLL_MS).unref();
  }

  /** Brings in what `tabwarden login` has saved meanwhile. */
  async catchUp(): Promise<void> {
    try {
      await this.profile.unlock();
      const arrived = this.profile.takeArrived();
      if (arrived.size > 0 && this.cache) await this.load?.(arrived, true);
    } catch {
      // A damaged file is reported by the next save, and a dead browser by the call.
    }
  }

  takeNotices(): Fields {
    this.tellLosses(this.cache);
    const { notices } = this;
    this.notices = {};
    return notices;
  }

  /** Reads for the last time a context that is about to go. */
  async stop(): Promise<void> {
    const { cache } = this;
    this.cache = undefined;
    clearInterval(this.timer);
    if (!cache) return;
    const [rest, databases] = [cache.flush(), cache.databases.flush(DATABASES_MS)];
    // The cookies do not wait for a slow database, since the process may be ended meanwhile.
    for (const reading of [within(Promise.all([rest, databases]), FLUSH_MS, null), databases]) {
      await reading;
      await this.saving;
      await this.save();
    }
    this.tellLosses(cache);
  }

  private async poll(cache: StorageCache): Promise<void> {
    const cookies = cache.cookies.refresh().catch(() => {});
    // Storage without its cookies would be half a login, so every save waits for them.
    const saveAfter = async (reading?: Promise<void>): Promise<void> => {
      await Promise.all([cookies, reading]);
      // A save that is under way may have begun without what has just been read.
      await this.saving;
      if (cache === this.cache) await this.save('saveIfDue');
    };
    // A busy page must not hold the cookies up, so what it tells later is saved apart.
    for (const reading of [cache.storage.refreshAll(), cache.databases.refresh()]) void saveAfter(reading);
    await saveAfter();
    if (cache !== this.cache) return;
    // Nothing arrives for a process that only started from the profile.
    if (this.profile.use.held) await this.catchUp();
  }

  private save(how: Saving = 'save'): Promise<void> {
    this.saving ??= this.trySaving(how).finally(() => (this.saving = undefined));
    return this.saving;
  }

  private async trySaving(how: Saving): Promise<void> {
    const { profile } = this;
    try {
      const holder = await profile.use.take();
      if (holder === undefined) {
        await profile[how]();
        this.trouble = undefined;
        return;
      }
      profile.tidy();
      this.tell(
        'profile_in_use',
        `Process ${holder} is using the profile ${profile.folder}. This session started from its saved logins; new ones are saved only if that process ends first.`,
      );
    } catch (error) {
      this.tell('logins_not_saved', profile.notSaved(error).message);
    }
  }

  private tellLosses(cache: StorageCache | undefined): void {
    for (const message of [cache?.losses.take(), this.profile.losses.take()]) {
      if (!message) continue;
      this.notices.logins_not_saved = [this.notices.logins_not_saved ?? [], message].flat().join(' ');
      this.log('logins_not_saved', { message });
    }
  }

  /** Once for as long as the same trouble lasts. */
  private tell(trouble: string, message: string): void {
    if (this.trouble === trouble) return;
    this.trouble = trouble;
    this.notices[trouble] = message;
    this.log(trouble, { message });
  }
}
