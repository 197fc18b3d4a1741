/** Opening and closing a dropdown or a menu, and typing into its search field. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import type { Keys } from '../../browser/tab/keys.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { Scope } from './scope.ts';

export const MAX_DEPTH = 3;

/** False if it was open already. `nested`: it is an item of a menu. */
export async function open(scope: Scope, nested = false): Promise<boolean> {
  const state = await scope.ask('stateOf', nested);
  if (state === 'open') return false;
  if (state === 'hover') {
    await scope.hover();
    if (await scope.ask('showsOptions')) return true;
  }
  const press = (): Promise<void> => scope.press().then(() => scope.settle());
  if (state === 'unsure') await scope.leaveField();
  await (state === 'unsure' ? scope.search(press) : press());
  if (await unlessGone(scope.ask('prepareFilter'))) return true;
  await scope.whileLoading(
    true,
    async () => (await scope.ask('showsOptions')) && (await scope.ask('fullnessOf')) !== 'waiting',
  );
  return true;
}

/** Escape might close the dialog too, so in one the list is closed as with the pointer, or else left open. */
async function closeInDialog(scope: Scope): Promise<void> {
  const closer = await scope.ask('closerOf');
  if (!closer) return scope.leaveField();
  await scope.press(closer).catch((error) => {
    if (!(error instanceof TabwardenError) || error.code !== 'not_actionable') throw error;
  });
}

export async function close(scope: Scope): Promise<void> {
  const inDialog = await scope.ask('standsInDialog');
  for (
    let level = 0;
    level === 0 || (level < MAX_DEPTH && !inDialog && (await scope.ask('saysOpen')));
    level++
  ) {
    if (await scope.ask('staysOpen')) {
      if (inDialog) await closeInDialog(scope);
      else await scope.ask('aimAtDropdown').then(() => scope.withKeys((keys) => keys.press('Escape')));
    }
    await scope.settle();
  }
}

/** The last character is a real key, since suggestions often wait for one. */
export async function typeFilter(scope: Scope, keys: Keys, text: string): Promise<void> {
  const characters = [...text];
  const last = characters.pop() ?? '';
  if (
    (characters.length > 0 && !(await keys.insert(characters.join(''))).typed) ||
    !(await keys.type(last)).typed
  ) {
    const message = `The page moved the focus away from the search field of ${scope.field.ref}, so "${text}" was not chosen. Take a snapshot.`;
    throw new TabwardenError('not_actionable', message);
  }
  // A character that is on no keyboard comes without a key.
  if (last > '~') await keys.press('End');
  await scope.settle();
}

/** Gives the search field the text that it had. */
export async function restoreFilter(scope: Scope, keys: Keys, text: string): Promise<void> {
  const now = await scope.ask('prepareFilter');
  if (!now || now.text === text) return;
  await (text ? keys.insert(text) : keys.press('Backspace'));
  await scope.settle();
}
