import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import { withKeys } from '../browser/tab/keys.ts';
import type { Element } from '../browser/tab/pointer.ts';
import { clickOn } from '../browser/tab/pointer.ts';
import type { FoundOption } from '../injected/input/choices.ts';
import type { Reading } from '../injected/input/chosen.ts';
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
  element: Element,
  wanted: string,
): Promise<FoundOption> {
  const { frame, target } = element;
  try {
    return await frame.call('findOption', target, wanted);
  } catch (miss) {
    if (!isMiss(miss) || !(await frame.call('prepareFilter', target))) throw miss;
    const listed = await frame.call('showsOptions', target);
    return withKeys(tab, element, async (keys) => {
      if (!(await keys.insert(wanted)).typed) {
        const message = `The page moved the focus away from the search field of ${target.ref}, so "${wanted}" was neither typed nor chosen. Take a snapshot.`;
        throw new TabwardenError('not_actionable', message);
      }
      await keys.press('End');
      await settle({ frame: true });
      return frame.call('findOption', target, wanted).catch(async (error) => {
        if (await frame.call('prepareFilter', target)) await keys.press('Backspace');
        throw isMiss(error) && !listed ? error : miss;
      });
    });
  }
}

/** False if the dropdown was open already. */
async function open(context: ActionContext, element: Element): Promise<boolean> {
  if (await element.frame.call('isOpen', element.target)) return false;
  await context.retryUntilActionable(() => clickOn(context.tab, element));
  await context.settle({ frame: true });
  return true;
}

async function close({ tab, settle }: ActionContext, element: Element): Promise<void> {
  const { frame, target } = element;
  if (await frame.call('showsOptions', target)) {
    await frame.call('aimAtDropdown', target);
    await withKeys(tab, element, (keys) => keys.press('Escape'));
  }
  await settle({ frame: true });
}

async function clickOption(context: ActionContext, option: Element, adds: boolean): Promise<void> {
  const { tab } = context;
  if (adds) await tab.bounded(tab.page.keyboard.down('ControlOrMeta'));
  try {
    await context.retryUntilActionable(() => clickOn(tab, option));
  } finally {
    if (adds) await tab.bounded(tab.page.keyboard.up('ControlOrMeta'));
  }
}

/** A menu that closes and keeps its caption shows what it holds only when it is opened again. */
async function lookInside(
  context: ActionContext,
  element: Element,
  found: FoundOption,
): Promise<Reading | undefined> {
  try {
    await open(context, element);
    const reading = await element.frame.call('readChoice', element.target, found);
    await close(context, element);
    return reading;
  } catch (error) {
    if (!(error instanceof TabwardenError) || !['not_actionable', 'unknown_ref'].includes(error.code))
      throw error;
    const message = `"${found.label}" was clicked, but ${element.target.ref} could not be opened again to see whether it holds. Take a snapshot before trying again.`;
    throw new TabwardenError('value_rejected', message);
  }
}

interface Chosen {
  found: FoundOption;
  /** The dropdown itself showed the choice, so it should still do so after the next one. */
  shown: boolean;
}

async function chooseCustom(
  context: ActionContext,
  element: Element,
  wanted: string,
  adds: boolean,
): Promise<Chosen> {
  const { frame, target } = element;
  const opened = await open(context, element);
  const found = await findOption(context, element, wanted).catch(async (error) => {
    await (opened ? close(context, element) : context.settle({ frame: true }));
    throw error;
  });
  if (found.chosen) {
    if (opened) await close(context, element);
    return { found, shown: !opened };
  }
  await clickOption(context, { frame, target: found.option }, adds && found.standing);
  await context.settle({ frame: true });
  if (found.kind === 'command') return { found, shown: false };
  const first = await unlessGone(frame.call('readChoice', target, found));
  const now = first?.verdict === 'closed' ? await lookInside(context, element, found) : first;
  if (now?.verdict === 'not' || now?.verdict === 'closed')
    throw undone(await frame.call('called', target), found.label, now.holds);
  return { found, shown: first?.verdict === 'shown' };
}

async function chooseEach(context: ActionContext, element: Element, wanted: string[]): Promise<string[]> {
  const { frame, target } = element;
  const all: Chosen[] = [];
  const labels = (): string[] => all.map(({ found }) => found.label);
  for (const text of wanted) {
    const chosen = await chooseCustom(context, element, text, all.length > 0).catch((error) => {
      if (all.length === 0 || !(error instanceof TabwardenError)) throw error;
      throw new TabwardenError(error.code, `Only "${labels().join('", "')}" was chosen. ${error.message}`);
    });
    all.push(chosen);
  }
  for (const { found } of all.slice(0, -1).filter(({ shown }) => shown)) {
    const now = await unlessGone(frame.call('readChoice', target, found));
    if (now?.verdict === 'not')
      throw undone(await frame.call('called', target), labels().join(', '), now.holds);
  }
  return labels();
}

/** Chooses options in a dropdown of any kind, and returns their labels. */
export async function choose(context: ActionContext, element: Element, wanted: string[]): Promise<string[]> {
  const { frame, target } = element;
  const native = await context.retryUntilActionable(() => frame.call('selectNative', target, wanted));
  if (!native) return chooseEach(context, element, wanted);
  await context.settle();
  const now = await unlessGone(frame.call('readNative', target));
  if (now !== undefined && now !== native.join(', '))
    throw undone(await frame.call('called', target), native.join(', '), now);
  return native;
}

const option = z.string().max(1000);

export const select = defineAction({
  summary: 'Choose in a native or custom dropdown, by text, or values for several',
  hint: 'in any dropdown, list or menu',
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
