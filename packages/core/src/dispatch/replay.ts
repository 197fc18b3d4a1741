/** A step as a flow would repeat it: by names, which hold in another session, and without passwords. */
import type { Action, ActionContext } from '../actions/action.ts';
import { refIn } from '../actions/extracting/next.ts';
import { typesCharacter } from '../actions/keys.ts';
import { ENDS } from '../actions/targeting.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Naming } from '../injected/naming/matching.ts';
import { cached } from '../shared/objects.ts';
import type { Fields } from '../shared/result.ts';
import { namingOf } from '../snapshot/naming.ts';
import type { Step } from './request.ts';

/** These only show the way to an agent. */
const LOOKING = ['snapshot', 'find', 'console', 'network', 'inspect'];
const ONLY_SECRET = /^\{\{\s*secret\s*:[^{}]+\}\}\n?$/i;
const UNNAMED = 'No name fits this element. Write a target for it, or remove the step.';

/** The variable for each password that a session has typed. */
const passwords = new WeakMap<object, Map<string, string>>();

/** It is named after the first field that got this password. Another password in such a field gets a number. */
function variableFor({ memory }: ActionContext, password: string, label: unknown): string {
  const known = passwords.get(memory) ?? new Map<string, string>();
  passwords.set(memory, known);
  return cached(known, password, () => {
    const words = String(label ?? '')
      .toLowerCase()
      .match(/[a-z\d]+/g);
    const name = words?.slice(0, 3).join('_') ?? 'password';
    const taken = new Set(known.values());
    let unique = name;
    for (let copy = 2; taken.has(unique); copy++) unique = `${name}_${copy}`;
    return unique;
  });
}

/** The step's result says at once that it has no good name, while the caller can still do it in another way. */
function warnOf({ tabs }: ActionContext, ref: unknown, naming: Naming | undefined): void {
  if (naming && !naming.nth) return;
  const warning = naming
    ? `No name tells ${ref} from others like it, so it is recorded by its place (nth ${naming.nth}). A replay acts on whichever is in that place then.`
    : `No name fits ${ref}, so the flow will not run until its step has a target.`;
  tabs.notices.add('recording', warning, false);
}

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
    warnOf(context, value, naming);
    if (!naming) step.unrecorded = UNNAMED;
    else Object.assign(step, key === 'ref' ? naming : { [ENDS[key as keyof typeof ENDS]]: naming });
  }
  Object.assign(step, others);
  const next = given.next && refIn(String(given.next));
  if (next) {
    const naming = await namingOf(context.tab, context.element(String(next)));
    // `next` takes only a name.
    step.next = naming?.nth ? undefined : naming?.target;
    if (!step.next) {
      step.unrecorded = UNNAMED;
      warnOf(context, next, undefined);
    }
  }
  if (!(await typesPassword(context, name, input))) return step;
  if (name === 'press_key') return { ...step, key: '{{var:key}}' };
  const password = String(given.text).replace(/\n$/, '');
  const enter = String(given.text).slice(password.length);
  return { ...step, text: `{{var:${variableFor(context, password, step.target)}}}${enter}` };
}
