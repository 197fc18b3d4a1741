/**
 * How near links and passages come to a goal in meaning. A small model embeds a few hundred sentences in the time that
 * a goal has, so it reads titles first, then digests of the parts under the best titles, then the best sentences.
 */
import { clip } from '../../shared/marks.ts';
import { Digests } from './digests.ts';
import type { Embedder } from './embedder.ts';
import { type Fusion, rankPassages } from './passages.ts';
import { combined, dot, type Query } from './query.ts';
import { type Reading, weigh } from './reading.ts';
import { evidenceIn, type Sentence, sentencesOf } from './sentence-evidence.ts';
import { type Passage, textOf } from './sentences.ts';

/** Characters that one goal may embed. What is cached is `cached` times cheaper, and each text costs `overhead` more. */
const BUDGET = {
  names: 10_000,
  best: 16_000,
  parts: 18_000,
  sentences: 18_000,
  cached: 4,
  overhead: 10,
  floor: 0.25,
};
/** `meaning`: its share of a score. `guess`: how much of its part's likeness a sentence is taken to have until it is read. */
const FUSION = { meaning: 0.5, full: 0.55, guess: 0.9, part: 0.2, title: 1, foreign: 0.5, name: 0.15 };
const STEP = { best: 5, names: 150, moreNames: 15, parts: 100, wave: 24 };

type Purse = 'names' | 'best' | 'parts' | 'sentences';

/** What is known of one page's parts. */
interface Parts {
  /** By block, the digest of its part. */
  digests: Map<number, string>;
  /** By block, the sentences to weigh. */
  sentences: Map<number, Sentence[]>;
}

export class Meaning implements Fusion {
  private readonly cosines = new Map<string, number>();
  private readonly spent: Record<Purse, number> = { names: 0, best: 0, parts: 0, sentences: 0 };
  private readonly pages = new WeakMap<Reading['content'], Parts>();
  /** By URL, the text of blocks that their meaning brought in. It carries over from a page's HTML to the shown page. */
  private readonly opened = new Map<string, Map<string, string>>();
  private readonly surveyed = new Set<string>();
  private readonly texts = new WeakMap<Passage, string>();
  private readonly digests: Digests;
  private goal: Float32Array | undefined;
  /** The cosine of unrelated text, which differs by model and language. */
  private floor = 0;

  constructor(
    private readonly query: Query,
    private readonly embedder: Embedder,
    private readonly mustStop: () => boolean,
  ) {
    this.digests = new Digests(query.language);
  }

  /** From 0 to about 1. */
  readonly ofName = (name: string): number =>
    Math.max(0, (this.likeness(clip(name, 80)) ?? 0) - FUSION.name) * this.trust;

  ofPassage(passage: Passage): number | undefined {
    return this.likeness(this.textFor(passage));
  }

  sentencesIn(reading: Reading): Sentence[][] {
    const { content } = reading;
    let parts = this.pages.get(content);
    if (!parts) {
      const sentences = new Map(evidenceIn(this.query, reading).map((some) => [some[0]?.block ?? 0, some]));
      parts = { sentences, digests: new Map() };
      this.pages.set(content, parts);
    }
    const opened = this.opened.get(content.url);
    for (const [index, { text }] of opened ? content.blocks.entries() : []) {
      const digest = opened?.get(text.slice(0, 40));
      if (digest === undefined || parts.digests.has(index)) continue;
      parts.digests.set(index, digest);
      if (!parts.sentences.has(index)) parts.sentences.set(index, sentencesOf(this.query, reading, index));
    }
    return [...parts.sentences].sort(([a], [b]) => a - b).map(([, sentences]) => sentences);
  }

  fuse(sentence: Sentence, byWords: number): number {
    const part = this.likeness(this.pages.get(sentence.content)?.digests.get(sentence.block) ?? '');
    const own = this.ofPassage(sentence) ?? FUSION.guess * (part ?? byWords * FUSION.full);
    const meant = (own + FUSION.part * ((part ?? own) - own)) / FUSION.full;
    return byWords + FUSION.meaning * this.trust * (meant - byWords);
  }

  /** The names of links, best first. False if none was new. */
  learnNames(names: string[]): Promise<boolean> {
    const unknown = new Set(
      names
        .slice(0, 1000)
        .map((name) => clip(name, 80))
        .filter((name) => name && !this.cosines.has(name)),
    );
    return this.learn([...unknown].slice(0, this.spent.names === 0 ? STEP.names : STEP.moreNames), 'names');
  }

  /** Reads those of the best sentences that it has not read. */
  async learnBest(readings: Reading[]): Promise<void> {
    await this.learn(this.unread(readings, STEP.best).slice(0, STEP.best), 'best');
  }

