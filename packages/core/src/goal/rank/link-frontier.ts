import type { Link } from '../../shared/page-content.ts';
import { hubKind, isSafeToRead, pageOf, wordsOfUrl } from './links.ts';
import { coverage, type Presence, type Query } from './query.ts';
import { type Reading, weigh } from './reading.ts';

/** A page that may hold the answer, or lead to it. */
export interface Candidate {
  url: string;
  score: number;
  /** The part of the score that the goal's own words earn. */
  promise: number;
}

/** What all the links to one page say of it. */
interface Target {
  links: number;
  /** Of the links that mention the goal at all. */
  mentions: Mention[];
  /** By term, summed over the links. */
  counts: number[];
  /** Its worth as a search result, whatever its words. */
  listed: number;
  hub?: 'index' | 'overview';
}

interface Mention {
  presence: Presence;
  factor: number;
}

/** How much a term counts for a link, by where it stands. */
const PLACE = { text: 0.9, block: 0.8, url: 0.7, explanation: 0.7, label: 0.45, title: 0.15 };
const BONUS = { firstPage: 0.28, nothingElseInText: 0.15, wholePage: 0.12, manyLinks: 0.05 };
/** What a link is worth without a word of the goal. */
const PRIOR = { index: 0.3, overview: 0.14, firstResult: 0.18 };
const OTHER_SITE = 0.5;
/** A term that has drawn us to a page without paying off gives way to the others. */
const FATIGUE = 0.15;

/** The links seen so far, judged by their words and by what stands around them. */
export class LinkFrontier {
  private readonly targets = new Map<string, Target>();
  private readonly taken = new Set<string>();
  private readonly tried: number[];
  private pages = 0;

  constructor(private readonly query: Query) {
    this.tried = query.presence([]);
  }

  /** `results` says that the page lists search results, best first. */
  add(reading: Reading, results = false): void {
    const bonus = this.pages++ === 0 ? BONUS.firstPage : 0;
    let rank = 0;
    for (const link of reading.content.links) {
      const url = pageOf(link.url);
      if (this.taken.has(url) || !(this.targets.has(url) || isSafeToRead(link))) continue;
      const target = this.targets.get(url) ?? { links: 0, mentions: [], counts: [], listed: 0 };
      this.targets.set(url, target);
      const block = reading.content.blocks[link.block];
      const inMain = block !== undefined && !block.margin;
      if (results && inMain) target.listed ||= PRIOR.firstResult / (1 + rank++ / 4);
      if (target.hub !== 'index') target.hub = hubKind(link) ?? target.hub;
      target.links++;
      const mention = this.mention(reading, link, target.counts);
      if (mention) target.mentions.push({ ...mention, factor: mention.factor * (inMain ? 1 + bonus : 0.9) });
    }
  }

  take(address: string): void {
    const url = pageOf(address);
    for (const [term, count] of this.targets.get(url)?.counts.entries() ?? []) {
      this.tried[term] = (this.tried[term] ?? 0) + Math.min(1, count);
    }
    this.targets.delete(url);
    this.taken.add(url);
  }

  /** Best first. Other sites than that of the first page count for less. */
  ranked(readings: Reading[]): Candidate[] {
    const weights = this.weights(readings);
    const home = `${URL.parse(readings[0]?.content.url ?? '')?.origin}/`;
    // Once a large index has been read, another is unlikely to add much.
    const hubShare = 0.7 ** readings.slice(1).filter(({ content }) => content.links.length > 1000).length;
    const candidates = [...this.targets].map(([url, { links, mentions, counts, listed, hub }]) => {
      let best = 0;
      for (const { presence, factor } of mentions)
        best = Math.max(best, factor * coverage(weights, [[presence, 1]]));
      const together = counts.map((count) => count / (count + 0.5 + links / 40));
      const words = 0.6 * (best + coverage(weights, [[together, 1]]));
      const promise =
        words * (1 + BONUS.manyLinks * Math.log(links)) * (url.startsWith(home) ? 1 : OTHER_SITE);
      const prior = listed + (hub && url.startsWith(home) ? PRIOR[hub] * hubShare : 0);
      return { url, promise, score: promise + prior * (1 - words) };
    });
    return candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  }

  /** What one link says of its target. It is also added to `counts`. */
  private mention(reading: Reading, link: Link, counts: number[]): Mention | undefined {
    const { query } = this;
    const { blocks, labels } = reading.content;
    const block = blocks[link.block];
    const hits = query.hits(link.text);
    const inUrl = query.presenceIn(wordsOfUrl(link.url));
    const around = reading.blocks[link.block];
    // A link that is a heading or a term is explained by what follows it.
    const explained = block?.kind === 'heading' && blocks[link.block + 1]?.kind === 'text';
    const below = explained ? reading.blocks[link.block + 1] : undefined;
    const label = block?.kind === 'heading' ? labels[block.label]?.parent : block?.label;
    const above = reading.labels[label ?? -1];
    if (hits.length === 0 && !around && !below && !inUrl.some(Boolean) && !above?.some(Boolean))
      return undefined;
    const nearness = PLACE.block * Math.sqrt(Math.min(1, 80 / (block?.text.length ?? 1)));
    const presence = query.presence(hits).map((own, term) => {
      const direct = Math.max(
        PLACE.text * own,
        PLACE.url * (inUrl[term] ?? 0),
        nearness * (around?.[term] ?? 0),
        PLACE.explanation * (below?.[term] ?? 0),
      );
      const context = Math.max(PLACE.label * (above?.[term] ?? 0), PLACE.title * (reading.title[term] ?? 0));
      counts[term] = (counts[term] ?? 0) + Math.max(direct, context) ** 2;
      return 1 - (1 - direct) * (1 - context);
    });
    const matched = Math.min(
      1,
      (7 * hits.reduce((sum, hit) => sum + hit.strength, 0)) / (link.text.length + 1),
    );
    const factor =
      (1 + BONUS.nothingElseInText * matched) * (link.url.includes('#') ? 1 : 1 + BONUS.wholePage);
    return { presence, factor };
  }

  /** A term that leads to few pages says most about where to go. One that leads nowhere says little. */
  private weights(readings: Reading[]): number[] {
    const inText = weigh(this.query, readings);
    const inLinks = this.query.terms.map(({ weight }, term) => {
      let pages = 0;
      for (const { counts } of this.targets.values()) pages += Math.min(1, counts[term] ?? 0);
      return weight * (pages < 0.2 ? 0.4 : 1) * Math.log(1 + (this.targets.size + 20) / (pages + 1));
    });
    const total = inLinks.reduce((sum, weight) => sum + weight, 0);
    return inLinks.map(
      (weight, term) =>
        ((0.7 * weight) / total + 0.3 * (inText[term] ?? 0)) / (1 + FATIGUE * (this.tried[term] ?? 0)),
    );
  }
}
