/** From a call's input to the steps that it may run. */
import { isLoopback } from '@tabwarden/policy';
import type { Definition } from '../actions/action.ts';
import { LIMITS } from '../actions/fields.ts';
import { fieldsOf, parseInput } from '../actions/input.ts';
import { batch, type Permissions, removedBy } from '../actions/table.ts';
import { type Fields, invalid, TabwardenError } from '../shared/result.ts';
import { cellsOf, filledIn, typingLiterally, variablesIn } from './variables.ts';

/** How the inputs of one tool are read. */
export interface Vocabulary<D extends Definition> {
  /** The fields of all its actions. A model may send those that it does not mean as blanks. */
  keys?: ReadonlySet<string>;
  /** What the input asks for, and the fields that are for that. */
  lookUp(given: Fields): { name: string; definition: D | typeof batch; fields: Fields };
}

export interface Step<D extends Definition> {
  name: string;
  definition: D;
  input: Fields;
}

export interface Request<D extends Definition> {
  /** None if the call only follows a cursor. */
  steps: Step<D>[];
  isBatch: boolean;
  /** With `each`, how many rows share the steps, in equal parts. */
  rows?: number;
  cursor?: unknown;
}

function permit(name: string, definition: Definition, permissions: Permissions): void {
  const reason = removedBy(name, definition, permissions);
  if (reason) throw new TabwardenError('action_not_allowed', `${name} is not offered: ${reason}.`);
}

/** A dev server speaks http, so under `--dev` that is what `localhost:5173` means. */
function withLocalScheme(fields: Fields, { settings }: Permissions): Fields {
  const url = `http://${String(fields.url).trim()}`;
  return settings.dev && isLoopback(url) ? { ...fields, url } : fields;
}

/** What is not offered is refused first, so that nobody corrects its fields for nothing. */
function parseStep<D extends Definition>(
  tool: Vocabulary<D>,
  given: Fields,
  permissions: Permissions,
): Step<D | typeof batch> {
  const { name, definition, fields } = tool.lookUp(given);
  permit(name, definition, permissions);
  const input = parseInput(name, definition, withLocalScheme(fields, permissions), tool.keys);
  // Messages quote the URL, and a password in it can be found there only if its spaces and quotes are escaped.
  const url = typeof input.url === 'string' ? URL.parse(input.url) : null;
  return { name, definition, input: url?.password ? { ...input, url: url.href } : input };
}

/** Has a refusal say which part of a batch it is for. */
function located<T>(place: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (error instanceof TabwardenError) error.message = `${place}: ${error.message} No step was run.`;
    throw error;
  }
}

/** Checks a whole call, so that a batch with a bad step does not start. */
export function parseRequest<D extends Definition>(
  tool: Vocabulary<D>,
  { cursor, ...given }: Fields,
  permissions: Permissions,
): Request<D> {
  if (cursor && cursor !== 'top') {
    const { name, definition } = tool.lookUp(given);
    permit(name, definition, permissions);
    return { steps: [], isBatch: false, cursor };
  }
  const whole = parseStep(tool, cursor ? { ...given, cursor } : given, permissions);
  if (whole.definition !== batch) return { steps: [whole as Step<D>], isBatch: false };
  const { steps: written, each = [] } = whole.input as { steps: unknown[]; each?: unknown[] };
  const inBatch = (fields: Fields): Step<D> => {
    if (fields.session && fields.session !== given.session)
      throw invalid('session belongs on the batch, not on a step.');
    const step = parseStep(tool, fields, permissions);
    if (step.definition === batch) throw invalid('action: a batch cannot hold a batch.');
    return step as Step<D>;
  };
  if (each.length === 0) {
    // A model that must fill in every field sends an empty list for none.
    if (given.each !== undefined && variablesIn(written).length > 0)
      throw invalid('each has no rows, so the variables have no values. No step was run.');
    const steps = written.map((one, index) => located(`steps[${index}]`, () => inBatch(fieldsOf(one))));
    return { steps, isBatch: true };
  }
  if (each.length * written.length > LIMITS.stepsOfRows)
    throw invalid(
      `each: ${each.length} rows of ${written.length} steps are over the limit of ${LIMITS.stepsOfRows} steps. Send fewer rows at a time.`,
    );
  const steps = each.flatMap((row, at) => {
    const cells = located(`each, row ${at + 1}`, () => cellsOf(row));
    return written.map((one, index) =>
      located(`each, row ${at + 1}, steps[${index}]`, () => {
        const { input, literal } = filledIn(fieldsOf(one), cells, (name) => {
          throw invalid(`The row has no ${name}.`);
        });
        const step = inBatch(input);
        return literal ? { ...step, definition: typingLiterally(step.definition) } : step;
      }),
    );
  });
  return { steps, isBatch: true, rows: each.length };
}
