import { type Result, TabwardenError } from '../../result.ts';
import { type Answer, answerFrom, type Reranker } from '../browse.ts';
import type { Errand } from '../errand.ts';
import { openPage } from '../pages.ts';
import { Query } from '../rank/query.ts';
import { read } from '../rank/reading.ts';
import type { Planner } from './model.ts';
import { Pursuit } from './pursuit.ts';

const MAX_LISTED_STEPS = 25;

/** With no claim to check, the best passages of the visited pages stand in. They never count as `found`. */
async function salvage(errand: Errand, pursuit: Pursuit, goal: string, reranker?: Reranker): Promise<Answer> {
  const query = new Query(goal);
  const readings = pursuit.evidence.surveys.map((survey) => read(query, survey));
  const { status, passages } = await answerFrom(errand, query, readings, reranker);
  return { status: status === 'not_found' || !errand.session.readOnly ? 'not_found' : 'partial', passages };
}

/** `browse_for` and `act_for` with a model. Which it is depends only on whether the session is read-only. */
export async function pursue(
  errand: Errand,
  { url, goal }: { url: string; goal: string },
  planner: Planner,
  reranker?: Reranker,
): Promise<Result> {
  errand.announce(`Opening ${url}`);
  const pursuit = new Pursuit(errand, planner, await openPage(errand, url));
  const taken = (): object => ({
    steps: pursuit.steps.slice(-MAX_LISTED_STEPS),
    ...(pursuit.steps.length > MAX_LISTED_STEPS && {
      steps_not_listed: pursuit.steps.length - MAX_LISTED_STEPS,
    }),
  });
  const ending = await pursuit
    .run(`${goal}\n\nThe browser is at ${errand.session.redact(url)}`)
    .catch((error) => {
      // What the model had already done is not undone by its failure.
      if (error instanceof TabwardenError) Object.assign(error.fields, taken());
      throw error;
    });
  const { status, passages, note } =
    typeof ending === 'string'
      ? { ...(await salvage(errand, pursuit, goal, reranker)), note: `${ending}, so the run was stopped.` }
      : ending;
  const { url: finalUrl, title } = pursuit.current;
  return errand.quote({ ok: true as const, status, finalUrl, title, note, ...taken() }, passages);
}
