/** Checks a flow against its rows, before the first of them runs. */
import type { Permissions } from '../actions/table.ts';
import { columnKey, variablesIn } from '../dispatch/variables.ts';
import { clip } from '../shared/marks.ts';
import { type Fields, invalid } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { flowRefusal } from './flow-file.ts';
import { enteredTexts } from './parameterize.ts';
import { cellsIn, type Rows, rowsRefusal } from './rows.ts';
import { type Flow, stepOf, stepRefusal } from './steps.ts';

function checkColumns({ steps, vars }: Flow, { name, columns }: Rows): void {
  const keys = new Set(columns.map(columnKey));
  const missing = variablesIn(steps).find((one) => !keys.has(columnKey(one)) && !vars.has(one));
  if (missing === undefined) return;
  const hint = didYouMean(missing, columns) || ` Its columns: ${clip(columns.join(', '), 300)}.`;
  throw rowsRefusal(
    name,
    `has no column ${missing}, which the flow uses.${hint} For one value in all rows, give --var "${missing}=<value>".`,
  );
}

/** A flow that still holds the values of its example would enter that again for every row. */
function checkParameterized({ file, steps }: Flow, { name, columns, rows }: Rows): void {
  const used = new Set(variablesIn(steps).map(columnKey));
  const texts = steps.flatMap(enteredTexts).filter(Boolean);
  const isLeft = (column: string, at: number): boolean =>
    !used.has(columnKey(column)) &&
    texts.includes(rows[0]?.[at] as string) &&
    rows.some((row) => row[at] !== rows[0]?.[at]);
  const left = columns.find(isLeft);
  if (left === undefined && columns.some((column) => used.has(columnKey(column)))) return;
  const problem =
    left === undefined
      ? `uses no column of ${name}`
      : `has the first row's ${left} in the place of {{var:${left}}}`;
  throw flowRefusal(
    file,
    `${problem}, so every row would get the same. If it was recorded for the first row, run: tabwarden parameterize ${file} --each ${name}, with the same --report. If that is meant, give the value under vars. No row was begun.`,
  );
}

/** The steps that each row runs. One that no row can run is the flow's fault, and any other only fails its row. */
export function rowStepsOf(flow: Flow, input: Rows, permissions: Permissions): Fields[] {
  // A recording may end by closing the browser, which the run does itself.
  const steps = flow.steps.slice(0, flow.steps.findLastIndex(({ action }) => action !== 'close') + 1);
  if (input.columns.length > 0) checkColumns(flow, input);
  if (input.rows.length === 0) return steps;
  checkParameterized(flow, input);
  for (const [index, step] of steps.entries()) {
    const errors: unknown[] = step.action === 'close' ? [invalid('The rows share one browser.')] : [];
    const canRun = (row: string[]): boolean => {
      try {
        return Boolean(stepOf(flow, step, permissions, cellsIn(input, row)));
      } catch (error) {
        errors[0] ??= error;
        return false;
      }
    };
    const rows = variablesIn(step).length > 0 ? input.rows : input.rows.slice(0, 1);
    if (errors.length > 0 || !rows.some(canRun))
      throw stepRefusal(flow, `step ${index + 1}`, step, errors[0]);
  }
  return steps;
}
