/** Chooses in a dropdown of any kind, and reads the choice back. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import { withKeys } from '../../browser/tab/keys.ts';
import { clickOn, type Element } from '../../browser/tab/pointer.ts';
import type { FoundOption } from '../../injected/input/dropdowns/choices.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';
import { close, isMiss, open, reach, typeFilter } from './lists.ts';

interface Chosen {
  found: FoundOption;
  /** The dropdown itself showed the choice, so it should still do so after the next one. */
  shown: boolean;
  opened: boolean;
}

function undone(name: string, wanted: string, holds: string): TabwardenError {
  return new TabwardenError('value_rejected', `"${wanted}" was chosen, but ${name} now holds "${holds}".`);
}

/** A menu that closes and keeps its caption shows what it holds only when it is opened again. */
async function holdsInside(
  context: ActionContext,
  element: Element,
  wanted: string,
  found: FoundOption,
): Promise<boolean> {
  try {
    await open(context, element);
    const again = await reach(context, element, wanted);
    const reading = await element.frame.call('readChoice', element.target, again);
    await close(context, element);
    return again.chosen || reading?.verdict === 'shown';
  } catch (error) {
    if (
      !(error instanceof TabwardenError) ||
      !['not_actionable', 'unknown_ref', 'no_such_option'].includes(error.code)
    )
      throw error;
    const message = `"${found.label}" was clicked, but ${element.target.ref} could not be opened again to see whether it holds. Take a snapshot before trying again.`;
    throw new TabwardenError('value_rejected', message);
  }
}

/** Whether the widget holds a text that is not among its options: as it did before, or as a tag box does after Enter. */
async function holdsAsChip(context: ActionContext, element: Element, wanted: string): Promise<boolean> {
  const { frame, target } = element;
  if (await frame.call('showsChip', target, wanted)) return true;
  if (!(await frame.call('isTagBox', target)) || !(await frame.call('prepareFilter', target))) return false;
  return withKeys(context.tab, element, async (keys) => {
    await typeFilter(context, keys, wanted);
    await frame.call('holdSubmits', true);
    await keys.press('Enter').finally(() => unlessGone(frame.call('holdSubmits', false)));
    await context.settle({ frame: true });
    if (await frame.call('showsChip', target, wanted)) return true;
    if (await frame.call('prepareFilter', target)) await keys.press('Delete');
    return false;
  });
}

async function chooseCustom(
  context: ActionContext,
  element: Element,
  wanted: string,
  adds: boolean,
): Promise<Chosen> {
  const { frame, target } = element;
  const opened = await open(context, element);
  const found = await reach(context, element, wanted).catch(async (error): Promise<FoundOption> => {
    if (isMiss(error) && (await holdsAsChip(context, element, wanted)))
      return { option: target, label: wanted, chosen: true, kind: 'plain', standing: false, others: [] };
    await (opened || (await frame.call('isMenuBar', target))
      ? close(context, element)
      : context.settle({ frame: true }));
    throw error;
  });
  if (found.chosen) {
    if (opened || (await frame.call('isMenuBar', target))) await close(context, element);
    return { found, shown: !opened && found.standing, opened: false };
  }
  const modifiers = adds && found.standing ? ['ControlOrMeta'] : [];
  await context.retryUntilActionable(() =>
    clickOn(context.tab, { frame, target: found.option }, { modifiers }),
  );
  await context.settle({ frame: true });
  if (found.kind === 'command') return { found, shown: false, opened: false };
  const now = await unlessGone(frame.call('readChoice', target, found));
  if (
    now?.verdict === 'not' ||
    (now?.verdict === 'closed' && !(await holdsInside(context, element, wanted, found)))
  )
    throw undone(await frame.call('called', target), found.label, now.holds);
  return { found, shown: now?.verdict === 'shown', opened: opened && now !== undefined };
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
  // A list for several choices stays open, and would cover the page.
  if (all.some(({ opened }) => opened) && (await unlessGone(frame.call('saysOpen', target))))
    await close(context, element);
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
