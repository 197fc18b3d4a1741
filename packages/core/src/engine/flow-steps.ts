/** Runs the steps of a flow, or of its setup, up to the first that fails. */
import type { FlowStep } from '../flows/steps.ts';
import type { Failure, Fields, Result } from '../shared/result.ts';
import type { FlowSession } from './flow-session.ts';

export type OnStep = (step: { step: number; label: string; result: Result }) => void;

/** `last` is of a call that followed the steps. */
export function summaryOf(results: Result[], last: Result): Fields {
  const all = [...results, last];
  const requests = all.flatMap(({ failed_requests = [] }) => failed_requests);
  return {
    results,
    ...(requests.length > 0 && { failed_requests: requests }),
    ...(all.some(({ content_trusted }) => content_trusted === false) && { content_trusted: false }),
  };
}

export async function runSteps(
  session: FlowSession,
  steps: FlowStep[],
  whole: 'flow' | 'setup',
  onStep: OnStep | undefined,
): Promise<Result> {
  const results: Result[] = [];
  const failed = async ({ error, message }: Failure, what: string): Promise<Result> => {
    const step = results.length;
    const picture = await session.screenshot(`step-${step}`);
    return {
      ok: false,
      error,
      message: `${what}: ${message}`,
      step,
      screenshot: picture.path,
      ...summaryOf(results, picture),
    };
  };
  for (const one of steps) {
    const result = await session.step(one);
    const step = results.push(result);
    const label = session.state.redact(one.label);
    onStep?.({ step, label, result });
    const kind = whole === 'flow' ? 'Step' : 'Setup step';
    if (!result.ok) return failed(result, `${kind} ${step} of ${steps.length} (${label}) failed`);
  }
  const end = await session.finishWrites();
  if (end.ok) return { ok: true, results };
  return { ...(await failed(end, `The ${whole} failed after its last step`)), content_trusted: false };
}
