import { stepsOf } from '../flows/steps.ts';
import type { CallOptions, Failure, Fields, Result } from '../shared/result.ts';
import type { Engine } from './engine.ts';
import type { Session } from './session.ts';

interface FlowOptions extends CallOptions {
  vars?: Record<string, string>;
  /** Hears of each step that has ended. They are counted from 1. */
  onStep?(step: { step: number; label: string; result: Result }): void;
}

/** A step whose write is held ends when the operator has decided. */
async function decided(session: Session, first: Result, options: CallOptions): Promise<Result> {
  let result = first;
  while (result.error === 'approval_pending')
    result = await session.call({ action: 'wait_for', approval: result.approval }, options);
  const { images: _, ...fields } = result;
  return fields as Result;
}

/** Waits for the writes that are pending, or that the last input's timers have yet to send. */
async function finish(session: Session, options: CallOptions): Promise<Result> {
  for (;;) {
    const result = await session.perform('finishWrites', {}, options);
    const last = await decided(session, result, options);
    if (result.ok || !last.ok) return last;
  }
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
  { vars = {}, onStep, signal, deadlineAt, onApproval }: FlowOptions = {},
): Promise<Result> {
  const options = { signal, deadlineAt, onApproval };
  const { settings } = engine;
  const steps = stepsOf(file, vars, { settings, readOnly: settings.readOnly });
  const session = engine.openSession({ keepLogins: true, unattended: true });
  const results: Result[] = [];
  const summary = (last: Result[]): Fields => {
    const all = [...results, ...last];
    const requests = all.flatMap(({ failed_requests = [] }) => failed_requests);
    return {
      results,
      ...(requests.length > 0 && { failed_requests: requests }),
      ...(all.some(({ content_trusted }) => content_trusted === false) && { content_trusted: false }),
    };
  };
  const failed = async ({ error, message }: Failure, what: string): Promise<Result> => {
    const step = results.length;
    const picture = await session.call({ action: 'screenshot', filename: `step-${step}` }, options);
    return {
      ok: false,
      error,
      message: `${what}: ${message}`,
      step,
      screenshot: picture.path,
      ...summary([picture]),
    };
  };
  try {
    for (const { input, label } of steps) {
      const result = await decided(session, await session.call(input, options), options);
      const step = results.push(result);
      onStep?.({ step, label: session.redact(label), result });
      if (!result.ok)
        return await failed(result, `Step ${step} of ${steps.length} (${session.redact(label)}) failed`);
    }
    const end = await finish(session, options);
    if (!end.ok)
      return { ...(await failed(end, 'The flow failed after its last step')), content_trusted: false };
    return { ok: true, ...summary([await session.call({ action: 'close' }, options)]) };
  } finally {
    await session.close();
  }
}
