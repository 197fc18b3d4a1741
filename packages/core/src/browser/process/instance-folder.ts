import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { readdir, rm, rmdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { base64Of, extraRoots } from '../../config/roots.ts';
import type { Settings } from '../../config/settings.ts';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { isGone } from '../../system/processes.ts';
import { PREFERENCES } from './flags.ts';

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

/** Writes the browser's own throwaway profile into an instance's folder, and gives its path. */
export function writeBrowserProfile(folder: string, settings: Settings): string {
  const profile = join(folder, 'profile');
  // The preference behind Chromium's CACertificates policy. It adds roots to this profile, and skips no check.
  const roots = extraRoots(settings.caFiles).map(base64Of);
  const preferences = { ...PREFERENCES, certificates: { ca_certificates: roots } };
  // With no window and no password to give, a 401 is a page like any other and not a dialog.
  const state = { auth: { schemes: settings.httpAuth.length > 0 ? 'basic,digest' : '' } };
  try {
    mkdirSync(join(profile, 'Default'), { recursive: true });
    writeFileSync(join(profile, 'Default', 'Preferences'), JSON.stringify(preferences));
    if (settings.headless) writeFileSync(join(profile, 'Local State'), JSON.stringify(state));
    return profile;
  } catch (error) {
    throw new TabwardenError(
      'storage_failed',
      `The browser's profile could not be written (${causeOf(error)}). Free some space.`,
    );
  }
}
