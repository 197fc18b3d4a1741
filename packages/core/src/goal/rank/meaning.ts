/**
 * How near links and passages come to a goal in meaning. A goal has no time to embed every sentence, so the model reads
 * whole parts of pages, the most hopeful first, and then the sentences of the best.
 */
import { clip } from '../../shared/marks.ts';
import { cached } from '../../shared/objects.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { Cosines } from './cosines.ts';
import type { Embedder } from './embedder.ts';
import { type Fusion, rankPassages } from './passages.ts';
import { combined, dot, type Query } from './query.ts';
import { type Reading, weigh } from './reading.ts';
import { evidenceIn, type Sentence, sentencesOf, worthOf } from './sentence-evidence.ts';
import { type Passage, passagesIn, textOf } from './sentences.ts';

/** A run of sentences under one label. */
interface Part {
  /** The label, and the sentences. */
  text: string;
  sentences: Passage[];
}

const PART = { length: 500, label: 60, worth: 0.6 };
/** The characters that one goal may embed. `shown` is for the parts that a page has when shown, and its HTML lacks. */
const BUDGET = { names: 20_000, best: 16_000, parts: 170_000, shown: 20_000, sentences: 20_000 };
/**
 * `meaning`: its share of a score. `full`: the likeness that counts as a full match, unless a passage comes nearer.
 * `part`: the share of a sentence's likeness that is its part's. `guess`: how much of its part's likeness a sentence is
 * taken to have until it is read. `fit`: how far a sentence's form and place are discounted when its meaning is weighed.
 */
const FUSION = { meaning: 0.55, full: 0.35, part: 0.5, guess: 0.9, foreign: 0.4, name: 0.15, fit: 0.5 };
/** How many to take at a time. */
const STEP = { best: 5, names: 300, moreNames: 30, parts: 20, sentences: 80 };
const MAX_NAME = 80;

export class Meaning implements Fusion {
  private readonly cosines: Cosines<keyof typeof BUDGET>;
  /** By page, its parts, and the text of the part that each sentence is in. */
  private readonly pages = new Map<PageContent, { parts: Part[]; partOf: Map<string, string> }>();
  /** The texts of the parts that come nearest. Their sentences are weighed, whatever their words. */
  private nearest = new Set<string>();
  /** The likeness that counts as a full match. */
  private full = FUSION.full;
  private readonly sentences = new Map<PageContent, Map<number, Sentence[]>>();
  private readonly texts = new Map<Passage, string>();
  private namesRead = false;

  constructor(
    private readonly query: Query,
    embedder: Embedder,
    mustStop: () => boolean,
  ) {
    this.cosines = new Cosines(query.goal, embedder, BUDGET, mustStop);
  }

  /** Small English models make less of other languages. */
  get trust(): number {
    return this.query.language.code === 'en' ? 1 : FUSION.foreign;
  }

  /** From 0 to about 1. */
  readonly ofName = (name: string): number =>
    Math.max(0, (this.cosines.likeness(clip(name, MAX_NAME)) ?? 0) - FUSION.name) * this.trust;

  ofPassage(passage: Passage): number | undefined {
    return this.cosines.likeness(this.textFor(passage));
  }

  sentencesIn(reading: Reading): Sentence[][] {
    const { query } = this;
    const byBlock = cached(
      this.sentences,
      reading.content,
      () => new Map(evidenceIn(query, reading).map((some) => [some[0]?.block ?? 0, some])),
    );
    for (const { text, sentences } of this.pages.get(reading.content)?.parts ?? []) {
      if (!this.nearest.has(text)) continue;
      for (const { block } of sentences) cached(byBlock, block, () => sentencesOf(query, reading, block));
    }
    return [...byBlock].sort(([a], [b]) => a - b).map(([, sentences]) => sentences);
  }

  fuse(sentence: Sentence, byWords: number): number {
    const part = this.cosines.likeness(this.pages.get(sentence.content)?.partOf.get(placeOf(sentence)) ?? '');
    const own = this.ofPassage(sentence) ?? FUSION.guess * (part ?? byWords * this.full);
    const meant = (own + FUSION.part * ((part ?? own) - own)) / this.full;
    return (
      byWords + FUSION.meaning * this.trust * (meant * Math.max(0.1, sentence.fit) ** -FUSION.fit - byWords)
    );
  }

  /** The names of links, best first. False if none was new. */
  learnNames(names: string[]): Promise<boolean> {
    const clipped = names.slice(0, 1000).map((name) => clip(name, MAX_NAME));
    const unknown = [...new Set(clipped)].filter((name) => name && !this.cosines.has(name));
    const count = this.namesRead ? STEP.moreNames : STEP.names;
    this.namesRead = true;
    return this.cosines.learn(unknown.slice(0, count), 'names');
  }

