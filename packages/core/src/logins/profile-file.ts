import { readFileSync, renameSync, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import envPaths from 'env-paths';
import { isObject } from '../shared/objects.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import type { Entries } from './entries.ts';
import { FORMAT_VERSION, formatProfile, parseJson, parseState } from './format.ts';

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
  private stamp = '';

  constructor(folder: string) {
    this.path = join(folder, LOGINS_FILE);
  }

  /** The same map for as long as the file is the same. */
  read(): Entries {
    try {
      const stamp = stampOf(this.path);
      if (stamp === this.stamp) return this.entries;
      this.entries = stamp ? this.parse(readFileSync(this.path, 'utf8')) : new Map();
      this.stamp = stamp;
      return this.entries;
    } catch (error) {
      if (error instanceof TabwardenError) throw error;
      const state = (error as NodeJS.ErrnoException).code ? 'cannot be read' : 'is damaged';
      throw this.refusal(`${state} (${causeOf(error)})`, 'Restore it or move it away');
    }
  }

  /** All or nothing. The caller holds the lock for writing. */
  async write(entries: Entries): Promise<void> {
    const draft = `${this.path}.new`;
    try {
      await rm(draft, { force: true });
      await writeFile(draft, formatProfile(entries), { mode: 0o600, flag: 'wx', flush: true });
      const stamp = stampOf(draft);
      renameSync(draft, this.path);
      this.entries = entries;
      this.stamp = stamp;
    } catch (error) {
      await rm(draft, { force: true }).catch(() => {});
      throw error;
    }
  }

  private parse(text: string): Entries {
    const json = parseJson(text);
    const version = isObject(json) ? json.version : undefined;
    if (version === FORMAT_VERSION) return parseState(json).entries;
    if (typeof version !== 'number' || version < FORMAT_VERSION) throw new Error('it has no format version');
    throw this.refusal(`has format version ${version}, from a newer Tabwarden`, 'Upgrade');
  }

  private refusal(state: string, next: string): TabwardenError {
    return new TabwardenError(
      'storage_failed',
      `The profile's file ${this.path} ${state}, and was left as it is. ${next}, or use another --profile.`,
    );
  }
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
}
