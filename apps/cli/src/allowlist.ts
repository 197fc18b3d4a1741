/** Turns what a site did into the tightest settings under which it still works. */
import type { Settings } from '@tabwarden/core';
import { type OriginUse, policyOf } from '@tabwarden/core/internal';
import { createPolicy, type Policy } from '@tabwarden/policy';

type Learned = {
  /** The content of a settings file. */
  settings: { allowHosts: string[]; allowResourceHosts: string[]; allowAddresses?: string[] };
  left_out: { host: string; reason: string }[];
};

const LOOPBACK = ['127.0.0.0/8', '::1'];
const LOCAL_NETWORKS = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7'];
const TRACKING: Record<string, string> = {
  ad: 'advertising',
  analytics: 'analytics',
  'tag-manager': 'tag manager',
};

/** Any public https host. A URL that is itself http, loopback or a local address opens others of its kind. */
export function policyForLearning(settings: Settings, url: string): Policy {
  const isOpenWith = (allowAddresses: string[]): boolean =>
    createPolicy({ allowHttp: true, allowAddresses }).checkUrl(url).allowed;
  const ownKind = [[], LOOPBACK, LOCAL_NETWORKS].find(isOpenWith) ?? [];
  return policyOf(settings, {
    allowHosts: [...settings.allowHosts, '*'],
    allowHttp: settings.allowHttp || /^http:/i.test(url),
    allowAddresses: [...settings.allowAddresses, ...ownKind],
  });
}

/** Why a page works without this origin, if it does. `pages` are the origins that tabs were on. */
async function whyNeedless(origin: string, use: OriginUse, pages: string[]): Promise<string | undefined> {
  if (use.visited) return undefined;
  if (use.loads === 0 && use.reports > 0) return 'It only got beacons or tracking pixels.';
  if (use.loads === 0 && use.failures > 0) return 'It never answered.';
  const { getEntity } = (await import('third-party-web/nostats-subset.js')).default;
  const owner = getEntity(origin);
  // On an analytics company's own site, its hosts are the product.
  if (!owner || !TRACKING[owner.category] || pages.some((page) => getEntity(page)?.company === owner.company))
    return undefined;
  return `It belongs to ${owner.name} (${TRACKING[owner.category]}).`;
}

/** The narrowest host pattern for an origin, and the addresses that must be allowed with it. */
async function entryFor(origin: string, settings: Settings, policy: Policy): Promise<[string, string[]]> {
  const { host, hostname, protocol } = new URL(origin);
  for (const entry of [host, origin]) {
    const strict = policyOf(settings, { allowHosts: [entry], allowHttp: false, allowPrivate: false });
    if ((await strict.check(origin)).allowed) return [entry, []];
  }
  // A public name with a private address, which no host pattern opens.
  return [protocol === 'https:' ? host : origin, await policy.resolve(hostname).catch(() => [])];
}

/** `policy` is the one under which the site was opened. */
export async function allowlistFor(
  origins: Map<string, OriginUse>,
  settings: Settings,
  policy: Policy,
): Promise<Learned> {
  const pages = [...origins].flatMap(([origin, { visited }]) => (visited ? origin : []));
  const learned: Learned = { settings: { allowHosts: [], allowResourceHosts: [] }, left_out: [] };
  const addresses = new Set(settings.allowAddresses);
  for (const [origin, use] of [...origins].sort(([one], [other]) => one.localeCompare(other))) {
    const decision = await policy.check(origin, 'resource');
    // A browser also takes names that no pattern can hold, and a `*` or a comma in one would widen the list.
    const isName = /^[\w.:/[\]-]+$/.test(origin);
    if (!decision.allowed || !isName) {
      learned.left_out.push({ host: origin, reason: isName ? decision.reason : 'It is no host name.' });
      continue;
    }
    const [host, needed] = await entryFor(origin, settings, policy);
    const reason = await whyNeedless(origin, use, pages);
    if (reason) {
      learned.left_out.push({ host, reason });
      continue;
    }
    learned.settings[use.visited ? 'allowHosts' : 'allowResourceHosts'].push(host);
    for (const address of needed) addresses.add(address);
  }
  if (addresses.size > 0) learned.settings.allowAddresses = [...addresses];
  return learned;
}
