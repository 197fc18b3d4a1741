import { setTimeout as delay } from 'node:timers/promises';
import { causeOf, TabwardenError } from '../shared/result.ts';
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
  trim,
  withChanges,
} from './entries.ts';
import { Lock } from './lock.ts';
import { ProfileFile, profileFolder } from './profile-file.ts';
import { mark, Sites } from './sites.ts';

const WRITE_WAIT_MS = 3000;

/**
 * A profile as one process sees it: its file, and the changes that are not in it yet.
 * Only changes are ever written, so no process can erase a login that it never saw.
 */
export class Profile {
  readonly folder: string;
  /** Held by the one process whose agent's logins are saved. `tabwarden login` saves without it. */
  readonly use: Lock;
  private readonly writing: Lock;
  private readonly file: ProfileFile;
  private readonly unsaved: Changes = new Map();
  private arrived: Changes = new Map();
  private known: { of: Entries; sites: Sites } | undefined;
  private queue: Promise<unknown> = Promise.resolve();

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
    trim(this.unsaved);
  }

  /** If it fails, the file is as it was and the changes wait for the next try. */
  save(): Promise<void> {
    const isDue = (): boolean => this.unsaved.size > 0 || this.file.awaitsEncryption;
    const saving = this.queue.then(() => (isDue() ? this.merge() : undefined));
    this.queue = saving.catch(() => this.tidy());
    return saving.catch((error) => Promise.reject(this.notSaved(error)));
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
    for (const end = Date.now() + WRITE_WAIT_MS; (await this.writing.take()) !== undefined; ) {
      if (Date.now() > end) throw new Error('another process is still writing');
      await delay(10 + Math.random() * 30);
    }
    try {
      await this.unlock();
      const merged = this.current();
      const written = new Map(this.unsaved);
      for (const [key, entry] of merged) if (hasExpired(entry)) merged.delete(key);
      trim(merged);
      const differs = changesBetween(this.file.entries, merged).size > 0;
      if (differs || this.file.awaitsEncryption) await this.file.write(merged);
      for (const [key, entry] of written) if (this.unsaved.get(key) === entry) this.unsaved.delete(key);
    } finally {
      await this.writing.release();
    }
  }
}
