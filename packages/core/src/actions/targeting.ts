/** Every action that takes a `ref` also takes a name in its place. */
import * as z from 'zod';
import type { Tab } from '../browser/tab/tab.ts';
import type { Naming } from '../injected/naming/matching.ts';
import type { SessionState } from '../session/state.ts';
import type { Fields } from '../shared/result.ts';
import { markOfNamed } from '../snapshot/naming.ts';
import type { Action } from './action.ts';
import { ref, words } from './fields.ts';

export const NAMING = {
  target: words.optional(),
  role: words.toLowerCase().optional(),
  within: words.optional(),
};

/** The same action, with `target`, `role` and `within` if it takes a `ref`. */
export function withNaming(action: Action): Action {
  const own = action.input.ref;
  if (!own) return action;
  const needsRef = !z.safeParse(own, undefined).success;
  return {
    ...action,
    needsRef,
    input: { ...action.input, ref: ref.optional(), ...NAMING },
    check(input) {
      if (input.ref && input.target) return 'ref and target exclude each other. Give one.';
      if (!input.target && (input.role || input.within))
        return `${input.role ? 'role' : 'within'} narrows a target, which is missing. Give the control's name as target.`;
      if (needsRef && !input.ref && !input.target) return "ref is required, or the control's name as target.";
      return action.check?.({ ...input, ref: input.ref ?? input.target });
    },
  };
}

/** A step's input with a ref in the place of its `target`. */
export async function withRef(
  session: SessionState,
  tab: Tab,
  action: Action,
  input: Fields,
  signal: AbortSignal,
): Promise<Fields> {
  if (!action.input.target || !input.target) return input;
  const { target, role, within, ...others } = input;
  const mark = await markOfNamed(tab, { target, role, within } as Naming, {
    anyPart: action.effect === 'reads',
    timeoutMs: session.settings.elementTimeout * 1000,
    signal,
  });
  return { ...others, ref: session.refs.show(mark) };
}
