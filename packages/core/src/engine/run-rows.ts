/** Runs a flow once for each row that its report does not have yet. */
import { Report, type RowOutcome, reportBeside } from '../flows/report.ts';
import { rowStepsOf } from '../flows/row-steps.ts';
import { cellsIn, type RowSource, type Rows, readRows } from '../flows/rows.ts';
import { type Flow, type FlowStep, labelOf, stepOf, stepsOf } from '../flows/steps.ts';
import { cancelled } from '../shared/call-queue.ts';
import {
  type CallOptions,
  causeOf,
  type Failure,
  type Result,
  TabwardenError,
  toFailure,
} from '../shared/result.ts';
import type { Engine } from './engine.ts';
import { FlowSession } from './flow-session.ts';
import { type OnStep, runSteps } from './flow-steps.ts';
import { RowRunner } from './row-runner.ts';

export interface RowOptions {
  /** The CSV file that says which rows are done. For `rows.csv` it is `rows.report.csv`, and a list has none. */
  report?: string | undefined;
  /** Of a CSV file that is not in UTF-8 and has no byte-order mark, such as `windows-1252`. */
  encoding?: string | undefined;
  /** Ends the run after the current row, where `signal` cuts that off. */
  stop?: AbortSignal | undefined;
  /** Hears of each row that has ended. `row` counts from 1, and `left` is how many this run has yet to begin. */
  onRow?: ((row: RowOutcome & { row: number; left: number }) => void) | undefined;
}

const IN_FLIGHT: RowOutcome = {
  status: 'unknown',
  message: 'It had begun to write when this was noted. If no run is at work on it, look at the site.',
};

function resultOf(
  { rows: all }: Rows,
  report: Report,
  earlier: number,
  stopped: Failure | undefined,
): Result {
  const rows = report.outcomes.flatMap((outcome, at) => (outcome ? { row: at + 1, ...outcome } : []));
  const count = (wanted: string): number => rows.filter(({ status }) => status === wanted).length;
  const [done, failed, unknown] = [count('done'), count('failed'), count('unknown')];
  const fields = {
    ...{ done, failed, unknown, not_begun: all.length - rows.length, done_before: earlier },
    ...(report.path && { report: report.path }),
    rows,
    ...(rows.some(({ message }) => message) && { content_trusted: false }),
  };
  if (stopped) return { ...stopped, ...fields };
  if (done === all.length) return { ok: true, ...fields };
  const sentences = [
    `${all.length - done} of ${all.length} rows ${all.length - done === 1 ? 'is' : 'are'} not done.`,
    failed > 0 && `Correct those that failed, and run ${report.path ? 'it' : 'only those'} again.`,
    unknown > 0 &&
      `Look on the site for each that is unknown${report.path ? ', and change its status in the report to done or failed' : ''}.`,
  ];
  return { ok: false, error: 'rows_not_done', message: sentences.filter(Boolean).join(' '), ...fields };
}

export async function runRows(
  engine: Engine,
  flow: Flow,
  source: RowSource,
  { report: path, encoding, stop, onRow, onStep }: RowOptions & { onStep: OnStep | undefined },
  options: CallOptions,
): Promise<Result> {
  const permissions = { settings: engine.settings, readOnly: engine.settings.readOnly };
  const input = await readRows(source, encoding);
  const setup = stepsOf(flow, flow.setup, permissions, 'setup step');
  const written = rowStepsOf(flow, input, permissions);
  const report = await Report.open(
    path ?? (typeof source === 'string' ? reportBeside(source) : undefined),
    input,
  );
  const { due } = report;
  const earlier = report.outcomes.filter((outcome) => outcome?.status === 'done').length;
  const session = new FlowSession(engine, options);

  async function runRow(runner: RowRunner, at: number): Promise<RowOutcome> {
    const cells = input.rows[at] as string[];
    const steps: FlowStep[] = [];
    for (const step of written) {
      try {
        steps.push(stepOf(flow, step, permissions, cellsIn(input, cells)));
      } catch (error) {
        const message = `Step ${steps.length + 1} (${labelOf(step)}) cannot run: ${causeOf(error)}`;
        return { status: 'failed', message: session.state.redact(message) };
      }
    }
    await runner.prepare();
    const beforeWrite = (): void => void (report.outcomes[at] === IN_FLIGHT || report.set(at, IN_FLIGHT));
    return runner.run({ number: at + 1, cells, steps, beforeWrite });
  }

  /** Gives what kept it from trying every row. */
  async function runAll(): Promise<Failure | undefined> {
    const prepared = await runSteps(session, setup, 'setup', onStep);
    if (!prepared.ok) return prepared;
    const runner = new RowRunner(session);
    for (const [begun, at] of due.entries()) {
      if (options.signal?.aborted) throw cancelled();
      if (Date.now() >= Number(options.deadlineAt))
        throw new TabwardenError('timeout', 'The deadline passed.');
      if (stop?.aborted) throw new TabwardenError('aborted', `The run was stopped before row ${at + 1}.`);
      const outcome = await runRow(runner, at);
      report.set(at, outcome);
      onRow?.({ row: at + 1, ...outcome, left: due.length - begun - 1 });
    }
    await session.closeBrowser();
    return undefined;
  }

  try {
    return resultOf(input, report, earlier, due.length > 0 ? await runAll().catch(toFailure) : undefined);
  } finally {
    await session.close();
    await report.close();
  }
}
