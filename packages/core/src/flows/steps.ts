/** From a flow's file to the steps that will run. All are checked before the first one does. */
import type { Definition } from '../actions/action.ts';
import { lookUpAction, type Permissions, TOOL_KEYS } from '../actions/table.ts';
import { parseRequest, type Step } from '../dispatch/request.ts';
import { type Cells, type Filled, filledIn } from '../dispatch/variables.ts';
import { clip } from '../shared/marks.ts';
import { isObject } from '../shared/objects.ts';
import { causeOf, type Fields, invalid, TabwardenError, toFailure } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { flowRefusal, readFlow } from './flow-file.ts';

/** A flow as it was written, but with the steps of each batch in its place. */
export interface Flow {
  file: string;
  setup: Fields[];
  steps: Fields[];
  /** The file's own, and those that the run gives. */
  vars: Map<string, string | number>;
}

export interface FlowStep extends Filled {
  /** Its action and what that looks for, with the variables' names and not their values. */
  label: string;
}

/** These mean something only in the session that gave them. */
const OF_ONE_SESSION = ['ref', 'source_ref', 'target_ref', 'cursor', 'session'];

export function labelOf({ action, role, target, within, url, text, text_gone }: Fields): string {
  const sought = target ?? url ?? (action === 'wait_for' ? (text ?? text_gone) : undefined);
  const quoted = (words: unknown): unknown => words && `"${clip(String(words), 80)}"`;
  return [action, role, quoted(sought), within && `within ${quoted(within)}`].filter(Boolean).join(' ');
}

/** With the action's name as the table spells it. One that is unknown is refused when the step is checked. */
function spelled(step: Fields): Fields {
  try {
    return { ...step, action: lookUpAction(step).name };
  } catch {
    return step;
  }
}

const withoutBatches = (steps: Fields[]): Fields[] =>
  steps
    .map(spelled)
    .flatMap((step): Fields[] =>
      step.action === 'batch' && !step.each && Array.isArray(step.steps) && step.steps.every(isObject)
        ? step.steps.map(spelled)
        : [step],
    );

export function loadFlow(file: string, given: Record<string, string> = {}): Flow {
  const { setup = [], steps, vars } = readFlow(file);
  const all = new Map(Object.entries({ ...vars, ...given }));
  return { file, setup: withoutBatches(setup), steps: withoutBatches(steps), vars: all };
}

/** Reads a step that has its values as the tool will. Throws unless it could run in any session. */
export function checkStep(input: Fields, permissions: Permissions): { name: string; input: Fields } {
  if (input.unrecorded) throw invalid(String(input.unrecorded));
  if (input.each) throw invalid('each belongs to a batch of the tool. A flow takes its rows from --each.');
  const key = OF_ONE_SESSION.find((name) => input[name]);
  if (key) throw invalid(`${key} holds only in the session that gave it. A flow names an element by target.`);
  return parseRequest({ keys: TOOL_KEYS, lookUp: lookUpAction }, input, permissions)
    .steps[0] as Step<Definition>;
}

/** A step with its values. It throws if they do not make one that can run. */
export function stepOf(
  { vars }: Flow,
  step: Fields,
  permissions: Permissions,
  cells: Cells = new Map(),
): FlowStep {
  const filled = filledIn(step, cells, (name) => {
    if (vars.has(name)) return String(vars.get(name));
    throw invalid(
      `The variable ${name} has no value.${didYouMean(name, vars.keys()) || ` Give --var ${name}=<value>.`}`,
    );
  });
  checkStep(filled.input, permissions);
  return { ...filled, label: labelOf(step) };
}

/** Refuses a whole flow for one of its steps. `which` is such as "step 2". */
export function stepRefusal({ file }: Flow, which: string, step: Fields, error: unknown): TabwardenError {
  const problem = `cannot run ${which} (${labelOf(step)}): ${causeOf(error)} No step was run.`;
  const { code, message } = flowRefusal(file, problem);
  return new TabwardenError(
    toFailure(error).error === 'action_not_allowed' ? 'action_not_allowed' : code,
    message,
  );
}

/** Steps that use no row. `kind` is what a message calls one. */
export function stepsOf(flow: Flow, steps: Fields[], permissions: Permissions, kind = 'step'): FlowStep[] {
  return steps.map((step, index) => {
    try {
      return stepOf(flow, step, permissions);
    } catch (error) {
      throw stepRefusal(flow, `${kind} ${index + 1}`, step, error);
    }
  });
}
