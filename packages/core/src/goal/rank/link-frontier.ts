import { type Mention, mentionOf } from './link-mentions.ts';
import { hubKind, leadsToText, pageOf, wordsOfUrl } from './links.ts';
import { dot, type Query } from './query.ts';
import { type Reading, weigh } from './reading.ts';

/** A page that may hold the answer, or lead to it. */
export interface Candidate {
  url: string;
  /** What the first link to it says, or else its address. */
  name: string;
  /** What the goal's own words earn it. */
  promise: number;
  /** With its worth as a search result or an index. */
  lead: number;
  /** With its meaning, and its worth as a part of the site that is still unknown. */
  score: number;
  /** No link to it asks programs to stay away. */
  endorsed: boolean;
}

/** What all the links to one page say of it. */
interface Target {
  key: string;
  name: string;
  links: number;
  /** Of the links that mention the goal at all. */
  mentions: Mention[];
  /** By term, summed over the links. */
  counts: number[];
  /** Its worth as a search result, whatever its words. */
  listed: number;
  hub?: 'index' | 'overview' | undefined;
  /** The fewest links from the first page. */
  depth: number;
  /** The pages whose own text links to it. */
  parents: Set<Reading>;
  folder: string;
  endorsed: boolean;
}

/** What counts in a link's promise: the best link to its page, and all of them together. */
const WORDS = { best: 0.6, together: 0.6, unlinked: 0.4, inText: 0.6 };
const LEAD_BONUS = { firstPage: 0.2, manyLinks: 0.05 };
/** What a link is worth without a word of the goal. */
const PRIOR = {
  index: 0.3,
  overview: 0.14,
  firstResult: 0.18,
  near: 0.03,
  popular: 0.02,
  parent: 0.18,
  section: 0.02,
  meaning: 0.8,
};
/** The share of its score that a link keeps if it leaves the site, or the first page's folder. */
const AWAY = { site: 0.5, folder: 0.7 };
/** A term, or a folder, that has drawn us to a page without paying off gives way to the others. */
const FATIGUE = { term: 0.15, folder: 0.1 };
const MAX_TARGETS = 50_000;

/** Pages of one folder, or of one script, tend to be alike. */
const folderOf = (url: string): string =>
  url.includes('?') ? url.replace(/\?.*/, '?') : url.replace(/[^/]+\/?$/, '');

/** The links seen so far, judged by their words, by what stands around them, and by their place in the site. */
export class LinkFrontier {
  private readonly targets = new Map<string, Target>();
  /** With their depths. */
  private readonly taken = new Map<string, number>();
  private readonly refused = new Set<string>();
  /** A menu that stands on every page counts once. */
  private readonly seen = new Set<string>();
  private readonly tried: number[];
  private readonly triedFolders = new Map<string, number>();
  /** How many known pages each folder has. */
  private readonly folderSizes = new Map<string, number>();
  private pages = 0;

  constructor(private readonly query: Query) {
    this.tried = query.presence([]);
  }

  /** `results` says that the page lists search results, best first. */
  add(reading: Reading, results = false): void {
    const { content } = reading;
    const bonus = this.pages++ === 0 ? LEAD_BONUS.firstPage : 0;
    const depth = (this.taken.get(keyOf(content.url)) ?? 2) + 1;
    let rank = 0;
    for (const link of content.links) {
      const url = pageOf(link.url);
      if (!this.targets.has(url) && (this.isTaken(url) || this.refused.has(url))) continue;
      const block = content.blocks[link.block];
      const inMain = block !== undefined && !block.margin;
      const saying = `${link.url} ${link.text} ${block?.text.length}`;
      const isNew = !this.seen.has(saying);
      if (isNew && !leadsToText(link)) {
        this.refused.add(url);
        this.targets.delete(url);
        continue;
      }
      const target = this.targetAt(url, link.text, depth);
      if (!target) continue;
      target.depth = Math.min(target.depth, depth);
      if (results && inMain) target.listed ||= PRIOR.firstResult / (1 + rank++ / 4);
      if (inMain) target.parents.add(reading);
      if (!isNew) continue;
      this.seen.add(saying);
      if (target.hub !== 'index') target.hub = hubKind(link) ?? target.hub;
      target.endorsed &&= !/\bnofollow\b/i.test(link.rel ?? '');
      target.links++;
      const mention = mentionOf(this.query, reading, link);
      if (!mention) continue;
      target.mentions.push({ ...mention, factor: mention.factor * (inMain ? 1 + bonus : 0.9) });
      target.counts = mention.counts.map((count, term) => count + (target.counts[term] ?? 0));
    }
  }

  isTaken(url: string): boolean {
    return this.taken.has(keyOf(url));
  }

