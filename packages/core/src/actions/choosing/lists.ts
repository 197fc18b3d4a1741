/** Opening and closing a dropdown or a menu, and getting to one of its options. */
import { setTimeout as delay } from 'node:timers/promises';
import { unlessGone } from '../../browser/cdp/frame.ts';
import { type Keys, withKeys } from '../../browser/tab/keys.ts';
import { clickOn, type Element, pointAt } from '../../browser/tab/pointer.ts';
import type { FoundOption } from '../../injected/input/dropdowns/choices.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';

/** Suggestions may wait for a pause in the typing that is longer than any timer which settling waits for. */
const SUGGEST_MS = 1200;
const MAX_DEPTH = 3;
const STEP = /\s*(?:->|[>›→])\s*|\s+\/\s+/;

export const isMiss = (error: unknown): error is TabwardenError =>
  error instanceof TabwardenError && error.code === 'no_such_option';

/** False if it was open already. */
export async function open(context: ActionContext, element: Element, nested = false): Promise<boolean> {
  const { tab, settle, retryUntilActionable } = context;
  const { frame, target } = element;
  const state = await frame.call('stateOf', target, nested);
  if (state === 'open') return false;
  if (state === 'hover') {
    const { x, y } = await retryUntilActionable(() => pointAt(element));
    await frame.call('begin');
    await tab.bounded(tab.session.mouse.glideTo({ x, y }));
    await settle({ frame: true });
    if (await frame.call('showsOptions', target)) return true;
  }
  await retryUntilActionable(() => clickOn(tab, element));
  await settle({ frame: true });
  if (await unlessGone(frame.call('prepareFilter', target))) return true;
  await whileLoading(
    context,
    element,
    true,
    async () =>
      (await frame.call('showsOptions', target)) && (await frame.call('fullnessOf', target)) !== 'waiting',
  );
  return true;
}

/** Looks again while the list says that it is loading or a request is open, and with `expects` for a moment anyway. */
async function whileLoading<T>(
  { tab, settings, signal }: ActionContext,
  { frame, target }: Element,
  expects: boolean,
  look: () => Promise<T>,
): Promise<T> {
  const started = Date.now();
  for (;;) {
    const waits = tab.traffic.busy || (await frame.call('fullnessOf', target)) === 'waiting';
    const found = await look();
    if (
      found ||
      Date.now() - started > (waits ? settings.elementTimeout * 1000 : Number(expects) * SUGGEST_MS)
    )
      return found;
    await delay(80, undefined, { signal });
  }
}

export async function close({ tab, settle }: ActionContext, element: Element): Promise<void> {
  const { frame, target } = element;
  for (let level = 0; level === 0 || (level < MAX_DEPTH && (await frame.call('saysOpen', target))); level++) {
    if (await frame.call('staysOpen', target)) {
      await frame.call('aimAtDropdown', target);
      await withKeys(tab, element, (keys) => keys.press('Escape'));
    }
    await settle({ frame: true });
  }
}

/** The last character is a real key, since suggestions often wait for one. */
export async function typeFilter({ settle }: ActionContext, keys: Keys, text: string): Promise<void> {
  const characters = [...text];
  const last = characters.pop() ?? '';
  if (
    (characters.length > 0 && !(await keys.insert(characters.join(''))).typed) ||
    !(await keys.type(last)).typed
  ) {
    const message = `The page moved the focus away from the search field of ${keys.element.target.ref}, so "${text}" was not chosen. Take a snapshot.`;
    throw new TabwardenError('not_actionable', message);
  }
  // A character that is on no keyboard comes without a key.
  if (last > '~') await keys.press('End');
  await settle({ frame: true });
}

/** A dropdown with a search field may list an option only once it has been typed. */
async function byTyping(
  context: ActionContext,
  element: Element,
  wanted: string,
): Promise<FoundOption | undefined> {
  const { frame, target } = element;
  if (!wanted || !(await frame.call('prepareFilter', target))) return undefined;
  const listed = (await frame.call('fullnessOf', target)) === 'full';
  return withKeys(context.tab, element, async (keys) => {
    await typeFilter(context, keys, wanted);
    const look = async (): Promise<FoundOption | undefined> =>
      (await frame.call('findOption', target, wanted, true)) ??
      (await frame.call('seekOption', target, wanted)) ??
      frame.call('findOption', target, wanted, false);
    const found = await whileLoading(context, element, !listed, look);
    if (found) return { ...found, typed: wanted };
    if (await frame.call('prepareFilter', target)) await keys.press('Backspace');
    await context.settle({ frame: true });
    return undefined;
  });
}

async function inBranch(
  context: ActionContext,
  element: Element,
  label: string,
  wanted: string,
  depth: number,
): Promise<FoundOption> {
  const { option } = await reach(context, element, label, MAX_DEPTH);
  const branch = { frame: element.frame, target: { ...option, ref: `"${label}"` } };
  await open(context, branch, true);
  return reach(context, branch, wanted, depth + 1);
}

async function inAnyBranch(
  context: ActionContext,
  element: Element,
  wanted: string,
  depth: number,
): Promise<FoundOption | undefined> {
  const { frame, target } = element;
  for (const label of depth < MAX_DEPTH ? await frame.call('branchesOf', target) : []) {
    const found = await inBranch(context, element, label, wanted, depth).catch((error) =>
      isMiss(error) ? undefined : Promise.reject(error),
    );
    if (found) return found;
  }
  return undefined;
}

/** Makes the option show, in an open list: by typing, scrolling, or opening the menus of a path such as "File > Save". */
export async function reach(
  context: ActionContext,
  element: Element,
  wanted: string,
  depth = 0,
): Promise<FoundOption> {
  const { frame, target } = element;
  const exact = await frame.call('findOption', target, wanted, true);
  if (exact) return exact;
  const [first = '', ...rest] = wanted.split(STEP);
  if (rest.length > 0 && (await frame.call('findOption', target, first, true)))
    return inBranch(context, element, first, rest.join(' > '), 0);
  const found =
    (depth === 0 ? await byTyping(context, element, wanted) : undefined) ??
    (await frame.call('seekOption', target, wanted)) ??
    (await unlessGone(inAnyBranch(context, element, wanted, depth)));
  if (found) return found;
  await frame.call('findOption', target, wanted, true);
  const label = await frame.call('nearestLabel', target, wanted);
  const near =
    (await frame.call('findOption', target, label, true)) ?? (await frame.call('seekOption', target, label));
  if (near) return near;
  throw new TabwardenError(
    'no_such_option',
    `The option "${label}" of ${target.ref} has gone again. Take a snapshot.`,
  );
}
