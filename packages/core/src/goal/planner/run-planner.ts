import type { Outcome } from '../../engine/toolkit.ts';
import { TabwardenError } from '../../shared/result.ts';
import { type Answer, answerFrom, MAX_SKIPPED, offered, type Question } from '../browse/browse.ts';
import { type Lead, LinkFrontier } from '../rank/link-frontier.ts';
import { Query } from '../rank/query.ts';
import { type Reading, read } from '../rank/reading.ts';
import type { GoalContext } from '../runtime/context.ts';
import { LinkOpener } from '../runtime/link-opener.ts';
import type { answer } from '../runtime/output.ts';
import { openPage } from '../runtime/pages.ts';
import type { Reranker } from '../runtime/types.ts';
import { LinkSteps } from './link-steps.ts';
import { PlannerLoop } from './loop.ts';
import type { Planner } from './model.ts';

const MAX_LISTED_STEPS = 25;

/** With no claim to check, the best passages of the visited pages stand in. They never count as `found`. */
async function salvage(
  context: GoalContext,
  query: Query,
  readings: Reading[],
  reranker?: Reranker,
): Promise<Answer> {
  const { status, passages } = await answerFrom(context, query, readings, { reranker });
  return { status: status === 'not_found' || !context.session.readOnly ? 'not_found' : 'partial', passages };
}

function unopened(query: Query, readings: Reading[], start: string): Lead[] {
  const frontier = new LinkFrontier(query);
  for (const url of [start, ...readings.map(({ content }) => content.url)]) frontier.take(url);
  for (const reading of readings) frontier.add(reading);
  return frontier.ranked(readings);
}

/** A run that was stopped may have done a part of its task. */
function sentSince({ session }: GoalContext, time: number): string {
  const { length } = session.readOnly ? [] : session.writesSince(time);
  if (length === 0) return '';
  return ` It sent ${length === 1 ? 'a write' : `${length} writes`}, which may have taken effect. Check on the site before you repeat it.`;
}

/** `browse_for` and `act_for` with a model. Which it is depends only on whether the session is read-only. */
export async function runPlanner(
  context: GoalContext,
  { url, goal, keywords = [] }: Question,
  planner: Planner,
  reranker?: Reranker,
): Promise<Outcome<typeof answer>> {
  context.announce(`Opening ${url}`);
  // An order to act on a site is an order to use its login.
  const links = context.session.readOnly ? await LinkOpener.of(context) : undefined;
  const startedAt = Date.now();
  const first = await (links ? links.start(url, true) : openPage(context, url));
  const loop = new PlannerLoop(context, planner, first, links && new LinkSteps(context, links));
  const taken = (): object => ({
    steps: loop.steps.slice(-MAX_LISTED_STEPS),
    ...(loop.steps.length > MAX_LISTED_STEPS && {
      steps_not_listed: loop.steps.length - MAX_LISTED_STEPS,
    }),
  });
  const hint = keywords.length > 0 ? `\nThe site might use these words: ${keywords.join(', ')}` : '';
  const ending = await loop
    .run(`${goal}${hint}\n\nThe browser is at ${context.redact(url)}`)
    .catch((error) => {
      // What the model had already done is not undone by its failure.
      if (error instanceof TabwardenError) Object.assign(error.fields, taken());
      throw error;
    });
  const query = new Query(goal, loop.current.language, keywords);
  const readings = loop.evidence.contents.map((content) => read(query, content));
  const { status, passages, note } =
    typeof ending === 'string'
      ? {
          ...(await salvage(context, query, readings, reranker)),
          note: `${ending}, so the run was stopped.${sentSince(context, startedAt)}`,
        }
      : ending;
  const { url: finalUrl, title } = loop.current;
  const withheld = links?.report(status === 'found');
  return {
    ...{ status, finalUrl, title, note: [note, withheld?.note].filter(Boolean).join(' ') || undefined },
    ...(withheld?.skipped.length && { skipped: withheld.skipped.slice(0, MAX_SKIPPED) }),
    ...(links && status !== 'found' && { links: offered(context, unopened(query, readings, url)) }),
    ...taken(),
    findings: context.quote(passages),
  };
}
