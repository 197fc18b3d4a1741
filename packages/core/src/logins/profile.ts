import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { RESTLESS_ENTRY_MS } from '../shared/time-limits.ts';
import { ProfileCipher } from './cipher.ts';
import {
  type Changes,
  changesBetween,
  type Entries,
  type Entry,
  hasExpired,
  isMark,
  keyOf,
  type Mark,
  sizeOf,
  withChanges,
} from './entries.ts';
import { Lock } from './lock.ts';
import { Losses, trim } from './losses.ts';
import { ProfileFile, profileFolder } from './profile-file.ts';
import { mark, Sites } from './sites.ts';

/** The characters a millisecond that saving may write over time: for news, and for what keeps changing. */
const RATE = 20_000;
const RESTLESS_RATE = 1000;

/**
 * A profile as one process sees it: its file, and the changes that are not in it yet.
 * Only changes are ever written, so no process can erase a login that it never saw.
 */
export class Profile {
  readonly folder: string;
  /** Held by the one process whose agent's logins are saved. `tabwarden login` saves without it. */
  readonly use: Lock;
  readonly losses: Losses = new Losses();
  private readonly writing: Lock;
  private readonly file: ProfileFile;
  private readonly unsaved: Changes = new Map();
  private arrived: Changes = new Map();
  private known: { of: Entries; sites: Sites } | undefined;
  private readonly queue = new PQueue({ concurrency: 1 });
  private readonly savedLately = new LRUCache<string, true>({ max: 10_000, ttl: RESTLESS_ENTRY_MS });
  private lastSave = { at: 0, size: 0 };

  constructor(nameOrFolder: string, { encryptProfile = false } = {}) {
    this.folder = profileFolder(nameOrFolder);
    const variable = process.env.TABWARDEN_PROFILE_KEY?.trim();
    this.file = new ProfileFile(this.folder, new ProfileCipher({ variable, keychain: encryptProfile }));
    this.use = new Lock(this.folder, 'use');
    this.writing = new Lock(this.folder, 'write');
  }

  /** The logins. Given a key, a profile that is plain or new is encrypted first, so that a key's fault shows at once. */
  async open(): Promise<Entries> {
    await this.unlock();
    this.reload();
    if (this.file.awaitsEncryption) await this.save();
    return this.current();
  }

  /** Gets the key of a file that another process has encrypted. */
  unlock(): Promise<void> {
    return this.file.unlock();
  }

  current(): Entries {
    this.reload();
    return withChanges(this.file.entries, this.unsaved);
  }

  /** As of the last look at the file. */
  get sites(): Sites {
    const { entries } = this.file;
    if (this.known?.of !== entries)
      this.known = { of: entries, sites: new Sites(withChanges(entries, this.unsaved).values()) };
    return this.known.sites;
  }

  note(key: string, entry: Entry | undefined): void {
    const either = entry ?? this.unsaved.get(key) ?? this.file.entries.get(key);
    if (either && isMark(either)) this.known = undefined;
    this.unsaved.set(key, entry);
  }

  /** Notes a mark that comes from the operator, who thereby also keeps what an older version saved of that site. */
  vouch(made: Mark): void {
    this.note(keyOf(made), made);
    if (made.name === 'signed_in') this.note(keyOf(mark(made.site, 'unsorted')), undefined);
  }

  /** What `tabwarden login` has saved since this was last asked, if this process has the use of the profile. */
  takeArrived(): Changes {
    this.reload();
    const { arrived } = this;
    this.arrived = new Map();
    return arrived;
  }

  /** For a process that may not save yet: keeps its changes from growing without end. */
  tidy(): void {
    for (const [key, entry] of this.unsaved)
      if (!entry && !this.file.entries.has(key)) this.unsaved.delete(key);
    this.trim(this.unsaved);
  }

  /** If it fails, the file is as it was and the changes wait for the next try. */
  async save(): Promise<void> {
    try {
      await this.queue.add(async () => {
        if (this.unsaved.size > 0 || this.file.awaitsEncryption)
          await this.writing.during(() => this.merge());
      });
    } catch (error) {
      this.tidy();
      throw this.notSaved(error);
    }
  }

  /**
   * As `save`, for whoever asks several times a second. Each save writes the whole file, so a large one lets some of
   * those pass. A heartbeat or a draft must not keep the disk busy, and a new token must not wait for that.
   */
  async saveIfDue(): Promise<void> {
    await this.queue.onIdle();
    const isRestless = [...this.unsaved.keys()].every((key) => this.savedLately.has(key));
    const { at, size } = this.lastSave;
    if (Date.now() - at >= size / (isRestless ? RESTLESS_RATE : RATE)) await this.save();
  }

  /** So that nobody signs in for nothing. */
  async checkWritable(): Promise<void> {
    await this.writing.take().catch((error) => Promise.reject(this.notSaved(error)));
    await this.writing.release();
  }

  notSaved(error: unknown): TabwardenError {
    if (error instanceof TabwardenError) return error;
    return new TabwardenError(
      'storage_failed',
      `New logins cannot be saved in ${this.folder} (${causeOf(error)}); those saved before are intact. Free some space, or make the folder writable.`,
    );
  }

  private trim(entries: Changes): void {
    for (const { origin } of trim(entries, this.sites)) this.losses.note(origin, 'too_large');
  }

  private reload(): void {
    const before = this.file.entries;
    const now = this.file.read();
    if (now === before || !this.use.held) return;
    for (const [key, entry] of changesBetween(before, now)) {
      // A person's sign-in outranks whatever the agent's page stored in the same moment.
      this.unsaved.delete(key);
      this.arrived.set(key, entry);
    }
  }

  private async merge(): Promise<void> {
    await this.unlock();
    const merged = this.current();
    const written = new Map(this.unsaved);
    for (const [key, entry] of merged) if (hasExpired(entry)) merged.delete(key);
    this.trim(merged);
    const differs = changesBetween(this.file.entries, merged).size > 0;
    if (differs || this.file.awaitsEncryption) await this.file.write(merged);
    for (const [key, entry] of written) if (this.unsaved.get(key) === entry) this.unsaved.delete(key);
    if (!differs) return;
    for (const key of written.keys()) this.savedLately.set(key, true);
    const size = [...merged.values()].reduce((sum, entry) => sum + sizeOf(entry), 0);
    this.lastSave = { at: Date.now(), size };
  }
}
