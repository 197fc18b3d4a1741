import type { Block, PageContent } from '../../shared/page-content.ts';
import { coverage, type Hit, type Query, type Source } from './query.ts';
import { type Reading, weigh } from './reading.ts';
import { sentenceOffsets } from './sentences.ts';

/** A sentence or a short row, as a place in a page. */
export interface Passage {
  content: PageContent;
  block: number;
  start: number;
  end: number;
}

export interface Ranked extends Passage {
  score: number;
  /** Which terms it holds itself, as a row of ones and zeros. */
  terms: string;
}

/** How much a term counts for a sentence, by where it stands. */
const PLACE = {
  sentence: 0.75,
  sentenceBefore: 0.4,
  sentenceAfter: 0.2,
  block: 0.35,
  blockBefore: 0.2,
  blockAfter: 0.15,
  section: 0.3,
  label: 0.75,
  title: 0.5,
};
/** Shares of its score that a sentence gains. */
const BONUS = { closeTerms: 0.12, shape: 0.12, paragraph: 0.15, early: 0.05, opening: 0.05, firstPage: 0.3 };
/** A sentence is seldom understood alone, and the answer often follows the one that names the subject. */
const SPILL = { forward: 0.85, back: 0.8 };
const CROWDING = 0.02;
const BLOCKS_PER_PAGE = 60;

export function textOf({ content, block, start, end }: Passage): string {
  return content.blocks[block]?.text.slice(start, end) ?? '';
}

export function passagesIn(content: PageContent, block: number): Passage[] {
  const { text = '', kind } = content.blocks[block] ?? {};
  const offsets = sentenceOffsets(text, kind === 'row');
  return offsets.slice(1).map((end, at) => ({ content, block, start: offsets[at] ?? 0, end }));
}

/** The best sentences of all the pages, best first. */
export function rankPassages(query: Query, readings: Reading[]): Ranked[] {
  const overall = weigh(query, readings);
  const ranked = readings.flatMap((reading, index) => {
    const local = weigh(query, [reading]);
    const weights = overall.map((weight, term) => (weight + (local[term] ?? 0)) / 2);
    const boost = index === 0 ? 1 + BONUS.firstPage * substanceOf(reading.content) : 1;
    return bestBlocks(reading, weights)
      .flatMap((block) => scoreSentences(query, reading, block, weights))
      .map((passage) => ({ ...passage, score: passage.score * boost }));
  });
  return varied(ranked.sort(byScore)).sort(byScore);
}

const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;

/** The tenth sentence with the same terms adds less than the first with others. */
function varied(ranked: Ranked[]): Ranked[] {
  const counts = new Map<string, number>();
  return ranked.map((passage) => {
    const earlier = counts.get(passage.terms) ?? 0;
    if (passage.terms.includes('1')) counts.set(passage.terms, earlier + 1);
    return { ...passage, score: passage.score / (1 + CROWDING * earlier) };
  });
}

/** From 0 for a page of links to 1 for an article, which the caller probably chose for a reason. */
function substanceOf({ blocks }: PageContent): number {
  const prose = blocks.reduce(
    (sum, { text, linked, margin }) => sum + (margin ? 0 : text.length - 2 * linked),
    0,
  );
  return Math.max(0, Math.min(1, prose / 5000));
}

/** Menus, headings and lists of links name a subject; they seldom say anything about it. */
export function worthOf({ text, kind, linked, margin }: Block): number {
  return (margin ? 0.7 : 1) * (kind === 'heading' ? 0.5 : 1) * (1 - 0.7 * (linked / text.length) ** 2);
}

function surroundings(reading: Reading, index: number): Source[] {
  const { blocks } = reading.content;
  const label = blocks[index]?.label ?? -1;
  const near = (step: number): Source[0] =>
    blocks[index + step]?.label === label ? reading.blocks[index + step] : undefined;
  return [
    [near(-1), PLACE.blockBefore],
    [near(1), PLACE.blockAfter],
    [reading.sections[label], PLACE.section],
    [reading.labels[label], PLACE.label],
    [reading.title, PLACE.title],
  ];
}

