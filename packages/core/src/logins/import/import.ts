import { isAnyHost } from '../../config/http-auth.ts';
import type { Settings } from '../../config/settings.ts';
import { absolute } from '../../config/values.ts';
import { groupBy } from '../../shared/objects.ts';
import { type Result, TabwardenError, toFailure } from '../../shared/result.ts';
import {
  type Entries,
  type Entry,
  entriesOf,
  hasExpired,
  hostOf,
  isCookie,
  isItem,
  keyOf,
} from '../entries.ts';
import { Profile } from '../profile.ts';
import { markAll } from '../sites.ts';
import { readBrowser } from './browser.ts';
import { toCookie } from './cookie.ts';
import { readExport } from './file.ts';
import { type WantedHosts, wantedHosts } from './hosts.ts';

/** How much of one host's there was. It never holds a name or a value. */
type Tally = { host: string; cookies: number; items: number; databases: number };

export type Imported = { profile: string; taken: Tally[]; left: (Tally & { reason: string })[] };

function tally(entries: Entry[]): Tally[] {
  const byHost = [...groupBy(entries, hostOf)].sort(([one], [other]) => one.localeCompare(other));
  return byHost.map(([host, own]) => {
    const items = own.filter(isItem);
    const databases = items.filter(({ database }) => database).length;
    return { host, cookies: own.length - items.length, items: items.length - databases, databases };
  });
}

function whyLeft(entry: Entry, wanted: WantedHosts): string | undefined {
  if (!(isItem(entry) ? wanted.hasOrigin(entry.origin) : isCookie(entry) && wanted.getsCookie(entry.domain)))
    return 'not allowed';
  return hasExpired(entry) ? 'expired' : undefined;
}

function checkUsage({ profile, allowHosts }: Settings): string {
  if (allowHosts.some(isAnyHost)) {
    throw new TabwardenError(
      'invalid_setting',
      'import copies the logins of named hosts only. Give each with --allow-host, and not *.',
    );
  }
  if (profile) return profile;
  throw new TabwardenError('invalid_setting', 'import needs --profile, the profile to copy the logins into.');
}

async function copy(settings: Settings, source: string, signal: AbortSignal): Promise<Result<Imported>> {
  const profile = new Profile(checkUsage(settings), settings);
  const wanted = wantedHosts(settings.allowHosts);
  const isBrowser = /^(http|ws)s?:\/\//i.test(source) && URL.canParse(source);
  const { cookies, items } = await (isBrowser
    ? readBrowser(source, wanted, signal)
    : readExport(absolute(source)));
  const found = [...entriesOf([...cookies.flatMap((cookie) => toCookie(cookie) ?? []), ...items]).values()];

  const chosen = found.filter((entry) => !whyLeft(entry, wanted));
  let saved: Entries = new Map();
  if (chosen.length > 0) {
    await profile.open();
    for (const entry of chosen) profile.note(keyOf(entry), entry);
    for (const made of markAll(chosen, 'signed_in')) profile.vouch(made);
    await profile.save();
    saved = profile.current();
  }
  const fates = groupBy(
    found,
    (entry) => whyLeft(entry, wanted) ?? (saved.has(keyOf(entry)) ? '' : 'too large'),
  );
  const taken = tally(fates.get('') ?? []);
  const left = [...fates].flatMap(([reason, entries]) =>
    reason ? tally(entries).map((row) => ({ ...row, reason })) : [],
  );
  const report = { profile: profile.folder, taken, left, content_trusted: false };
  if (taken.length > 0) return { ok: true, ...report };
  const message = `It holds no current login for ${settings.allowHosts.join(', ')}, so nothing was copied. Sign in and export again, or name other hosts with --allow-host.`;
  return { ok: false, error: 'login_required', message, ...report };
}

/**
 * Copies the logins of `allowHosts` into the profile, from a `storageState` file, a cookies.txt, a cookie extension's
 * JSON or the CDP URL of a running browser.
 *
 * @example
 * await importLogins(resolveSettings({ profile: 'work', allowHosts: ['portal.example.com'] }), 'cookies.txt');
 */
export function importLogins(
  settings: Settings,
  source: string,
  { signal = new AbortController().signal }: { signal?: AbortSignal } = {},
): Promise<Result<Imported>> {
  return copy(settings, source.trim(), signal).catch(toFailure);
}
