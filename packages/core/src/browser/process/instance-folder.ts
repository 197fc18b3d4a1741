import { mkdtempSync } from 'node:fs';
import { readdir, rm, rmdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf, TabwardenError } from '../../shared/result.ts';

const OUR_FOLDER = /^tabwarden-(run|output|output-session)-(\d+)-\w{6}$/;

/** A private folder for everything that one browser instance writes, marked with this process's id. */
export function createInstanceFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), `tabwarden-run-${process.pid}-`));
  } catch (error) {
    throw new TabwardenError(
      'storage_failed',
      `The browser needs a temporary folder (${causeOf(error)}). Free some space, or point TMPDIR at a writable folder.`,
    );
  }
}

/** Never fails: what cannot be removed now is a leftover for a later start. */
export function removeInstanceFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}

/** Removes the folders of processes that were killed before they could do it themselves. */
export async function removeLeftovers(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    const [, kind, pid] = OUR_FOLDER.exec(name) ?? [];
    if (!pid || !isGone(Number(pid))) continue;
    // Files that were saved for a person on this machine stay.
    if (kind === 'output') await rmdir(join(tmpdir(), name)).catch(() => {});
    else await removeInstanceFolder(join(tmpdir(), name));
  }
}

export function isGone(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
