import type { Outcome } from '../../actions/action.ts';
import { causeOf } from '../../shared/result.ts';
import { labelOf } from '../rank/findings.ts';
import { type Passage, rankPassages, textOf } from '../rank/passages.ts';
import { Query } from '../rank/query.ts';
import type { Reading } from '../rank/reading.ts';
import { judge, type Status } from '../rank/verdict.ts';
import type { GoalContext } from '../runtime/context.ts';
import type { answer } from '../runtime/output.ts';
import { loginRequired } from '../runtime/page-actions.ts';
import { isLoginForm } from '../runtime/pages.ts';
import type { Reranker } from '../runtime/types.ts';
import { Exploration } from './explore.ts';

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
  context: GoalContext,
  query: Query,
  readings: Reading[],
  reranker?: Reranker,
): Promise<Answer> {
  const ranked = rankPassages(query, readings);
  const { status } = judge(query, readings, ranked);
  const passages = ranked.filter(({ score }) => score >= FLOOR * (ranked[0]?.score ?? 0));
  if (!reranker || ranked.length === 0) return { status, passages };
  const candidates = ranked.slice(0, RERANKED);
  const shown = candidates.map((one) => ({ text: textOf(one), heading: labelOf(one), url: one.content.url }));
  try {
    const scores = await context.limited((signal) => reranker(query.goal, shown, { signal }));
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
  context: GoalContext,
  { url, goal }: { url: string; goal: string },
  reranker?: Reranker,
): Promise<Outcome<typeof answer>> {
  const query = new Query(goal);
  const exploration = new Exploration(context, query);
  await exploration.run(url);
  const { readings, skipped, pages } = exploration;
  const cutShort = context.outOfTime;
  const { status, passages, note } = await answerFrom(context, query, readings, reranker);
  const { content: first } = readings[0] as Reading;
  if (status !== 'found' && isLoginForm(first)) throw loginRequired(first.url);
  const best = status === 'not_found' ? first : (passages[0]?.content ?? first);
  const notes = [
    cutShort && 'Time ran out before all promising pages were read.',
    readings.some(({ content }) => content.truncated) && 'A page was too large, and only its start was read.',
    note,
  ].filter(Boolean);
  return {
    status,
    finalUrl: best.url,
    title: best.title,
    pages,
    ...(notes.length > 0 && { note: notes.join(' ') }),
    ...(skipped.length > 0 && { skipped: skipped.slice(0, MAX_SKIPPED) }),
    findings: context.quote(passages),
  };
}
