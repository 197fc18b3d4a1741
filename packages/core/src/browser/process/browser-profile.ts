import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { base64Of, extraRoots } from '../../config/roots.ts';
import type { Settings } from '../../config/settings.ts';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { PREFERENCES } from './flags.ts';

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
