import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import { clickOn } from '../browser/tab/pointer.ts';
import type { Target } from '../injected/input/targets.ts';
import { TabwardenError } from '../shared/result.ts';
import { type ActionContext, defineAction } from './action.ts';
import { ref } from './fields.ts';
import { ownId, siteText } from './output.ts';

const isMiss = (error: unknown): boolean =>
  error instanceof TabwardenError && error.code === 'no_such_option';

function undone(name: string, wanted: string, holds: string): TabwardenError {
  return new TabwardenError('value_rejected', `"${wanted}" was chosen, but ${name} now holds "${holds}".`);
}

/** A dropdown with a search field may list an option only once it has been typed. */
async function findOption(
  { tab, settle }: ActionContext,
  { frame, target }: Element,
  wanted: string,
): Promise<{ option: Target; label: string; chosen: boolean }> {
  const { keyboard } = tab.page;
  try {
    return await frame.call('findOption', target, wanted);
  } catch (miss) {
    if (!isMiss(miss) || !(await frame.call('prepareFilter', target))) throw miss;
    const listed = await frame.call('showsOptions', target);
    await tab.bounded(keyboard.insertText(wanted));
    await tab.bounded(keyboard.press('End'));
    await settle({ frame: true });
    return frame.call('findOption', target, wanted).catch(async (error) => {
      if (await frame.call('prepareFilter', target)) await tab.bounded(keyboard.press('Backspace'));
      throw isMiss(error) && !listed ? error : miss;
    });
  }
}

async function chooseCustom(context: ActionContext, element: Element, wanted: string): Promise<string> {
  const { tab, retryUntilActionable, settle } = context;
  const { frame, target } = element;
  const wasOpen = await frame.call('isOpen', target);
  if (!wasOpen) {
    await retryUntilActionable(() => clickOn(tab, element));
    await settle({ frame: true });
  }
  const { option, label, chosen } = await findOption(context, element, wanted).catch(async (error) => {
    if (!wasOpen && (await frame.call('showsOptions', target)))
      await tab.bounded(tab.page.keyboard.press('Escape'));
    await settle({ frame: true });
    throw error;
  });
  if (!chosen) await retryUntilActionable(() => clickOn(tab, { frame, target: option }));
  await settle({ frame: true });
  const now = await unlessGone(frame.call('readChoice', target, label));
  if (now && !now.shows) throw undone(await frame.call('called', target), label, now.holds);
  return label;
}

/** Chooses options in a dropdown of any kind, and returns their labels. */
export async function choose(context: ActionContext, element: Element, wanted: string[]): Promise<string[]> {
  const { frame, target } = element;
  const native = await context.retryUntilActionable(() => frame.call('selectNative', target, wanted));
  if (!native) {
    const labels: string[] = [];
    for (const text of wanted) labels.push(await chooseCustom(context, element, text));
    return labels;
  }
  await context.settle();
  const now = await unlessGone(frame.call('readField', target));
  if (now && now.value !== native.join(', '))
    throw undone(await frame.call('called', target), native.join(', '), now.value);
  return native;
}

const option = z.string().max(1000);

export const select = defineAction({
  summary: 'Choose in a native or custom dropdown, by text, or values for several',
  input: { ref, text: option.optional(), values: z.array(option).min(1).max(100).optional() },
  output: { selected: z.union([siteText, z.array(siteText)]), ref: ownId },
  effect: 'interacts',
  check({ text, values }) {
    if (text === undefined && !values) return 'text is required, or values for several options.';
    return !!text && !!values && 'text and values exclude each other. Give one.';
  },
  async run(context, { ref, text, values }) {
    const labels = await choose(context, context.element(ref), values ?? [text as string]);
    return { selected: values ? labels : labels[0], ref };
  },
});
