import type { Ranked } from './passages.ts';
import { combined, dot, type Presence, type Query } from './query.ts';
import { type Reading, rarityOf, weigh } from './reading.ts';
import { worthOf } from './sentence-evidence.ts';
import { type Passage, textOf } from './sentences.ts';
import { KEYWORD_WORTH } from './terms.ts';

export type Status = 'found' | 'partial' | 'not_found';

interface Estimate {
  found: boolean;
  /** The share of the goal that the best passage covers, with its headings, from 0 to 1. */
  confidence: number;
  /** The log-odds that the best passages hold the answer. */
  odds: number;
}

export interface Verdict {
  status: Status;
  /** By the goal's own words. Only this may end a search, since a page that is merely on the subject has many keywords. */
  literally: Estimate;
}

/** `found` needs `confidence`, and the `odds`, the `whole` goal, or a `clear` passage with only a few `rivals`. */
const FOUND = { confidence: 0.62, odds: 1, whole: 0.95, clear: 0.8, rivals: 8 };
/** Weights of a logistic regression over the benchmark's questions, for "the findings hold the answer". */
const ANSWERED = { base: -4.2, confidence: 3.3, rarity: 1.4, missing: -3, mark: -1.8 };
/** The same for "the site has no answer". */
const UNANSWERED = {
  base: -0.9,
  confidence: -4.3,
  missing: 6.6,
  name: 2.8,
  mark: 2.4,
  story: -1.9,
  unseen: 5.8,
};
/** The share of its keywords that a site with the answer usually lacks. */
const USUALLY_UNSEEN = 0.4;
/** A passage in which keywords stand for this share of the goal may be the answer in other words. */
const PARAPHRASE = 0.2;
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
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** `ranked` are the passages that may be quoted. */
export function judge(query: Query, readings: Reading[], ranked: Ranked[]): Verdict {
  const { terms, shape } = query;
  const supports = ranked
    .slice(0, CANDIDATES)
    .map((passage) =>
      supportOf(query, readings.find(({ content }) => content === passage.content) as Reading, passage),
    );
  const first = supports.slice(0, 3);
  const counts = terms.map((_, term) =>
    sum(readings.map(({ counts, title }) => (counts[term] ?? 0) + (title[term] ?? 0))),
  );
  // A word that an answer need not repeat still counts for a little.
  const needed = weigh(query, readings, ({ weight, optional, alternative }) =>
    alternative ? 0 : optional ? weight / 2 : weight,
  );
  const offered = weigh(query, readings).map((weight, term) => (terms[term]?.alternative ? weight : 0));
  /** The share of the goal that whole keywords stand for. Each is worth as much as a word of the goal. */
  const standIn = (covered: Presence): number =>
    sum(
      query.keywords.map(
        (keyword) =>
          Math.min(1, ...keyword.terms.map((term) => covered[term] ?? 0)) *
          sum(keyword.terms.map((term) => (offered[term] ?? 0) / KEYWORD_WORTH)),
      ),
    );
  const gapIn = ({ covered }: Support): number =>
    most(needed.map((weight, term) => weight * (1 - (covered[term] ?? 0))));
  const missing = Math.min(1, ...supports.map(gapIn));
  const lacksName = terms.some(({ essential }, term) => essential && (counts[term] ?? 0) < 0.45);
  const lacksMark = shape?.required === true && !first.some(({ marked }) => marked);

  function estimate(withKeywords: boolean): Estimate {
    const confidence = most(
      supports.map(
        ({ covered, worth }) =>
          worth * Math.min(1, dot(needed, covered) + (withKeywords ? standIn(covered) : 0)),
      ),
    );
    const rarities = terms.map(({ weight, optional, alternative }, term) => {
      const share = alternative ? Number(withKeywords) * weight : optional ? 0.15 : Math.min(1, weight);
      return share * rarityOf(readings, term);
    });
    const rarityIn = ({ covered, worth }: Support): number =>
      worth * sum(rarities.map((rarity, term) => rarity * (covered[term] ?? 0) ** 2));
    const odds =
      ANSWERED.base +
      ANSWERED.confidence * confidence +
      ANSWERED.rarity * Math.log(1 + most(first.map(rarityIn))) +
      ANSWERED.missing * missing +
      ANSWERED.mark * Number(lacksMark);
    const standsOut = (ranked[FOUND.rivals]?.score ?? 0) < (ranked[0]?.score ?? 0) / 2;
    const clear = confidence >= (standsOut ? FOUND.clear : FOUND.whole);
    return {
      found: !lacksName && confidence >= FOUND.confidence && (odds >= FOUND.odds || clear),
      confidence,
      odds,
    };
  }

  const literally = estimate(false);
  const { found, confidence } = estimate(true);
  if (found) return { status: 'found', literally };

  const against =
    UNANSWERED.base +
    UNANSWERED.confidence * confidence +
    UNANSWERED.missing * missing +
    UNANSWERED.name * Number(lacksName) +
    UNANSWERED.mark * Number(lacksMark) +
    UNANSWERED.story * Number(STORY.test(query.goal)) +
    UNANSWERED.unseen * (unseenShare(query, readings, counts) - USUALLY_UNSEEN);
  // A sum where one was asked for, or a keyword, may be the answer with no word of the goal.
  const mayAnswer =
    (shape?.telling && supports[0]?.marked) || first.some(({ covered }) => standIn(covered) >= PARAPHRASE);
  const onTheSubject = supports.length > 0 && (against < 0 || (mayAnswer && !lacksName));
  return { status: onTheSubject ? 'partial' : 'not_found', literally };
}

/** The share of the keywords that no page has. `counts` are the mentions of each term. */
function unseenShare({ keywords, terms }: Query, readings: Reading[], counts: number[]): number {
  const telling = keywords.filter((keyword) => keyword.terms.some((term) => terms[term]?.alternative));
  const blocks = sum(readings.map(({ blocks }) => blocks.length));
  // A small site lacks most words, whatever it is about.
  if (telling.length === 0 || blocks < SMALL_SITE) return USUALLY_UNSEEN;
  const unseen = telling.map((keyword) => most(keyword.terms.map((term) => 1 / (1 + (counts[term] ?? 0)))));
  return sum(unseen) / telling.length;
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
