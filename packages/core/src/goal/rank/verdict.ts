import { type Passage, textOf } from './passages.ts';
import { worthOf } from './sentence-evidence.ts';
import { combined, dot, type Query } from './query.ts';
import { type Reading, weigh } from './reading.ts';

export type Status = 'found' | 'partial' | 'not_found';

export interface Verdict {
  status: Status;
  /** The share of the goal that the best passage covers, with its headings, from 0 to 1. */
  confidence: number;
}

const FOUND = 0.62;
const PARTIAL = 0.3;
/** Below this, a passage is no help if much of the goal is on no page at all. */
const DOUBTFUL = 0.45;
const CANDIDATES = 10;
/** How far from a sentence, in characters, a term still belongs to it. */
const REACH = 200;

/** Judges by words alone: `found` says that a passage speaks of all that the goal names. */
export function judge(query: Query, readings: Reading[], ranked: Passage[]): Verdict {
  // Vague words help to rank, but an answer need not repeat them.
  const weights = weigh(query, readings, ({ weight, optional }) => (optional ? 0.15 : weight));
  const confidences = ranked.slice(0, CANDIDATES).map((passage) => {
    const reading = readings.find(({ content }) => content === passage.content) as Reading;
    return confidenceIn(query, reading, passage, weights);
  });
  const confidence = Math.max(0, ...confidences);
  const absent = query.terms.map((_, term) => {
    const count = readings.reduce(
      (sum, { counts, title }) => sum + (counts[term] ?? 0) + (title[term] ?? 0),
      0,
    );
    return count < 0.45 ? 1 : 0;
  });
  const lacksName = query.terms.some(({ essential }, term) => essential && absent[term]);
  const lacksMuch = dot(weights, absent) > 0.4;
  let status: Status = confidence >= FOUND ? 'found' : confidence >= PARTIAL ? 'partial' : 'not_found';
  if (lacksName) status = status === 'found' ? 'partial' : 'not_found';
  if (lacksMuch && confidence < DOUBTFUL) status = 'not_found';
  return { status, confidence };
}

function confidenceIn(query: Query, reading: Reading, passage: Passage, weights: number[]): number {
  const { content, block: index, start, end } = passage;
  const block = content.blocks[index];
  if (!block) return 0;
  const near = reading.hits[index]?.filter(({ at }) => at > start - REACH && at < end + REACH) ?? [];
  const covered = dot(weights, combined(weights.length, [
    [query.presence(near), 1],
    [reading.labels[block.label], 1],
    [reading.title, 0.9],
    [reading.sections[block.label], 0.5],
  ]));
  const around = block.text.slice(Math.max(0, start - REACH), end + REACH);
  const lacksMark = query.shape?.required && !query.shape.mark.test(around);
  const onlyAsks = /[?？]\s*$/.test(textOf(passage)) && end === block.text.length;
  return covered * worthOf(block) * (lacksMark || onlyAsks ? 0.6 : 1);
}
