import type { Meaning } from './meaning.ts';
import type { Ranked } from './passages.ts';
import { combined, dot, type Presence, type Query } from './query.ts';
import { type Reading, rarityOf, weigh } from './reading.ts';
import { worthOf } from './sentence-evidence.ts';
import { type Passage, textOf } from './sentences.ts';
import type { Term } from './terms.ts';

export type Status = 'found' | 'partial' | 'not_found';

export interface Verdict {
  status: Status;
  /** The share of the goal that the best passage covers, with its headings, from 0 to 1. */
  confidence: number;
  /** The log-odds that the best passages hold the answer. */
  odds: number;
}

/** `found` needs `confidence`, and either the `odds` or a `clear` passage with no more than a few `rivals`. */
const FOUND = { confidence: 0.62, odds: 0.9, clear: 0.8, rivals: 8 };
/** Weights of a logistic regression over the tuning questions, for "the findings hold the answer". */
const ANSWERED = { base: -6.2, score: 3.5, rarity: 2, missing: -2.9, standsOut: 1.1, meaning: 3 };
/** The same for "the site has no answer". */
const UNANSWERED = {
  base: -2.3,
  confidence: -3.3,
  missing: 5,
  name: 1.2,
  mark: 2,
  unseen: 4,
  story: -2.5,
  meaning: -3,
};
/** The likeness in meaning that speaks neither for nor against a passage. */
const USUAL = { answered: 0.5, unanswered: 0.35 };
/** In blocks. */
const SMALL_SITE = 200;
const CANDIDATES = 10;
/** How far from a sentence, in characters, a term still belongs to it. */
const REACH = 200;
/** A goal that tells a story before it asks has words that no page need repeat. */
const STORY = /\p{L}[.,] .*[?？]/u;

interface Support {
  covered: Presence;
  /** Less than 1 for a menu, a heading, a question, or a passage without the kind of thing that is asked for. */
  worth: number;
  marked: boolean;
}

const most = (values: number[]): number => Math.max(0, ...values);

/** `ranked` are the passages that may be quoted. */
export function judge(query: Query, readings: Reading[], ranked: Ranked[], meaning?: Meaning): Verdict {
  const best = ranked.slice(0, CANDIDATES);
  const supports = best.map((passage) =>
    supportOf(query, readings.find(({ content }) => content === passage.content) as Reading, passage),
  );
  const counts = query.terms.map((_, term) =>
    readings.reduce((sum, { counts, title }) => sum + (counts[term] ?? 0) + (title[term] ?? 0), 0),
  );
  const lacksName = query.terms.some(({ essential }, term) => essential && (counts[term] ?? 0) < 0.45);
  const likeness = meaning && most(best.slice(0, 5).map((passage) => meaning.ofPassage(passage) ?? 0));
  const trust = meaning?.trust ?? 0;

  function measure(needOf: (term: Term) => number): {
    weights: number[];
    confidence: number;
    missing: number;
  } {
    const weights = weigh(query, readings, needOf);
    const gaps = supports.map(({ covered }) =>
      most(weights.map((weight, term) => weight * (1 - (covered[term] ?? 0)))),
    );
    const confidence = most(supports.map(({ covered, worth }) => worth * dot(weights, covered)));
    return { weights, confidence, missing: Math.min(1, ...gaps) };
  }

  // A word that an answer need not repeat still counts for a little if the answer is to be called found.
  const { confidence, missing } = measure(({ weight, optional }) => (optional ? weight / 2 : weight));
  const rarities = query.terms.map(
    ({ weight, optional }, term) => (optional ? 0.15 : Math.min(1, weight)) * rarityOf(readings, term),
  );
  const top = ranked[0]?.score ?? 0;
  const rarity = most(
    supports.slice(0, 3).map(
      ({ covered, worth }) =>
        worth *
        dot(
          rarities,
          covered.map((share) => share ** 2),
        ),
    ),
  );
  const odds =
    ANSWERED.base +
    ANSWERED.score * top +
    ANSWERED.rarity * Math.log(1 + rarity) +
    ANSWERED.missing * missing +
    ANSWERED.standsOut * (1 - (ranked[30]?.score ?? 0) / (top || 1)) +
    ANSWERED.meaning * trust * ((likeness ?? 0) - USUAL.answered);
  const clear = confidence >= FOUND.clear && (ranked[FOUND.rivals]?.score ?? 0) < top / 2;
  if (!lacksName && confidence >= FOUND.confidence && (odds >= FOUND.odds || clear))
    return { status: 'found', confidence, odds };

  const lenient = measure(({ weight, optional }) => (optional ? 0.15 : weight));
  // On a small site, one mention is many.
  const scale = Math.max(1, SMALL_SITE / readings.reduce((sum, { blocks }) => sum + blocks.length, 1));
  const against =
    UNANSWERED.base +
    UNANSWERED.confidence * lenient.confidence +
    UNANSWERED.missing * lenient.missing +
    UNANSWERED.name * Number(lacksName) +
    UNANSWERED.mark *
      Number(query.shape?.required === true && !supports.slice(0, 3).some(({ marked }) => marked)) +
    UNANSWERED.unseen *
      dot(
        lenient.weights,
        counts.map((count) => 1 / (1 + scale * count)),
      ) +
    UNANSWERED.story * Number(STORY.test(query.goal)) +
    UNANSWERED.meaning * trust * ((likeness ?? 0) - USUAL.unanswered);
  const onTheSubject = lenient.confidence >= FOUND.clear || against < 0;
  return { status: onTheSubject && best.length > 0 ? 'partial' : 'not_found', confidence, odds };
}

function supportOf(query: Query, reading: Reading, passage: Passage): Support {
  const { content, block: index, start, end } = passage;
  const block = content.blocks[index] as Reading['content']['blocks'][number];
  const near = reading.hits[index]?.filter(({ at }) => at > start - REACH && at < end + REACH) ?? [];
  const covered = combined(query.terms.length, [
    [query.presence(near), 1],
    [reading.labels[block.label], 1],
    [reading.blocks[block.lead ?? -1], 0.7],
    [reading.title, 0.9],
    [reading.sections[block.label], 0.5],
  ]);
  const { mark, required } = query.shape ?? {};
  const lacksMark = required && !mark?.test(block.text.slice(Math.max(0, start - REACH), end + REACH));
  const onlyAsks = /[?？]\s*$/.test(textOf(passage)) && end === block.text.length;
  return {
    covered,
    worth: worthOf(block) * (lacksMark || onlyAsks ? 0.6 : 1),
    marked: mark?.test(textOf(passage)) === true,
  };
}
