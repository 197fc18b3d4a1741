/** A drag has two elements, so one `target` cannot stand for its refs. A flow names them as `source` and `destination`. */
import * as z from 'zod';
import type { Naming } from '../injected/naming/matching.ts';
import type { Action } from './action.ts';
import { ref } from './fields.ts';
import { checkNaming, NAMING, refOfNamed } from './targeting.ts';

/** By the field of each ref, the field that may name it. */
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