  /** `from` is the address that redirected to it. */
  take(address: string, from = address): void {
    const url = pageOf(address);
    const target = this.targets.get(url);
    for (const [term, count] of target?.counts.entries() ?? []) {
      this.tried[term] = (this.tried[term] ?? 0) + Math.min(1, count);
    }
    if (target) this.triedFolders.set(target.folder, (this.triedFolders.get(target.folder) ?? 0) + 1);
    this.taken.set(keyOf(url), this.taken.get(keyOf(from)) ?? target?.depth ?? 0);
    this.targets.delete(url);
  }

  /** Best first. `likeness` is how near a name comes to the goal in meaning, from 0 to 1. */
  ranked(readings: Reading[], likeness?: (name: string) => number): Candidate[] {
    const weights = this.weights(readings);
    const first = readings[0]?.content.url ?? '';
    const [site, folder] = ['/', '.'].map((path) => URL.parse(path, first)?.href ?? first) as [
      string,
      string,
    ];
    // Once a large index has been read, another is unlikely to add much.
    const hubShare = 0.7 ** readings.slice(1).filter(({ content }) => content.links.length > 1000).length;
    // A page on the subject vouches for its links, the more so the fewer it has.
    const vouches = new Map(
      readings.map((reading) => [
        reading,
        dot(weights, reading.whole) / Math.sqrt(1 + reading.content.links.length / 100),
      ]),
    );
    const candidates: Candidate[] = [];
    for (const [url, target] of this.targets) {
      if (this.taken.has(target.key)) continue;
      const { name, links, mentions, counts, listed, hub, depth, parents, endorsed } = target;
      let [best, vouched] = [0, 0];
      for (const { presence, factor } of mentions) best = Math.max(best, factor * dot(weights, presence));
      for (const parent of parents) vouched = Math.max(vouched, vouches.get(parent) ?? 0);
      const together = counts.map((count) => count / (count + 0.5 + links / 40));
      const words = WORDS.best * best + WORDS.together * dot(weights, together);
      const home = url.startsWith(site);
      const promise = words * (1 + LEAD_BONUS.manyLinks * Math.log(links)) * (home ? 1 : AWAY.site);
      const lead = promise + (listed + (hub && home ? PRIOR[hub] * hubShare : 0)) * Math.max(0, 1 - words);
      const unknown =
        (PRIOR.near / depth + PRIOR.popular * Math.log(1 + parents.size) + PRIOR.parent * vouched) /
          (1 + FATIGUE.folder * (this.triedFolders.get(target.folder) ?? 0)) +
        // The first page of a folder tends to list the rest.
        PRIOR.section * Math.log(1 + (this.folderSizes.get(target.key) ?? 0));
      const meant = PRIOR.meaning * (likeness?.(name) ?? 0);
      const score =
        (lead + (home && endorsed ? unknown + meant : 0)) *
        (!home || url.startsWith(folder) ? 1 : AWAY.folder);
      if (score > 0) candidates.push({ url, name, promise, lead, score, endorsed });
    }
    return candidates.sort((a, b) => b.score - a.score);
  }

  private targetAt(url: string, text: string, depth: number): Target | undefined {
    let target = this.targets.get(url);
    if (!target && this.targets.size < MAX_TARGETS) {
      const name = text || wordsOfUrl(url).replace(/[-_]/g, ' ');
      const folder = keyOf(folderOf(url));
      this.folderSizes.set(folder, (this.folderSizes.get(folder) ?? 0) + 1);
      target = {
        key: keyOf(url),
        name,
        depth,
        folder,
        links: 0,
        mentions: [],
        counts: [],
        listed: 0,
        parents: new Set(),
        endorsed: true,
      };
      this.targets.set(url, target);
    }
    return target;
  }

  /** A term that leads to few pages says most about where to go. One that leads nowhere says little. */
  private weights(readings: Reading[]): number[] {
    const inText = weigh(this.query, readings);
    const inLinks = this.query.terms.map(({ weight }, term) => {
      let pages = 0;
      for (const { counts } of this.targets.values()) pages += Math.min(1, counts[term] ?? 0);
      return (
        weight * (pages < 0.2 ? WORDS.unlinked : 1) * Math.log(1 + (this.targets.size + 20) / (pages + 1))
      );
    });
    const total = inLinks.reduce((sum, weight) => sum + weight, 0);
    return inLinks.map(
      (weight, term) =>
        (((1 - WORDS.inText) * weight) / total + WORDS.inText * (inText[term] ?? 0)) /
        (1 + FATIGUE.term * (this.tried[term] ?? 0)),
    );
  }
}

/** The same for the usual spellings of one page's address. */
function keyOf(url: string): string {
  return pageOf(url).replace(/\/(?:index\.html?)?$/, '');
}