  /** Looks for passages that share no word with the goal, in the pages that are new. False if none is. */
  async deepen(readings: Reading[]): Promise<boolean> {
    const fresh = readings.filter(({ content }) => !this.surveyed.has(content.url));
    if (fresh.length === 0) return false;
    for (const { content } of fresh) {
      this.surveyed.add(content.url);
      this.digests.count(content);
    }
    // Pages that come one at a time must each leave some of the budget to the next.
    const share = Math.min(1, fresh.length / 4);
    await this.learn(
      fresh.map(({ content }) => clip(content.title, 80)),
      'parts',
    );
    await this.openParts(readings, fresh, share);
    const limit = this.spent.sentences + share * BUDGET.sentences;
    while (
      this.spent.sentences < limit &&
      (await this.learn(this.unread(readings, 400).slice(0, STEP.wave), 'sentences'))
    );
    return true;
  }

  /** Small English models make less of other languages. */
  get trust(): number {
    return this.query.language.code === 'en' ? 1 : FUSION.foreign;
  }

  private async openParts(readings: Reading[], fresh: Reading[], share: number): Promise<void> {
    const weights = weigh(this.query, readings);
    const runs = fresh.flatMap((reading) => {
      const { content } = reading;
      const ofPage =
        FUSION.title * (this.likeness(clip(content.title, 80)) ?? 0) + (reading === readings[0] ? 0.1 : 0);
      return this.digests.runsOf(content).map((run, at) => {
        const label = content.blocks[run[0] ?? 0]?.label ?? -1;
        const covered = combined(weights.length, [
          [reading.labels[label], 0.6],
          [reading.whole, 0.4],
          ...run.map((index): [number[] | undefined, number] => [reading.blocks[index], 0.4]),
        ]);
        return { content, run, hope: ofPage + dot(weights, covered) - 0.02 * Math.log(1 + at) };
      });
    });
    const parts = runs
      .sort((a, b) => b.hope - a.hope)
      .slice(0, 700)
      .map((part) => ({ ...part, digest: this.digests.digestOf(part.content, part.run) }));
    await this.learn(
      parts.map(({ digest }) => digest),
      'parts',
      share,
    );
    const best = parts
      .filter(({ digest }) => this.cosines.has(digest))
      .sort((a, b) => (this.cosines.get(b.digest) ?? 0) - (this.cosines.get(a.digest) ?? 0));
    for (const { content, run, digest } of best.slice(0, STEP.parts)) {
      const opened = this.opened.get(content.url) ?? new Map<string, string>();
      this.opened.set(content.url, opened);
      for (const index of run) opened.set(content.blocks[index]?.text.slice(0, 40) ?? '', digest);
    }
  }

  private unread(readings: Reading[], among: number): string[] {
    const best = rankPassages(this.query, readings, this).slice(0, among);
    return [...new Set(best.map((passage) => this.textFor(passage)))].filter(
      (text) => !this.cosines.has(text),
    );
  }

  private textFor(passage: Passage): string {
    const { labels, blocks, title } = passage.content;
    let text = this.texts.get(passage);
    text ??= `${clip(labels[blocks[passage.block]?.label ?? -1]?.text ?? title, 60)}: ${textOf(passage).trim()}`;
    this.texts.set(passage, text);
    return text;
  }

  private likeness(text: string): number | undefined {
    const cosine = this.cosines.get(text);
    return cosine === undefined ? undefined : Math.max(0, (cosine - this.floor) / (1 - this.floor));
  }

  /** Embeds the first of the texts, as far as that share of the purse reaches. False if there was none. */
  private async learn(texts: string[], purse: Purse, share = 1): Promise<boolean> {
    const limit = Math.min(BUDGET[purse], this.spent[purse] + share * BUDGET[purse]);
    const affordable: string[] = [];
    for (const text of new Set(texts)) {
      if (this.spent[purse] >= limit || this.mustStop()) break;
      if (this.cosines.has(text) || text === '') continue;
      this.spent[purse] += (text.length + BUDGET.overhead) / (this.embedder.has(text) ? BUDGET.cached : 1);
      affordable.push(text);
    }
    if (affordable.length === 0) return false;
    this.goal ??= (await this.embedder.embed([this.query.goal]))[0] as Float32Array;
    const { goal } = this;
    for (const [at, vector] of (await this.embedder.embed(affordable)).entries())
      this.cosines.set(
        affordable[at] as string,
        vector.reduce((sum, value, index) => sum + value * (goal[index] as number), 0),
      );
    const all = [...this.cosines.values()].sort((a, b) => a - b);
    if (all.length >= 30) this.floor = Math.min(0.95, all[Math.floor(all.length * BUDGET.floor)] ?? 0);
    return true;
  }
}
