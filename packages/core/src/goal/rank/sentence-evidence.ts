/** What speaks for each sentence of a page. It does not depend on the other pages, so it is worked out once. */
import type { Block } from '../../shared/page-content.ts';
import { combined, dot, type Hit, type Presence, type Query, type Source } from './query.ts';
import { type Reading, weigh } from './reading.ts';
import { type Passage, passagesIn, textOf } from './sentences.ts';

export interface Sentence extends Passage {
  /** How well each term is covered, by the sentence and what stands around it. */
  covered: Presence;
  /** How close each term stands to another: 1 if next to one, 2 if also in the goal's order. */
  close: number[];
  /** What its form and place add to its words, or take from them. */
  fit: number;
  /** Which terms it holds itself, as a row of ones and zeros. */
  terms: string;
}

/** How much a term counts for a sentence, by where it stands. */
const PLACE = {
  sentence: 0.77,
  sentenceBefore: 0.3,
  sentenceAfter: 0.2,
  block: 0.3,
  blockBefore: 0.23,
  section: 0.3,
  label: 0.78,
  title: 0.5,
  page: 0.23,
};
/** Shares of its score that a sentence gains. */
const GAIN = { shape: 0.2, requiredShape: 0.42, early: 0.15, opening: 0.15, label: 0.12, title: 0.1 };
/** Shares that it loses. */
const LOSS = { margin: 0.38, heading: 0.5, links: 0.67, length: 0.38, pageSize: 0.07 };
const BLOCKS_PER_PAGE = 50;
const MAX_LIST = 12;

/** Menus, headings and lists of links name a subject; they seldom say anything about it. */
export function worthOf({ text, kind, linked, margin }: Block): number {
  return (
    (margin ? 1 - LOSS.margin : 1) *
    (kind === 'heading' ? 1 - LOSS.heading : 1) *
    (1 - LOSS.links * (linked / text.length) ** 2)
  );
}

const known = new WeakMap<Reading, Sentence[][]>();

/** The sentences of the page's most promising blocks, by block, in the page's order. */
export function evidenceIn(query: Query, reading: Reading): Sentence[][] {
  const evidence =
    known.get(reading) ?? bestBlocks(query, reading).map((block) => sentencesOf(query, reading, block));
  known.set(reading, evidence);
  return evidence;
}

function surroundings(reading: Reading, index: number): Source[] {
  const { blocks } = reading.content;
  const { label = -1 } = blocks[index] ?? {};
  return [
    [blocks[index - 1]?.label === label ? reading.blocks[index - 1] : undefined, PLACE.blockBefore],
    [reading.sections[label], PLACE.section],
    [reading.labels[label], PLACE.label],
    [reading.title, PLACE.title],
  ];
}

/** With each comes the line that introduces it, or the list that it introduces. */
function bestBlocks(query: Query, reading: Reading): number[] {
  const { blocks } = reading.content;
  const weights = weigh(query, [reading]);
  const best = blocks
    .map((block, index) => {
      const covered = combined(weights.length, [
        [reading.blocks[index], PLACE.sentence],
        ...surroundings(reading, index),
      ]);
      return { index, score: dot(weights, covered) * worthOf(block) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, BLOCKS_PER_PAGE);
  const chosen = new Set<number>();
  for (const { index } of best) {
    chosen.add(index).add(blocks[index]?.lead ?? index);
    for (let item = index + 1; item <= index + MAX_LIST && blocks[item]?.lead === index; item++)
      chosen.add(item);
  }
  return [...chosen].sort((a, b) => a - b);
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

function sentencesOf(query: Query, reading: Reading, index: number): Sentence[] {
  const { blocks, labels, title } = reading.content;
  const { shape, terms } = query;
  const block = blocks[index] as Block;
  const passages = passagesIn(reading.content, index);
  const hits = hitsBySentence(passages, reading.hits[index] ?? []);
  const present = hits.map((found) => query.presence(found));
  const around = combined(terms.length, [
    [reading.blocks[index], PLACE.block * Math.min(1, 800 / block.text.length)],
    [reading.whole, PLACE.page],
    ...surroundings(reading, index),
  ]);
  const standing =
    worthOf(block) *
    (1 + GAIN.label * query.shareOf(labels[block.label]?.text ?? '')) *
    (1 + GAIN.title * query.shareOf(title.split(/ [|—–-] /)[0] ?? '')) *
    (1 + blocks.length / 100) ** -LOSS.pageSize *
    (1 + GAIN.early * (1 - index / blocks.length) ** 4);
  return passages.map((passage, at) => {
    const text = textOf(passage);
    const covered = combined(terms.length, [
      [present[at], PLACE.sentence],
      [present[at - 1], PLACE.sentenceBefore],
      [present[at + 1], PLACE.sentenceAfter],
      [around, 1],
    ]);
    const fit =
      (shape?.mark.test(text) ? 1 + (shape.required ? GAIN.requiredShape : GAIN.shape) : 1) *
      (at === 0 && blocks[index - 1]?.kind === 'heading' ? 1 + GAIN.opening : 1);
    return {
      ...passage,
      covered,
      close: closeness(hits[at] ?? [], terms.length),
      fit: fit * standing * Math.exp((-LOSS.length * text.length) / 300),
      terms: (present[at] ?? []).map((strength) => Number(strength > 0.5)).join(''),
    };
  });
}

function closeness(hits: Hit[], terms: number): number[] {
  const close: number[] = new Array(terms).fill(0);
  for (const [index, hit] of hits.entries()) {
    const next = hits[index + 1];
    if (!next || next.term === hit.term || next.at === hit.at || next.at - hit.at > 25) continue;
    const value = hit.strength * next.strength * (next.term === hit.term + 1 ? 2 : 1);
    for (const { term } of [hit, next]) close[term] = Math.max(close[term] ?? 0, value);
  }
  return close;
}
