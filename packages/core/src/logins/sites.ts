/** Which of the sites in a profile are signed in, and what belongs to each login. */
import { siteOf } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import { groupBy } from '../shared/objects.ts';
import { type Entry, hostOf, isItem, isMark, type Mark } from './entries.ts';

export const mark = (site: string, name: Mark['name'], value = ''): Mark => ({ site, name, value });

/** A profile may have tens of thousands of entries, of a few hosts. */
const sitesOfHosts = new LRUCache<string, string>({
  max: 5000,
  memoMethod: (host) => siteOf(host.includes('/') ? host : `https://${host.replace(/^\./, '')}`) ?? host,
});

export const siteOfEntry = (entry: Entry): string =>
  sitesOfHosts.memo(isItem(entry) ? entry.origin : hostOf(entry));

/** For a cookie or an item, whose key starts with its domain or its origin. */
export const siteOfKey = (key: string): string => sitesOfHosts.memo(JSON.parse(key)[0]);

/** The same mark for each site that these entries are of. */
export function markAll(entries: Iterable<Entry>, name: Mark['name']): Mark[] {
  return [...new Set([...entries].map(siteOfEntry))].map((site) => mark(site, name));
}

export class Sites {
  readonly marks: Mark[];
  private readonly bySite: Map<string, Mark[]>;
  private readonly guarded: Set<string>;

  constructor(entries: Iterable<Entry> = []) {
    this.marks = [...entries].filter(isMark);
    this.bySite = groupBy(this.marks, ({ site }) => site);
    this.guarded = new Set(this.all('signed_in').flatMap((site) => this.partsOf(site)));
  }

  all(name: Mark['name']): string[] {
    return this.marks.filter((one) => one.name === name).map(({ site }) => site);
  }

  has(site: string, name: Mark['name']): boolean {
    return this.valuesOf(site, name).length > 0;
  }

  valuesOf(site: string, name: Mark['name']): string[] {
    return (this.bySite.get(site) ?? []).filter((one) => one.name === name).map(({ value }) => value);
  }

  /** The sites whose data a login at this one may need, itself first. */
  partsOf(site: string): string[] {
    const signIn = this.valuesOf(site, 'sign_in_origin').flatMap((origin) => siteOf(origin) ?? []);
    const companions = this.valuesOf(site, 'companion').filter((other) => !this.has(other, 'signed_in'));
    return [...new Set([site, ...signIn, ...companions])];
  }

  /** Whether its data is a login, or a part of one. */
  isGuarded(site: string): boolean {
    return this.guarded.has(site);
  }
}
