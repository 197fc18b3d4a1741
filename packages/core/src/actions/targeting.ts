/** Every action that takes a `ref` also takes a name in its place. */
import * as z from 'zod';
import type { Naming } from '../injected/naming/matching.ts';
import type { Fields } from '../shared/result.ts';
import { markOfNamed } from '../snapshot/naming.ts';
import type { Action, ActionContext } from './action.ts';
import { ref, words } from './fields.ts';

export const NAMING = {
  target: words.optional(),
  role: words.toLowerCase().optional(),
  within: words.optional(),
  // A model that must fill in every field sends 0 for none.
  nth: z.number().int().min(0).optional(),
};

/** What is wrong with fields that should name one element. */
function checkNaming({ target, role, within, nth }: Naming): string | undefined {
  if (target || (role && (within || nth))) return undefined;
  const given = role ? 'role' : within ? 'within' : 'nth';
  return `${given} narrows a target, which is missing. Give the control's name as target, or role with within or nth.`;
}

const isNamed = ({ target, role, within, nth }: Fields): boolean => Boolean(target || role || within || nth);

/** The same action, with `target`, `role`, `within` and `nth` if it takes a `ref`. */
export function withNaming(action: Action): Action {
  const own = action.input.ref;
  if (!own) return action;
  const needsRef = !z.safeParse(own, undefined).success;
  return {
    ...action,
    needsRef,
    input: { ...action.input, ref: ref.optional(), ...NAMING },
    check(input) {
      if (!isNamed(input))
        return needsRef && !input.ref
          ? "ref is required, or the control's name as target."
          : action.check?.(input);
      if (input.ref)
        return `ref and ${Object.keys(NAMING).find((key) => input[key])} exclude each other. Give one.`;
      return checkNaming(input) ?? action.check?.({ ...input, ref: 'named' });
    },
  };
}

/** The ref of the one element that `naming` fits. `anyPart`: it need be no control. */
export async function refOfNamed(
  { settings, refs, unattended, tab, signal }: ActionContext,
  naming: Naming,
  anyPart = false,
): Promise<string> {
  const timeoutMs = settings.elementTimeout * 1000;
  return refs.show(await markOfNamed(tab, naming, { anyPart, timeoutMs, signal, patient: unattended }));
}

/** A step's input with a ref in the place of its `target`. */
export async function withRef(context: ActionContext, action: Action, input: Fields): Promise<Fields> {
  if (!action.input.target || !isNamed(input)) return input;
  const { target, role, within, nth, ...others } = input;
  const naming = { target, role, within, nth } as Naming;
  return { ...others, ref: await refOfNamed(context, naming, action.effect === 'reads') };
}

/** A drag has two elements, so one `target` cannot stand for its refs. A flow names each by a field of its own. */
export const ENDS = { source_ref: 'source', target_ref: 'destination' } as const;

const naming = z
  .strictObject(NAMING)
  .refine((given) => !checkNaming(given), 'must have a target, or a role with within or nth')
  .optional();

export function withNamedEnds(drag: Action): Action {
  return {
    ...drag,
    input: {
      ...drag.input,
      source_ref: ref.optional(),
      target_ref: ref.optional(),
      source: naming,
      destination: naming,
    },
    listed: drag.input,
    check(input) {
      const [key, name] = Object.entries(ENDS).find(([key, name]) => !input[key] === !input[name]) ?? [];
      return key ? `${key} is required, or in a flow ${name}, but not both.` : drag.check?.(input);
    },
    async run(context, input) {
      const refs = { ...input };
      for (const [key, name] of Object.entries(ENDS))
        refs[key] ??= await refOfNamed(context, input[name] as Naming);
      return drag.run(context, refs);
    },
  };
}
