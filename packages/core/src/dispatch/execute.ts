/** The one way in: parse, queue, deadline and abort, policy, run, settle, redact, cap, tag. */
import type { Action, Outcome } from '../actions/action.ts';
import { fieldsOf, parseInput } from '../actions/input.ts';
import { checkAction, parseCall, type Step } from '../actions/table.ts';
import type { Session } from '../session/state.ts';
import { mapStrings } from '../shared/objects.ts';
import { type CallOptions, type Failure, type Fields, type Result, toFailure } from '../shared/result.ts';
import { type Piece, pull, type Text } from '../snapshot/text.ts';
import { CallExecution } from './call-execution.ts';
import { fit } from './fitting.ts';

const piecesOf = (content: Outcome['content']): Piece[] =>
  typeof content === 'string' ? [content] : (content?.pieces ?? []);

function joined(first: Outcome['content'], second: Outcome['content']): string | Text | undefined {
  if (!first || !second) return first || second;
  return { ...(typeof second === 'string' ? {} : second), pieces: [...piecesOf(first), ...piecesOf(second)] };
}

/** A step's text is read before the next step changes the page. */
async function readNow({ settings }: Session, content: Outcome['content']): Promise<string> {
  const { text, rest } = await pull(piecesOf(content), settings.maxChars);
  return rest.length > 0 ? `${text}\n(partial; call this step alone for the rest)\n` : text;
}

/** The page walks its first part while the browser is asked for cookies. */
async function readAhead({ settings }: Session, content: Outcome['content']): Promise<Outcome['content']> {
  if (typeof content !== 'object') return content;
  const { text, rest } = await pull(content.pieces, settings.maxChars);
  return { ...content, pieces: [text, ...rest] };
}

async function perform(
  session: Session,
  steps: Step[],
  isBatch: boolean,
  signal: AbortSignal,
): Promise<Outcome> {
  const turn = new CallExecution(session, signal);
  const results: Fields[] = [];
  let all: Outcome = {};
  let failure: Failure | undefined;
  for (const step of steps) {
    try {
      const { content, images, more, ...fields } = await turn.step(step);
      const text = step === steps.at(-1) ? content : await readNow(session, content);
      results.push({ ok: true, ...fields });
      all = {
        content: joined(all.content, text),
        images: images ? [...(all.images ?? []), ...images] : all.images,
        more,
      };
    } catch (error) {
      signal.throwIfAborted();
      failure = toFailure(error);
      results.push(failure);
      break;
    }
  }
  const report = await turn
    .report(failure !== undefined)
    .catch((error) => (failure ? {} : Promise.reject(error)) as Outcome);
  if (failure && report.changed === false) report.changed = undefined;
  const stopped = failure && {
    ...failure,
    message: `Step ${results.length} of ${steps.length} failed: ${failure.message}`,
  };
  const own = isBatch ? { ok: true, ...stopped, results } : results[0];
  return { ...own, ...report, ...own, ...all, content: joined(all.content, report.content) };
}

/** Runs `work` in the session's queue, and gives every failure the form of a result. */
async function queued(
  session: Session,
  options: CallOptions,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  try {
    return await session.enqueue(options, work);
  } catch (error) {
    return fit(session, toFailure(error), '');
  }
}

/** A call of the `browser` tool. */
export function dispatch(session: Session, input: unknown, options: CallOptions): Promise<Result> {
  return queued(session, options, async (signal) => {
    const { cursor, ...given } = fieldsOf(input);
    if (cursor && cursor !== 'top') {
      checkAction(given, session.settings, session.readOnly);
      session.serve(signal);
      await session.learnCookies();
      return session.cursors.follow(cursor);
    }
    const { steps, isBatch } = parseCall(
      cursor ? { ...given, cursor } : given,
      session.settings,
      session.readOnly,
    );
    const outcome = await perform(session, steps, isBatch, signal);
    const [{ notices, url }, content] = await Promise.all([
      session.afterCall(),
      readAhead(session, outcome.content),
    ]);
    return fit(session, { ...outcome, content, ...notices }, url);
  });
}

/** Runs an action that is not in the table, for code of our own: redacted, but neither capped nor fenced. */
export function dispatchOwn(
  session: Session,
  action: Action,
  input: Fields,
  options: CallOptions,
): Promise<Result> {
  return queued(session, options, async (signal) => {
    const step = { action, input: parseInput('the action', action, input, new Set()) };
    const outcome = await new CallExecution(session, signal)
      .step(step)
      .then((fields) => ({ ok: true, ...fields }), toFailure);
    signal.throwIfAborted();
    const { notices } = await session.afterCall();
    return mapStrings({ ...outcome, ...notices }, session.redact) as Result;
  });
}