function bestBlocks(reading: Reading, weights: number[]): number[] {
  return reading.content.blocks
    .map((block, index) => {
      const covered = coverage(weights, [
        [reading.blocks[index], PLACE.sentence],
        ...surroundings(reading, index),
      ]);
      return { index, score: covered * worthOf(block) };
    })
    .filter(({ score }) => score > 0)
    .sort(byScore)
    .slice(0, BLOCKS_PER_PAGE)
    .map(({ index }) => index);
}

function hitsBySentence(passages: Passage[], hits: Hit[]): Hit[][] {
  const grouped: Hit[][] = passages.map(() => []);
  let sentence = 0;
  for (const hit of hits.toSorted((a, b) => a.at - b.at)) {
    while (hit.at >= (passages[sentence]?.end ?? Number.POSITIVE_INFINITY)) sentence++;
    grouped[sentence]?.push(hit);
  }
  return grouped;
}

function scoreSentences(query: Query, reading: Reading, index: number, weights: number[]): Ranked[] {
  const { blocks } = reading.content;
  const block = blocks[index] as Block;
  const passages = passagesIn(reading.content, index);
  const hits = hitsBySentence(passages, reading.hits[index] ?? []);
  const present = hits.map((found) => query.presence(found));
  const around: Source[] = [
    [reading.blocks[index], PLACE.block * Math.min(1, 800 / block.text.length)],
    ...surroundings(reading, index),
  ];
  const standing =
    worthOf(block) *
    (1 + BONUS.paragraph * Math.min(1, block.text.length / 150)) *
    (1 + BONUS.early * (1 - index / blocks.length) ** 4);
  const scores = passages.map((passage, at) => {
    const text = textOf(passage);
    const covered = coverage(weights, [
      [present[at], PLACE.sentence],
      [present[at - 1], PLACE.sentenceBefore],
      [present[at + 1], PLACE.sentenceAfter],
      ...around,
    ]);
    const fit =
      (1 + BONUS.closeTerms * closeness(hits[at] ?? [], weights)) *
      (query.shape?.mark.test(text) ? 1 + BONUS.shape : 1) *
      (at === 0 && blocks[index - 1]?.kind === 'heading' ? 1 + BONUS.opening : 1);
    return covered * fit * standing * plainness(text);
  });
  return passages.map((passage, at) => ({
    ...passage,
    score: Math.max(
      scores[at] ?? 0,
      SPILL.forward * (scores[at - 1] ?? 0),
      SPILL.back * (scores[at + 1] ?? 0),
    ),
    terms: (present[at] ?? []).map((strength) => Number(strength > 0.5)).join(''),
  }));
}

/** A short statement is worth more room than a long one, than code, or than a question. */
function plainness(text: string): number {
  const symbols = (text.match(/[=(){}[\]<>_;]/g)?.length ?? 0) / text.length;
  return (1 - text.length / 4000) * (1 - Math.min(0.15, symbols)) * (/[?？]\s*$/.test(text) ? 0.7 : 1);
}

/** How much of the goal stands close together: 1 if all of it does, 2 if also in the goal's order. */
function closeness(hits: Hit[], weights: number[]): number {
  const best = new Map<number, number>();
  for (const [index, hit] of hits.entries()) {
    const next = hits[index + 1];
    if (!next || next.term === hit.term || next.at === hit.at || next.at - hit.at > 25) continue;
    const value = hit.strength * next.strength * (next.term === hit.term + 1 ? 2 : 1);
    for (const { term } of [hit, next]) best.set(term, Math.max(best.get(term) ?? 0, value));
  }
  return [...best].reduce((sum, [term, value]) => sum + value * (weights[term] ?? 0), 0);
}
