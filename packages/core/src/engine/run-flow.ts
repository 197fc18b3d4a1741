import { stepsOf } from '../flows/steps.ts';
import type { CallOptions, Fields, Result } from '../shared/result.ts';
import type { Engine } from './engine.ts';
import type { Session } from './session.ts';

interface FlowOptions extends CallOptions {
  vars?: Record<string, string>;
  /** Hears of each step that has ended. They are counted from 1. */
  onStep?(step: { step: number; label: string; result: Result }): void;
}

/** A step whose write is held ends when the operator has decided. */
async function perform(session: Session, input: Fields, options: CallOptions): Promise<Result> {
  let result = await session.call(input, options);
  while (result.error === 'approval_pending')
    result = await session.call({ action: 'wait_for', approval: result.approval }, options);
  const { images: _, ...fields } = result;
  return fields as Result;
}

/**
 * Runs a flow in a session of its own, and stops at the first step that fails. Throws a `TabwardenError` with the code
 * `invalid_setting` or `action_not_allowed`, before any step runs, if the file, a step or a variable is wrong.
 *
 * @example
 * const { ok, results } = await runFlow(engine, 'report.json', { vars: { month: 'May' } });
 */
export async function runFlow(
  engine: Engine,
  file: string,
  { vars = {}, onStep, ...options }: FlowOptions = {},
): Promise<Result> {
  const { settings } = engine;
  const steps = stepsOf(file, vars, { settings, readOnly: settings.readOnly });
  const session = engine.openSession({ keepLogins: true, unattended: true });
  const results: Result[] = [];
  const summary = (last: Result[]): Fields => {
    const all = [...results, ...last];
    const failed = all.flatMap(({ failed_requests = [] }) => failed_requests);
    return {
      results,
      ...(failed.length > 0 && { failed_requests: failed }),
      ...(all.some(({ content_trusted }) => content_trusted === false) && { content_trusted: false }),
    };
  };
  try {
    for (const { input, label } of steps) {
      const result = await perform(session, input, options);
      const step = results.push(result);
      onStep?.({ step, label: session.redact(label), result });
      if (result.ok) continue;
      const picture = await session.call({ action: 'screenshot', filename: `step-${step}` }, options);
      const message = `Step ${step} of ${steps.length} (${session.redact(label)}) failed: ${result.message}`;
      return {
        ok: false,
        error: result.error,
        message,
        step,
        screenshot: picture.path,
        ...summary([picture]),
      };
    }
    // This waits for the last step's writes, which ending the session would cut off.
    return { ok: true, ...summary([await session.call({ action: 'close' }, options)]) };
  } finally {
    await session.close();
  }
}
