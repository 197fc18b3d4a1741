import type { PageContent } from '../../shared/page-content.ts';
import { dot, type Query } from './query.ts';
import { type Reading, weigh } from './reading.ts';
import { evidenceIn, type Sentence } from './sentence-evidence.ts';
import type { Passage } from './sentences.ts';

export interface Ranked extends Passage {
  score: number;
}

/** Shares of its score that a sentence gains. */
const BONUS = { closeTerms: 0.13, firstPage: 0.8 };
/**
 * A sentence is seldom understood alone, so it has a share of the score of the one before or after it, and a list
 * and the line that introduces it have a share of each other's.
 */
const SPILL = { forward: 0.8, back: 0.83, toList: 0.9, toLead: 0.8, nextItem: 0.02 };
const CROWDING = 0.05;
/**
 * An answer in other words tends to stand near the best match. So that draws the sentences of its section this `share`
 * of the way to its own score. The pull fades with each block between them.
 */
const CONTEXT = { share: 0.45, fade: 0.8 };
const MAX_RANKED = 400;

/** The best sentences of the pages, best first. The first of the readings is the page that the caller chose. */
export function rankPassages(query: Query, readings: Reading[]): Ranked[] {
  const weights = weigh(query, readings);
  const scored = readings.flatMap((reading, index) => {
    const boost = index === 0 ? 1 + BONUS.firstPage * substanceOf(reading.content) : 1;
    return spilled(
      evidenceIn(query, reading),
      ({ fit, covered, close }) =>
        boost * fit * dot(weights, covered) * (1 + BONUS.closeTerms * dot(weights, close)),
    );
  });
  const best = scored
    .filter(({ score }) => score > 0)
    .sort(byScore)
    .slice(0, MAX_RANKED);
  return withContext(varied(best).sort(byScore)).sort(byScore);
}

type Scored = { sentence: Sentence; score: number };

const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;

function spilled(blocks: Sentence[][], scoreOf: (sentence: Sentence) => number): Scored[] {
  const all: Scored[] = [];
  /** By block, its last sentence, with the score that this has by itself. */
  const leads = new Map<number | undefined, { scored: Scored; own: number }>();
  for (const sentences of blocks) {
    const own = sentences.map(scoreOf);
    for (const [at, sentence] of sentences.entries()) {
      const mine = own[at] ?? 0;
      const score = Math.max(mine, SPILL.forward * (own[at - 1] ?? 0), SPILL.back * (own[at + 1] ?? 0));
      const scored = { sentence, score };
      const lead = at === 0 ? leads.get(sentence.content.blocks[sentence.block]?.lead) : undefined;
      if (lead) {
        const share = SPILL.toList - SPILL.nextItem * (sentence.block - lead.scored.sentence.block);
        scored.score = Math.max(score, share * lead.own);
        lead.scored.score = Math.max(lead.scored.score, SPILL.toLead * mine);
      }
      all.push(scored);
      leads.set(sentence.block, { scored, own: mine });
    }
  }
  return all;
}

/** The tenth sentence with the same terms adds less than the first with others. */
function varied(scored: Scored[]): Ranked[] {
  const counts = new Map<string, number>();
  return scored.map(({ sentence: { content, block, start, end, terms }, score }) => {
    const earlier = counts.get(terms) ?? 0;
    if (terms.includes('1')) counts.set(terms, earlier + 1);
    return { content, block, start, end, score: score / (1 + CROWDING * earlier) };
  });
}

function withContext(ranked: Ranked[]): Ranked[] {
  const [best] = ranked;
  const labelOf = ({ content, block }: Passage): number | undefined => content.blocks[block]?.label;
  return ranked.map((passage) => {
    if (passage.content !== best?.content || labelOf(passage) !== labelOf(best)) return passage;
    const share = CONTEXT.share * CONTEXT.fade ** Math.abs(best.block - passage.block);
    return { ...passage, score: passage.score + share * (best.score - passage.score) };
  });
}

/** From 0 for a page of links to 1 for an article, which the caller probably chose for a reason. */
export function substanceOf({ blocks }: PageContent): number {
  const prose = blocks.reduce(
    (sum, { text, linked, margin }) => sum + (margin ? 0 : text.length - 2 * linked),
    0,
  );
  return Math.max(0, Math.min(1, prose / 5000));
}
