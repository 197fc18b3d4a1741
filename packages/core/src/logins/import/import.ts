import { isAnyHost } from '../../config/secrets.ts';
import type { Settings } from '../../config/settings.ts';
import { refusal } from '../../config/sources.ts';
import { groupBy } from '../../shared/objects.ts';
import type { Result } from '../../shared/result.ts';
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
import type { Losses } from '../losses.ts';
import { Profile } from '../profile.ts';
import { markAll } from '../sites.ts';
import { type WantedHosts, wantedHosts } from './hosts.ts';

/** How much of one host's there was. It never holds a name or a value. */
type Tally = { host: string; cookies: number; items: number; databases: number };

export type Imported = {
  profile: string;
  taken: Tally[];
  left: (Tally & { reason: string })[];
  logins_not_saved?: string;
};

function tally(entries: Entry[]): Tally[] {
  const byHost = [...groupBy(entries, hostOf)].sort(([one], [other]) => one.localeCompare(other));
  return byHost.map(([host, own]) => {
    const items = own.filter(isItem);
    const parts = items.filter(({ database }) => database);
    const databases = new Set(parts.map(({ origin, name }) => `${origin} ${name}`)).size;
    return { host, cookies: own.length - items.length, items: items.length - parts.length, databases };
  });
}

function whyLeft(entry: Entry, wanted: WantedHosts): string | undefined {
  if (!(isItem(entry) ? wanted.hasOrigin(entry.origin) : isCookie(entry) && wanted.getsCookie(entry.domain)))
    return 'not allowed';
  return hasExpired(entry) ? 'expired' : undefined;
}

/** Copies into the profile those of the logins that `read` finds which belong to `allowHosts`. */
export async function copyLogins(
  settings: Settings,
  read: (wanted: WantedHosts, losses: Losses) => Promise<Entry[]>,
  ifNone = 'Sign in and export again',
): Promise<Result<Imported>> {
  if (settings.allowHosts.some(isAnyHost))
    throw refusal('import copies the logins of named hosts only. Give each with --allow-host, and not *.');
  if (!settings.profile) throw refusal('import needs --profile, the profile to copy the logins into.');
  const profile = new Profile(settings.profile, settings);
  const wanted = wantedHosts(settings.allowHosts);
  const found = [...entriesOf(await read(wanted, profile.losses)).values()];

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
  const lost = profile.losses.take();
  const report = {
    profile: profile.folder,
    taken,
    left,
    ...(lost && { logins_not_saved: lost }),
    content_trusted: false,
  };
  if (taken.length > 0) return { ok: true, ...report };
  const message = `It holds no current login for ${settings.allowHosts.join(', ')}, so nothing was copied. ${ifNone}, or name other hosts with --allow-host.`;
  return { ok: false, error: 'login_required', message, ...report };
}
