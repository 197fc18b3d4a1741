/** A batch with `each`, whose steps run once for every row. Its result has an item a row, and none for a step. */
import * as z from 'zod';
import type { Action } from '../actions/action.ts';
import { handlings } from '../actions/output.ts';
import type { Fields } from '../shared/result.ts';
import type { Call, Performed } from './execute.ts';
import type { Step } from './request.ts';

/** Whether a field of a step's result tells the caller more than what it asked for. */
function isNews(key: string, schema: z.core.$ZodType | undefined): boolean {
  if (key === 'path' || key === 'note') return true;
  const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  const isEcho = /^(content|images|selected|uploaded|title|url|status|waited_seconds)$/.test(key);
  return inner !== undefined && !isEcho && !handlings.get(inner)?.trusted;
}

function stoppedAt(row: number, rows: number, step: string, cause: string): string {
  const earlier = row === 1 ? '' : row === 2 ? ' Row 1 was done.' : ` Rows 1 to ${row - 1} were done.`;
  const later = row < rows ? ' No later row was begun.' : '';
  return `Row ${row} of ${rows} failed at step ${step}: ${cause}${earlier}${later}`;
}

/** Has `run` perform the call, and tells of it by rows if it has any. */
export async function byRows(
  call: Call<Action>,
  run: (call: Call<Action>) => Promise<Performed>,
): Promise<Performed> {
  const { rows } = call;
  if (!rows) return run(call);
  const perRow = call.steps.length / rows;
  const news: Fields[] = Array.from({ length: rows }, () => ({}));
  const steps = call.steps.map(({ definition, ...step }, at): Step<Action> => {
    const runStep: Action['run'] = async (context, input) => {
      const outcome = await definition.run(context, input);
      for (const [key, value] of Object.entries(outcome))
        if (isNews(key, definition.output[key])) (news[Math.floor(at / perRow)] as Fields)[key] = value;
      return outcome;
    };
    return { ...step, definition: { ...definition, run: runStep } };
  });
  let succeeded = 0;
  const stepEnded: Call<Action>['stepEnded'] = (name, error, details) => {
    if (error === undefined) succeeded++;
    call.stepEnded(name, error, details);
  };
  const { outcome, output, ...rest } = await run({ ...call, steps, stepEnded });
  const done = Math.floor(succeeded / perRow);
  const results: Fields[] = news.slice(0, done).map((fields, at) => ({ row: at + 1, ok: true, ...fields }));
  const told: Fields = { ...outcome, results };
  if (done < rows) {
    const cause = String(told.message).replace(/^Step \d+ of \d+ failed: /, '');
    told.message = stoppedAt(done + 1, rows, `${(succeeded % perRow) + 1} of ${perRow}`, cause);
    results.push({ row: done + 1, ok: false });
  }
  const fields = Object.assign({}, ...steps.slice(0, perRow).map(({ definition }) => definition.output));
  const item = z.object({ ...fields, row: z.number(), ok: z.boolean() });
  return { ...rest, outcome: told, output: { ...output, results: z.array(item) } };
}
