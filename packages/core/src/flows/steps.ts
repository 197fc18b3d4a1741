/** From a flow's file to the steps that will run. All are checked before the first one does. */
import { lookUpAction, type Permissions, TOOL_KEYS } from '../actions/table.ts';
import { parseRequest } from '../dispatch/request.ts';
import { clip } from '../shared/marks.ts';
import { isObject, mapStrings } from '../shared/objects.ts';
import { causeOf, type Fields, invalid, TabwardenError, toFailure } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { flowRefusal, readFlow } from './flow-file.ts';

interface FlowStep {
  input: Fields;
  /** Its action and what that looks for, with the variables' names and not their values. */
  label: string;
}

const VARIABLE = /\{\{\s*var\s*:\s*([^{}\s]+)\s*\}\}/gi;
/** These mean something only in the session that gave them. */
const OF_ONE_SESSION = ['ref', 'source_ref', 'target_ref', 'cursor', 'session'];

function labelOf({ action, role, target, within, url, text, text_gone }: Fields): string {
  const sought = target ?? url ?? (action === 'wait_for' ? (text ?? text_gone) : undefined);
  const quoted = (words: unknown): unknown => words && `"${clip(String(words), 80)}"`;
  return [action, role, quoted(sought), within && `within ${quoted(within)}`].filter(Boolean).join(' ');
}

function filledIn(step: Fields, values: Map<string, unknown>): Fields {
  return mapStrings(step, (text) =>
    text.replace(VARIABLE, (_, name: string) => {
      if (values.has(name)) return String(values.get(name));
      throw invalid(
        `The variable ${name} has no value.${didYouMean(name, values.keys()) || ` Give --var ${name}=<value>.`}`,
      );
    }),
  );
}

function check(input: Fields, permissions: Permissions): void {
  if (input.unrecorded) throw invalid(String(input.unrecorded));
  const key = OF_ONE_SESSION.find((name) => input[name]);
  if (key) throw invalid(`${key} holds only in the session that gave it. A flow names an element by target.`);
  parseRequest({ keys: TOOL_KEYS, lookUp: lookUpAction }, input, permissions);
}

export function stepsOf(file: string, vars: Record<string, string>, permissions: Permissions): FlowStep[] {
  const flow = readFlow(file);
  const values = new Map(Object.entries({ ...flow.vars, ...vars }));
  const all = flow.steps.flatMap((step): Fields[] =>
    step.action === 'batch' && Array.isArray(step.steps) && step.steps.every(isObject) ? step.steps : [step],
  );
  return all.map((step, index) => {
    try {
      const input = filledIn(step, values);
      check(input, permissions);
      return { input, label: labelOf(step) };
    } catch (error) {
      const { code, message } = flowRefusal(
        file,
        `cannot run step ${index + 1} (${labelOf(step)}): ${causeOf(error)} No step was run.`,
      );
      const denied = toFailure(error).error === 'action_not_allowed';
      throw new TabwardenError(denied ? 'action_not_allowed' : code, message);
    }
  });
}
