import type { RowSource } from '../flows/rows.ts';
import { loadFlow, stepsOf } from '../flows/steps.ts';
import type { CallOptions, Result } from '../shared/result.ts';
import type { Engine } from './engine.ts';
import { FlowSession } from './flow-session.ts';
import { type OnStep, runSteps, summaryOf } from './flow-steps.ts';
import { type RowOptions, runRows } from './run-rows.ts';

interface FlowOptions extends CallOptions, RowOptions {
  vars?: Record<string, string>;
  /** Hears of each step that has ended, but for those of a row. They are counted from 1. */
  onStep?: OnStep | undefined;
  /** A CSV file's path, or a list of objects. The steps run once for each row, with its cells as variables. */
  each?: RowSource | undefined;
}

/**
 * Runs a flow in a session of its own, and stops at the first step that fails. With `each`, only that row stops.
 * Throws a `TabwardenError` before any step runs: `invalid_setting` or `action_not_allowed` if the file, a step, a
 * variable, the rows or the report are wrong, and `busy` if another run has the report.
 *
 * @example
 * const { ok, results } = await runFlow(engine, 'report.json', { vars: { month: 'May' } });
 * const { rows } = await runFlow(engine, 'add.json', { each: [{ name: 'Ann' }], report: 'report.csv' });
 */
export async function runFlow(
  engine: Engine,
  file: string,
  { vars, onStep, each, signal, deadlineAt, onApproval, ...forRows }: FlowOptions = {},
): Promise<Result> {
  const options = { signal, deadlineAt, onApproval };
  const flow = loadFlow(file, vars);
  if (each !== undefined) return runRows(engine, flow, each, { ...forRows, onStep }, options);
  const { settings } = engine;
  const steps = stepsOf(flow, [...flow.setup, ...flow.steps], { settings, readOnly: settings.readOnly });
  const session = new FlowSession(engine, options);
  try {
    const result = await runSteps(session, steps, 'flow', onStep);
    return result.ok
      ? { ok: true, ...summaryOf(result.results as Result[], await session.closeBrowser()) }
      : result;
  } finally {
    await session.close();
  }
}
