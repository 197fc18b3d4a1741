import type { Link } from '../../shared/page-content.ts';
import { isIndex, leadsToText, pageOf, wordsOfUrl } from './links.ts';
import { dot, type Presence, type Query } from './query.ts';
import { type Reading, weigh } from './reading.ts';

/** A page, and what the first link to it says. */
export interface Lead {
  url: string;
  text: string;
}

/** A page that may hold the answer, or lead to it. */
export interface Candidate extends Lead {
  /** What the words of the goal and the keywords earn it. */
  promise: number;
  /** With its worth as a search result or an index. */
  lead: number;
  /** With its worth as a part of the site that is still unknown. */
  score: number;
  /** No link to it asks programs to stay away. */
  endorsed: boolean;
}

/** What all the links to one page say of it. */
interface Target {
  key: string;
  text: string;
  /** Of the links that mention the goal at all. */
  mentions: Presence[];
  /** Its worth as a search result or an index, whatever its words. */
  listed: number;
  /** The fewest links from the first page. */
  depth: number;
  /** The pages whose own text links to it. */
  parents: Set<Reading>;
  folder: string;
  endorsed: boolean;
}

/** How much a term counts for a link, by where it stands. */
const LINK_PLACE = { text: 1, block: 0.9, url: 0.8, explanation: 0.8, label: 0.6 };
/** What a link is worth without a word of the goal. */
const PRIOR = { index: 0.3, firstResult: 0.18, near: 0.03, popular: 0.02, parent: 0.18 };
/** The share of its promise that a link keeps if it leaves the site. */
const AWAY = 0.5;
/** A folder that has drawn us to a page without paying off gives way to the others. */
const FATIGUE = 0.1;
const MAX_TARGETS = 50_000;

/** The same for the usual spellings of one page's address. */
const keyOf = (url: string): string => pageOf(url).replace(/\/(?:index\.html?)?$/, '');

/** Pages of one folder, or of one script, tend to be alike. */
const folderOf = (url: string): string =>
  url.includes('?') ? url.replace(/\?.*/, '?') : url.replace(/[^/]+\/?$/, '');

/** What one link says of its target. */
function mentionOf(query: Query, reading: Reading, link: Link): Presence {
  const { blocks, labels } = reading.content;
  const block = blocks[link.block];
  const inUrl = query.presenceIn(wordsOfUrl(link.url));
  const around = reading.blocks[link.block];
  const nearness = LINK_PLACE.block * Math.sqrt(Math.min(1, 80 / (block?.text.length ?? 1)));
  // A link that is a heading or a term is explained by what follows it.
  const explained = block?.kind === 'heading' && blocks[link.block + 1]?.kind === 'text';
  const below = explained ? reading.blocks[link.block + 1] : undefined;
  const label = block?.kind === 'heading' ? labels[block.label]?.parent : block?.label;
  const above = reading.labels[label ?? -1];
  return query.presenceIn(link.text).map((own, term) => {
    const direct = Math.max(
      LINK_PLACE.text * own,
      LINK_PLACE.url * (inUrl[term] ?? 0),
      nearness * (around?.[term] ?? 0),
      LINK_PLACE.explanation * (below?.[term] ?? 0),
    );
    return 1 - (1 - direct) * (1 - LINK_PLACE.label * (above?.[term] ?? 0));
  });
}

/** The links seen so far, judged by their words, by what stands around them, and by their place in the site. */
export class LinkFrontier {
  private readonly targets = new Map<string, Target>();
  /** With their depths. */
  private readonly taken = new Map<string, number>();
  private readonly refused = new Set<string>();
  /** A menu that stands on every page is weighed once. */
  private readonly seen = new Set<string>();
  private readonly triedFolders = new Map<string, number>();

  constructor(private readonly query: Query) {}

  /** `results` says that the page lists search results, best first. */
  add(reading: Reading, results = false): void {
    const { content } = reading;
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
      const target = this.targetAt(url, depth);
      if (!target) continue;
      target.text ||= link.text;
      target.depth = Math.min(target.depth, depth);
      if (results && inMain) target.listed = Math.max(target.listed, PRIOR.firstResult / (1 + rank++ / 4));
      if (inMain) target.parents.add(reading);
      if (!isNew) continue;
      this.seen.add(saying);
      if (isIndex(link) && URL.parse(url)?.origin === URL.parse(content.url)?.origin)
        target.listed = PRIOR.index;
      target.endorsed &&= !/\bnofollow\b/i.test(link.rel ?? '');
      const mention = mentionOf(this.query, reading, link);
      if (mention.some(Boolean)) target.mentions.push(mention);
    }
  }

  isTaken(url: string): boolean {
    return this.taken.has(keyOf(url));
  }

  /** `from` is the address that redirected to it. */
  take(address: string, from = address): void {
    const url = pageOf(address);
    const target = this.targets.get(url);
    if (target) this.triedFolders.set(target.folder, (this.triedFolders.get(target.folder) ?? 0) + 1);
    this.taken.set(keyOf(url), this.taken.get(keyOf(from)) ?? target?.depth ?? 0);
    this.targets.delete(url);
  }

  /** Best first. */
  ranked(readings: Reading[]): Candidate[] {
    const weights = weigh(this.query, readings);
    const site = `${URL.parse(readings[0]?.content.url ?? '')?.origin}/`;
    // A page on the subject vouches for its links, the more so the fewer it has.
    const vouches = new Map(
      readings.map((reading) => [
        reading,
        dot(weights, reading.whole) / Math.sqrt(1 + reading.content.links.length / 100),
      ]),
    );
    const candidates: Candidate[] = [];
    for (const [url, { key, text, mentions, listed, depth, parents, folder, endorsed }] of this.targets) {
      if (this.taken.has(key)) continue;
      let [words, vouched] = [0, 0];
      for (const mention of mentions) words = Math.max(words, dot(weights, mention));
      for (const parent of parents) vouched = Math.max(vouched, vouches.get(parent) ?? 0);
      const home = url.startsWith(site);
      const promise = home ? words : AWAY * words;
      const lead = promise + listed * Math.max(0, 1 - words);
      const unknown =
        (PRIOR.near / depth + PRIOR.popular * Math.log(1 + parents.size) + PRIOR.parent * vouched) /
        (1 + FATIGUE * (this.triedFolders.get(folder) ?? 0));
      const score = lead + (home && endorsed ? unknown : 0);
      if (score > 0) candidates.push({ url, text, promise, lead, score, endorsed });
    }
    return candidates.sort((a, b) => b.score - a.score);
  }

  private targetAt(url: string, depth: number): Target | undefined {
    if (!this.targets.has(url) && this.targets.size < MAX_TARGETS) {
      const place = { key: keyOf(url), depth, folder: keyOf(folderOf(url)) };
      this.targets.set(url, {
        ...place,
        text: '',
        mentions: [],
        listed: 0,
        parents: new Set(),
        endorsed: true,
      });
    }
    return this.targets.get(url);
  }
}