  /** Reads those of the best sentences that it has not read. */
  async learnBest(readings: Reading[]): Promise<void> {
    await this.cosines.learn(this.best(readings, STEP.best), 'best');
    this.measure(readings);
  }

  /** Looks for passages that share no word with the goal, in the pages that are new. False if none is. */
  async deepen(readings: Reading[]): Promise<boolean> {
    const { cosines, pages } = this;
    const fresh = readings.filter(({ content }) => !pages.has(content));
    if (fresh.length === 0) return false;
    const seen = new Set([...pages.keys()].map(({ url }) => url));
    for (const { content } of fresh) {
      const parts = partsOfPage(content);
      const places = parts.flatMap(({ text, sentences }) =>
        sentences.map((one) => [placeOf(one), text] as const),
      );
      pages.set(content, { parts, partOf: new Map(places) });
    }
    await cosines.learn(
      fresh.map(({ content }) => clip(content.title, MAX_NAME)),
      'best',
    );
    const purse = fresh.every(({ content }) => seen.has(content.url)) ? 'shown' : 'parts';
    // Pages that come one at a time must each leave some of the budget to the next.
    const share = Math.min(1, fresh.length / 4);
    await cosines.learn(this.hopeful(readings, fresh), purse, share);
    const texts = new Set(
      readings.flatMap(({ content }) => pages.get(content)?.parts.map(({ text }) => text) ?? []),
    );
    const likeness = (text: string): number => cosines.likeness(text) ?? 0;
    const ordered = [...texts].filter(likeness).sort((a, b) => likeness(b) - likeness(a));
    this.nearest = new Set(ordered.slice(0, STEP.parts));
    this.full = Math.max(this.full, likeness(ordered[0] ?? ''));
    await cosines.learn(this.best(readings, STEP.sentences), 'sentences');
    return true;
  }

  private measure(readings: Reading[]): void {
    for (const text of this.best(readings, STEP.best))
      this.full = Math.max(this.full, this.cosines.likeness(text) ?? 0);
  }

  /** The parts of the fresh pages, by what their words and their page's title promise. */
  private hopeful(readings: Reading[], fresh: Reading[]): string[] {
    const weights = weigh(this.query, readings);
    const parts = fresh.flatMap((reading) => {
      const { content } = reading;
      const ofPage =
        (this.cosines.likeness(clip(content.title, MAX_NAME)) ?? 0) + (reading === readings[0] ? 0.1 : 0);
      return (this.pages.get(content)?.parts ?? []).map(({ text, sentences }, at) => {
        const blocks = [...new Set(sentences.map(({ block }) => block))];
        const covered = combined(weights.length, [
          [reading.labels[content.blocks[blocks[0] ?? 0]?.label ?? -1], 0.6],
          [reading.whole, 0.4],
          ...blocks.map((block): [number[] | undefined, number] => [reading.blocks[block], 0.4]),
        ]);
        return { text, hope: ofPage + dot(weights, covered) - 0.02 * Math.log(1 + at) };
      });
    });
    return parts.sort((a, b) => b.hope - a.hope).map(({ text }) => text);
  }

  private best(readings: Reading[], count: number): string[] {
    return rankPassages(this.query, readings, this)
      .slice(0, count)
      .map((passage) => this.textFor(passage));
  }

  private textFor(passage: Passage): string {
    return cached(this.texts, passage, () => `${subjectOf(passage)}: ${textOf(passage).trim()}`);
  }
}

const placeOf = ({ block, start }: Passage): string => `${block} ${start}`;

/** What a sentence stands under. Alone, many say too little. */
function subjectOf({ content: { labels, blocks, title }, block }: Passage): string {
  return clip(labels[blocks[block]?.label ?? -1]?.text ?? title, PART.label);
}

/** A page's text in pieces of the size that a sentence model understands best. Leaves out menus, headings and lists of links. */
function partsOfPage(content: PageContent): Part[] {
  const parts: Part[] = [];
  let label: number | undefined;
  for (const [index, block] of content.blocks.entries()) {
    if (block.margin || worthOf(block) < PART.worth) continue;
    for (const sentence of passagesIn(content, index)) {
      const text = textOf(sentence).trim();
      let part = parts.at(-1);
      if (!part || block.label !== label || part.text.length + text.length > PART.length) {
        part = { text: `${subjectOf(sentence)}:`, sentences: [] };
        parts.push(part);
        label = block.label;
      }
      part.text += ` ${text}`;
      part.sentences.push(sentence);
    }
  }
  return parts;
}
