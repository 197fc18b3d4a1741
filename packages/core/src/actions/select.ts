import * as z from 'zod';
import { defineAction } from './action.ts';
import { ref } from './fields.ts';
import { ownId, siteText } from './output.ts';
import { choose } from './widgets/list.ts';
import { Scope } from './widgets/scope.ts';

const option = z.string().max(1000);

export const select = defineAction({
  summary:
    'Choose in any dropdown, list, tag box or menu, by its exact text (* for any text; "File > Save" for a submenu), or values for several',
  hint: 'in any dropdown, tag box or menu (File > Save)',
  input: { ref, text: option.optional(), values: z.array(option).min(1).max(100).optional() },
  output: { selected: z.union([siteText, z.array(siteText)]), ref: ownId },
  effect: 'interacts',
  check({ text, values }) {
    if (text === undefined && !values) return 'text is required, or values for several options.';
    return !!text && !!values && 'text and values exclude each other. Give one.';
  },
  async run(context, { ref, text, values }) {
    const labels = await choose(
      new Scope(context, context.element(ref)),
      values ?? [text as string],
      values !== undefined,
    );
    return { selected: values ? labels : labels[0], ref };
  },
});
