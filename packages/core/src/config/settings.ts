/** The public part of this folder. It names no type of the others, so that the published declarations hold none. */
import { settingsFrom } from './merging.ts';
import { fromObject } from './sources.ts';
import type { Options, Settings } from './types.ts';

export type { Options, Settings };

/**
 * Checks in-process options and fills in the defaults. `TABWARDEN_` variables play no part.
 * Throws a `TabwardenError` with the code `invalid_setting`.
 *
 * @example
 * const settings = resolveSettings({ allowHosts: ['docs.example.com'], readOnly: true });
 */
export function resolveSettings(options: Options = {}): Settings {
  // Settings are options too. Their default list must not then pass for the operator's own.
  const { hasAllowlist, ...given } = options as Partial<Settings>;
  if (hasAllowlist === false && given.allowHosts?.join() === '*') given.allowHosts = undefined;
  return settingsFrom([fromObject(given)], process.env);
}
