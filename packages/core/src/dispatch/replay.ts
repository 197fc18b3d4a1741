/** A step as a flow would repeat it: by names, which hold in another session, and without passwords. */
import type { Action, ActionContext } from '../actions/action.ts';
import { refIn } from '../actions/extracting/next.ts';
import { typesCharacter } from '../actions/keys.ts';
import { ENDS } from '../actions/targeting.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Fields } from '../shared/result.ts';
import { namingOf } from '../snapshot/naming.ts';
import type { Step } from './request.ts';

/** These only show the way to an agent. */
const LOOKING = ['snapshot', 'find', 'console', 'network', 'inspect'];
const ONLY_SECRET = /^\{\{\s*secret\s*:[^{}]+\}\}\n?$/i;
const UNNAMED =
  'Nothing tells this element from the others by name. Write a target with nth, or remove the step.';

async function typesPassword({ tab, element }: ActionContext, name: string, input: Fields): Promise<boolean> {
  const isKey = name === 'press_key' && typesCharacter(String(input.key));
  if (!isKey && (!input.text || ONLY_SECRET.test(String(input.text)))) return false;
  if (input.ref) {
    const { frame, target } = element(String(input.ref));
    return (await frame.call('inspectField', target)).password;
  }
  if (!isKey) return false;
  return (await inEveryFrame(tab, (frame) => frame.call('focusedField', false))).some(
    (field) => field?.password,
  );
}

/** It is asked before the step runs, while the element is still there. `input` has a ref in the place of a target. */
export async function replayOf(
  context: ActionContext,
  { name, input: given }: Step<Action>,
  input: Fields,
): Promise<Fields | undefined> {
  if (LOOKING.includes(name) || (name === 'tabs' && !given.tab_id)) return undefined;
  const { ref, source_ref, target_ref, ...others } = given;
  const step: Fields = { action: name };
  for (const [key, value] of Object.entries({ ref, source_ref, target_ref })) {
    if (!value) continue;
    const naming = await namingOf(context.tab, context.element(String(value)));
    if (!naming) step.unrecorded = UNNAMED;
    else Object.assign(step, key === 'ref' ? naming : { [ENDS[key as keyof typeof ENDS]]: naming });
  }
  Object.assign(step, others);
  const next = given.next && refIn(String(given.next));
  if (next) {
    step.next = (await namingOf(context.tab, context.element(String(next))))?.target;
    if (!step.next) step.unrecorded = UNNAMED;
  }
  if (!(await typesPassword(context, name, input))) return step;
  const variable =
    String(step.target ?? '')
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.slice(0, 3)
      .join('_') ?? 'password';
  if (name === 'press_key') return { ...step, key: '{{var:key}}' };
  return { ...step, text: `{{var:${variable}}}${String(given.text).endsWith('\n') ? '\n' : ''}` };
}
