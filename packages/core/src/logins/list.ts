/** What `tabwarden logins` shows and changes. */
import { siteOf } from '@tabwarden/policy';
import type { Settings } from '../config/settings.ts';
import { invalid, type Result, TabwardenError, toFailure } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { Profile } from './profile.ts';
import { mark, Sites, siteOfEntry } from './sites.ts';

export type LoginList = {
  profile: string;
  /** `with` are the other sites whose data is used with that login, and only there. */
  signed_in: { site: string; sign_in_origins: string[]; with: string[] }[];
  /** The sites of an older profile that have been neither kept nor forgotten. */
  withheld: string[];
};

interface Change {
  action: 'keep' | 'forget';
  /** Any URL or host of the site. */
  site: string;
}

/** The data goes with the marks, since without them it would count as the open web's. */
function forget(profile: Profile, site: string): void {
  const before = profile.sites;
  const after = new Sites(before.marks.filter((one) => one.site !== site));
  const gone = new Set([site, ...before.partsOf(site).filter((part) => !after.isGuarded(part))]);
  for (const [key, entry] of profile.current())
    if (gone.has(siteOfEntry(entry))) profile.note(key, undefined);
}

function apply(profile: Profile, { action, site: given }: Change): void {
  const site = siteOf(given.includes('://') ? given.trim() : `https://${given.trim()}`);
  if (!site) throw invalid(`"${given}" is not a site. Give one such as example.com.`);
  const known = new Set([...profile.current().values()].map(siteOfEntry));
  if (!known.has(site)) {
    throw new TabwardenError(
      'login_required',
      `The profile ${profile.folder} holds nothing of ${site}, so nothing was changed.${didYouMean(site, known)}`,
    );
  }
  if (action === 'forget') forget(profile, site);
  else profile.vouch(mark(site, 'signed_in'));
}

async function list(settings: Settings, change: Change | undefined): Promise<Result<LoginList>> {
  if (settings.isolated || settings.storageState)
    throw new TabwardenError(
      'invalid_setting',
      'logins reads a profile. Leave out --isolated and --storage-state.',
    );
  const profile = new Profile(settings.profile ?? 'default', settings);
  await profile.open();
  if (change) apply(profile, change);
  await profile.save();
  const { sites } = profile;
  const withheld = sites.all('unsorted').sort();
  const signedIn = sites.all('signed_in').filter((site) => !withheld.includes(site));
  return {
    ...{ ok: true, profile: profile.folder, withheld, content_trusted: false },
    signed_in: signedIn.sort().map((site) => ({
      site,
      sign_in_origins: sites.valuesOf(site, 'sign_in_origin'),
      with: sites.partsOf(site).filter((part) => !sites.has(part, 'signed_in')),
    })),
  };
}

/** The signed-in sites of the profile, after the change if one is given. */
export function listLogins(settings: Settings, change?: Change): Promise<Result<LoginList>> {
  return list(settings, change).catch(toFailure);
}
