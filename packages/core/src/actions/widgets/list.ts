/** Chooses in a dropdown, a list or a menu of any kind, and reads the choice back. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import type { FoundOption } from '../../injected/widgets/choices.ts';
import { TabwardenError } from '../../shared/result.ts';
import { isMiss, type Reached, reach } from './options.ts';
import { close, open } from './popup.ts';
import type { Scope, Widget } from './scope.ts';
import { addTag } from './tag-box.ts';

async function undone(scope: Scope, wanted: string, holds: string): Promise<TabwardenError> {
  const message = `"${wanted}" was chosen, but ${await scope.ask('called')} now holds "${holds}".`;
  return new TabwardenError('value_rejected', message);
}

/** Chooses in a `<select>` or a `<datalist>`, and returns the labels. Nothing for any other field. */
async function chooseNative(scope: Scope, wanted: string[]): Promise<string[] | undefined> {
  const labels = await scope.retry(() => scope.ask('selectNative', wanted));
  if (!labels) return undefined;
  await scope.settle(false);
  const now = await unlessGone(scope.ask('readNative'));
  if (now !== undefined && now !== labels.join(', ')) throw await undone(scope, labels.join(', '), now);
  return labels;
}

interface Chosen {
  found: FoundOption;
  /** The dropdown itself showed the choice, so it should still do so after the next one. */
  shown: boolean;
  opened: boolean;
}

/** A menu that closes and keeps its caption shows what it holds only when it is opened again. */
async function holdsInside(scope: Scope, wanted: string, label: string): Promise<boolean> {
  try {
    await open(scope);
    const { scope: _, ...again } = await reach(scope, wanted);
    const reading = await scope.ask('readChoice', again);
    await close(scope);
    return again.chosen || reading?.verdict === 'shown';
  } catch (error) {
    if (
      !(error instanceof TabwardenError) ||
      !['not_actionable', 'unknown_ref', 'no_such_option'].includes(error.code)
    )
      throw error;
    const message = `"${label}" was clicked, but ${scope.field.ref} could not be opened again to see whether it holds. Take a snapshot before trying again.`;
    throw new TabwardenError('value_rejected', message);
  }
}

/** Scrolling to an option may draw it among other neighbours. Nothing was pressed then, and it is found anew. */
async function pressOption(list: Scope, found: FoundOption, modifiers: string[]): Promise<void> {
  try {
    await list.press(found.option, modifiers);
  } catch (error) {
    if (!(error instanceof TabwardenError) || error.code !== 'unknown_ref') throw error;
    await list.settle();
    const again = await list.ask('findOption', found.label);
    if (!again) throw error;
    found.option = again.option;
    await list.press(again.option, modifiers);
  }
}

async function chooseOne(scope: Scope, wanted: string, adds: boolean, several: boolean): Promise<Chosen> {
  const opened = await open(scope);
  const leave = async (): Promise<void> =>
    opened || (await scope.ask('isMenuBar')) ? close(scope) : scope.settle();
  const { scope: list, ...found } = await reach(scope, wanted).catch(async (error): Promise<Reached> => {
    if (isMiss(error) && (await addTag(scope, wanted, several)))
      return {
        scope,
        option: scope.field,
        label: wanted,
        chosen: true,
        kind: 'plain',
        standing: false,
        others: [],
      };
    if (error.code !== 'read_only') await leave();
    throw error;
  });
  if (found.chosen) {
    await leave();
    return { found, shown: !opened && found.standing, opened: false };
  }
  await pressOption(list, found, adds && found.standing ? ['ControlOrMeta'] : []);
  await scope.settle();
  if (found.kind === 'command') return { found, shown: false, opened: false };
  const now = await unlessGone(scope.ask('readChoice', found));
  if (
    now?.verdict === 'not' ||
    (now?.verdict === 'closed' && !(await holdsInside(scope, wanted, found.label)))
  )
    throw await undone(scope, found.label, now.holds);
  return { found, shown: now?.verdict === 'shown', opened: opened && now !== undefined };
}

/** Returns the labels of the options. `several`: the caller gave a list of values, if only of one. */
export async function choose(scope: Scope, wanted: string[], several: boolean): Promise<string[]> {
  const native = await chooseNative(scope, wanted);
  if (native) return native;
  const all: Chosen[] = [];
  const labels = (): string[] => all.map(({ found }) => found.label);
  for (const text of wanted) {
    const chosen = await chooseOne(scope, text, all.length > 0, several).catch((error) => {
      if (all.length === 0 || !(error instanceof TabwardenError)) throw error;
      throw new TabwardenError(error.code, `Only "${labels().join('", "')}" was chosen. ${error.message}`);
    });
    all.push(chosen);
  }
  for (const { found } of all.slice(0, -1).filter(({ shown }) => shown)) {
    const now = await unlessGone(scope.ask('readChoice', found));
    if (now?.verdict === 'not') throw await undone(scope, labels().join(', '), now.holds);
  }
  // A list for several choices stays open, and would cover the page.
  if (all.some(({ opened }) => opened) && (await unlessGone(scope.ask('saysOpen')))) await close(scope);
  return labels();
}

export const list: Widget = {
  takes: ({ kind }) => kind === 'choice',
  set: (scope, text) => choose(scope, [text], false),
};
