import { readFileSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import envPaths from 'env-paths';
import { isObject } from '../shared/objects.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { streamWhole } from '../system/whole-file.ts';
import { ENCRYPTED_VERSION, KeyError, type ProfileCipher } from './cipher.ts';
import type { Entries } from './entries.ts';
import { formatProfile, PLAIN_VERSIONS, parseJson, parseProfile } from './format.ts';

/** Files of this name are never uploaded, whichever profile they belong to. */
export const LOGINS_FILE = 'tabwarden-logins.json';

const CHUNK = 500_000;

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
      const stamp = this.stampNow();
      if (!stamp || stamp === this.stamp) return;
      const json = this.json();
      if (versionOf(json) === ENCRYPTED_VERSION) await this.cipher.unlock(json);
    } catch (error) {
      throw this.unreadable(error);
    }
  }

  /** The same map for as long as the file is the same. */
  read(): Entries {
    try {
      const stamp = this.stampNow();
      if (stamp === this.stamp) return this.entries;
      const json = stamp ? this.json() : undefined;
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
    const plain = inChunks(formatProfile(entries));
    await streamWhole(this.path, this.cipher.wanted ? this.cipher.encrypt(plain) : plain, (stats) => {
      this.entries = entries;
      this.encrypted = this.cipher.wanted;
      this.stamp = stampOf(stats);
    });
  }

  private stampNow(): string {
    return stampOf(statSync(this.path, { throwIfNoEntry: false }));
  }

  private json(): unknown {
    return parseJson(readFileSync(this.path, 'utf8'));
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

/** Each is written in a turn of its own, so that calls are served in between. */
function* inChunks(parts: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const part of parts) {
    for (let at = 0, end = 0; at < part.length; at = end) {
      // The two halves of a character stay together.
      end = at + CHUNK + Number((part.codePointAt(at + CHUNK - 1) ?? 0) > 0xffff);
      chunk += part.slice(at, end);
      if (chunk.length < CHUNK) continue;
      yield chunk;
      chunk = '';
    }
  }
  yield chunk;
}

const versionOf = (json: unknown): unknown => (isObject(json) ? json.version : undefined);

const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
