/** A batch with `each`, whose steps run once for every row. Its result has an item a row, and none for a step. */
import * as z from 'zod';
import type { Action } from '../actions/action.ts';
import { handlings } from '../actions/output.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import type { Call, Performed } from './execute.ts';
import type { Step } from './request.ts';

/** Whether a field of a step's result tells the caller more than what it asked for. */
function isNews(key: string, schema: z.core.$ZodType | undefined): boolean {
  if (key === 'path' || key === 'note') return true;
  const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  const isEcho = /^(content|images|selected|uploaded|title|url|status|waited_seconds)$/.test(key);
  return inner !== undefined && !isEcho && !handlings.get(inner)?.trusted;
}

/** How far a call has come. */
class RowProgress {
  /** What each row's steps have given. A later step's field replaces an earlier one's. */
  readonly news: Fields[];
  private readonly perRow: number;
  private succeeded = 0;
  private rowStartedAt = Date.now();
  private slowestMs = 0;

  constructor(
    readonly rows: number,
    steps: number,
  ) {
    this.perRow = steps / rows;
    this.news = Array.from({ length: rows }, () => ({}));
  }

  get done(): number {
    return Math.floor(this.succeeded / this.perRow);
  }

  noteSuccess(): void {
    if (++this.succeeded % this.perRow > 0) return;
    this.slowestMs = Math.max(this.slowestMs, Date.now() - this.rowStartedAt);
    this.rowStartedAt = Date.now();
  }

  /** A row that the deadline would cut in two is not begun. */
  checkTime(deadlineAt = Number.POSITIVE_INFINITY): void {
    if (this.succeeded % this.perRow > 0 || Date.now() + 2 * this.slowestMs < deadlineAt) return;
    throw new TabwardenError(
      'insufficient_time',
      'The call has too little time left, so the row was not begun. Send the rest in another call.',
    );
  }

  failure(cause: string): string {
    const { done, rows, succeeded, perRow } = this;
    const earlier = done === 1 ? 'Row 1 was done' : `Rows 1 to ${done} were done`;
    const [place = '', how = 'failed'] = /^Step \d+ of \d+ (failed|was cut off): /.exec(cause) ?? [];
    const sentences = [
      `Row ${done + 1} of ${rows} ${how} at step ${(succeeded % perRow) + 1} of ${perRow}:`,
      // What a server answered ends as it likes.
      cause.slice(place.length).replace(/(?<![.!?…])$/, '.'),
      done > 0 && `${earlier}${cause.includes("An earlier step's") ? ', unless that write was of one' : ''}.`,
      done + 1 < rows && 'No later row was begun.',
    ];
    return sentences.filter(Boolean).join(' ');
  }
}

/** Has `run` perform the call, and tells of it by rows if it has any. */
export async function byRows(
  call: Call<Action>,
  run: (call: Call<Action>) => Promise<Performed>,
): Promise<Performed> {
  const { rows, signal, options } = call;
  if (!rows) return run(call);
  const progress = new RowProgress(rows, call.steps.length);
  const steps = call.steps.map(({ definition, ...step }): Step<Action> => {
    const runStep: Action['run'] = async (context, input) => {
      progress.checkTime(options.deadlineAt);
      const outcome = await definition.run(context, input);
      const fields = Object.entries(outcome).filter(([key]) => isNews(key, definition.output[key]));
      Object.assign(progress.news[progress.done] ?? {}, Object.fromEntries(fields));
      return outcome;
    };
    return { ...step, definition: { ...definition, run: runStep } };
  });
  const stepEnded: Call<Action>['stepEnded'] = (name, error, details) => {
    if (error === undefined) progress.noteSuccess();
    call.stepEnded(name, error, details);
  };
  // A call that is stuck, or whose browser has crashed, answers with the signal's reason, and not with a result of ours.
  signal.addEventListener('abort', () => {
    const { reason } = signal;
    if (reason instanceof TabwardenError && reason.code !== 'aborted' && progress.done < rows)
      reason.message = progress.failure(reason.message);
  });
  const atDeadline: Call<Action>['atDeadline'] = (account) =>
    call.atDeadline(() => inRows(account(), call, progress));
  return inRows(await run({ ...call, steps, stepEnded, atDeadline }), call, progress);
}

function inRows(
  { outcome, output, ...rest }: Performed,
  call: Call<Action>,
  progress: RowProgress,
): Performed {
  const { done, news, rows } = progress;
  const results = news.slice(0, done).map((fields, at) => ({ row: at + 1, ok: true, ...fields }));
  const stopped = done < rows && {
    message: progress.failure(String((outcome as Fields).message)),
    results: [...results, { row: done + 1, ok: false }],
  };
  const fields = Object.assign({}, ...call.steps.map(({ definition }) => definition.output));
  const item = z.object({ ...fields, row: z.number(), ok: z.boolean() });
  return {
    ...rest,
    outcome: { ...outcome, results, ...stopped },
    output: { ...output, results: z.array(item) },
  };
}
