import { readFileSync, renameSync, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import envPaths from 'env-paths';
import { isObject } from '../shared/objects.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { ENCRYPTED_VERSION, KeyError, type ProfileCipher } from './cipher.ts';
import type { Entries } from './entries.ts';
import { formatProfile, PLAIN_VERSIONS, parseJson, parseProfile } from './format.ts';

/** Files of this name are never uploaded, whichever profile they belong to. */
export const LOGINS_FILE = 'tabwarden-logins.json';

export function profileFolder(profile: string): string {
  return isAbsolute(profile)
    ? profile
    : join(envPaths('tabwarden', { suffix: '' }).data, 'profiles', profile);
}

/** A profile's one file. Reading is synchronous, so that it cannot mistake our own write for another's. */
export class ProfileFile {
  readonly path: string;
  /** As last read or written. */
  entries: Entries = new Map();
  private encrypted = false;
  private stamp = '';

  constructor(
    folder: string,
    private readonly cipher: ProfileCipher,
  ) {
    this.path = join(folder, LOGINS_FILE);
  }

  /** Whether a key was given, and the file as last read is not under it yet. */
  get awaitsEncryption(): boolean {
    return this.cipher.wanted && !this.encrypted;
  }

  /** Gets the key that `read` needs, if the file is encrypted. */
  async unlock(): Promise<void> {
    try {
      const stamp = stampOf(this.path);
      if (!stamp || stamp === this.stamp) return;
      const json = parseJson(readFileSync(this.path, 'utf8'));
      if (versionOf(json) === ENCRYPTED_VERSION) await this.cipher.unlock(json);
    } catch (error) {
      throw this.unreadable(error);
    }
  }

  /** The same map for as long as the file is the same. */
  read(): Entries {
    try {
      const stamp = stampOf(this.path);
      if (stamp === this.stamp) return this.entries;
      const json = stamp ? parseJson(readFileSync(this.path, 'utf8')) : undefined;
      const encrypted = versionOf(json) === ENCRYPTED_VERSION;
      this.entries = stamp ? this.parse(encrypted ? parseJson(this.cipher.decrypt(json)) : json) : new Map();
      this.encrypted = encrypted;
      this.stamp = stamp;
      return this.entries;
    } catch (error) {
      throw this.unreadable(error);
    }
  }

  /** All or nothing. The caller holds the lock for writing. */
  async write(entries: Entries): Promise<void> {
    const draft = `${this.path}.new`;
    const plain = formatProfile(entries);
    const text = this.cipher.wanted ? await this.cipher.encrypt(plain) : plain;
    try {
      await rm(draft, { force: true });
      await writeFile(draft, text, { mode: 0o600, flag: 'wx', flush: true });
      const stamp = stampOf(draft);
      renameSync(draft, this.path);
      this.entries = entries;
      this.encrypted = this.cipher.wanted;
      this.stamp = stamp;
    } catch (error) {
      await rm(draft, { force: true }).catch(() => {});
      throw error;
    }
  }

  private parse(json: unknown): Entries {
    const version = versionOf(json);
    if (PLAIN_VERSIONS.includes(version)) return parseProfile(json, version);
    if (typeof version !== 'number' || version < 1) throw new Error('it has no format version');
    throw this.refusal(`has format version ${version}, from a newer Tabwarden`, 'Upgrade');
  }

  private unreadable(error: unknown): TabwardenError {
    if (error instanceof TabwardenError) return error;
    if (error instanceof KeyError) return this.refusal(error.message, error.remedy);
    const state = (error as NodeJS.ErrnoException).code ? 'cannot be read' : 'is damaged';
    return this.refusal(`${state} (${causeOf(error)})`, 'Restore it or move it away');
  }

  private refusal(state: string, next: string): TabwardenError {
    return new TabwardenError(
      'storage_failed',
      `The profile's file ${this.path} ${state}, and was left as it is. ${next}, or use another --profile.`,
    );
  }
}

const versionOf = (json: unknown): unknown => (isObject(json) ? json.version : undefined);

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
}
