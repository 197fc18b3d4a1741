import { clip } from '../page/marks.ts';
import { causeOf, type Result } from '../result.ts';
import type { Errand } from './errand.ts';
import { Exploration } from './explore.ts';
import { labelOf } from './findings.ts';
import { isLoginForm, loginRequired } from './pages.ts';
import { type Passage, rankPassages, textOf } from './rank/passages.ts';
import { Query } from './rank/query.ts';
import type { Reading } from './rank/reading.ts';
import { judge, type Status } from './rank/verdict.ts';

/** Scores passages for a goal, one number each, higher for better. The passages are untrusted page text. */
export type Reranker = (
  goal: string,
  passages: { text: string; heading: string; url: string }[],
  options: { signal: AbortSignal },
) => Promise<number[]> | number[];

export interface Answer {
  status: Status;
  passages: Passage[];
  note?: string;
}

/** A passage that scores less than this share of the best one is not worth its room. */
const FLOOR = 0.3;
const RERANKED = 100;
const MAX_SKIPPED = 7;

/** The passages that best answer the query, in the reranker's order if there is one and it works. */
export async function answerFrom(
  errand: Errand,
  query: Query,
  readings: Reading[],
  reranker?: Reranker,
): Promise<Answer> {
  const ranked = rankPassages(query, readings);
  const { status } = judge(query, readings, ranked);
  const passages = ranked.filter(({ score }) => score >= FLOOR * (ranked[0]?.score ?? 0));
  if (!reranker || ranked.length === 0) return { status, passages };
  const candidates = ranked.slice(0, RERANKED);
  const shown = candidates.map((one) => ({ text: textOf(one), heading: labelOf(one), url: one.survey.url }));
  try {
    const scores = await errand.limited((signal) => reranker(query.goal, shown, { signal }));
    if (scores.length !== shown.length || !scores.every(Number.isFinite)) {
      throw new Error(`it must return ${shown.length} numbers`);
    }
    const order = candidates.map((passage, index) => ({ ...passage, score: scores[index] ?? 0 }));
    return { status, passages: order.sort((a, b) => b.score - a.score) };
  } catch (error) {
    return { status, passages, note: `The reranker failed (${causeOf(error)}), so its order was not used.` };
  }
}

/** `browse_for` with no model. */
export async function browse(
  errand: Errand,
  { url, goal }: { url: string; goal: string },
  reranker?: Reranker,
): Promise<Result> {
  const query = new Query(goal);
  const exploration = new Exploration(errand, query);
  await exploration.run(url);
  const { readings, skipped, pages } = exploration;
  const cutShort = errand.outOfTime;
  const { status, passages, note } = await answerFrom(errand, query, readings, reranker);
  const { survey: first } = readings[0] as Reading;
  if (status !== 'found' && isLoginForm(first)) throw loginRequired(first.url);
  const best = status === 'not_found' ? first : (passages[0]?.survey ?? first);
  const notes = [
    cutShort && 'Time ran out before all promising pages were read.',
    readings.some(({ survey }) => survey.truncated) && 'A page was too large, and only its start was read.',
    note,
  ].filter(Boolean);
  return errand.quote(
    {
      ok: true as const,
      status,
      finalUrl: best.url,
      title: best.title,
      pages,
      ...(notes.length > 0 && { note: notes.join(' ') }),
      ...(skipped.length > 0 && {
        skipped: skipped.slice(0, MAX_SKIPPED).map(({ url, error }) => ({ url: clip(url, 120), error })),
      }),
    },
    passages,
  );
}
