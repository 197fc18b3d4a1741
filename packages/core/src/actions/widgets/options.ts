/** Makes an option show in an open list: by typing, scrolling, or opening the menus of a path such as "File > Save". */
import { unlessGone } from '../../browser/cdp/frame.ts';
import type { FoundOption } from '../../injected/widgets/choices.ts';
import { patternOf } from '../../shared/names.ts';
import { TabwardenError } from '../../shared/result.ts';
import { MAX_DEPTH, open, restoreFilter, typeFilter } from './popup.ts';
import type { Scope } from './scope.ts';

const STEP = /\s*(?:->|[>›→])\s*|\s+\/\s+/;

/** An option, and the scope of the list or submenu that it is in. */
export interface Reached extends FoundOption {
  scope: Scope;
}

export const isMiss = (error: unknown): error is TabwardenError =>
  error instanceof TabwardenError && error.code === 'no_such_option';

const exactly = async (scope: Scope, label: string): Promise<FoundOption | undefined> =>
  (await scope.ask('findOption', label)) ?? scope.ask('seekOption', label);

/** The one option that fits, of all that the list has shown. Throws if there is none, with the nearest. */
async function onlyFitting(scope: Scope, wanted: string): Promise<FoundOption> {
  const label = await scope.ask('fittingLabel', wanted);
  const found = await exactly(scope, label);
  if (found) return found;
  throw new TabwardenError(
    'no_such_option',
    `The option "${label}" of ${scope.field.ref} has gone again. Take a snapshot.`,
  );
}

/** A dropdown with a search field may list an option only once it has been typed. */
async function byTyping(scope: Scope, wanted: string): Promise<FoundOption | undefined> {
  const parts = patternOf(wanted) ? wanted.split(/\*|…$/) : [wanted];
  const typed = parts.reduce(
    (longest, part) => (part.trim().length > longest.length ? part.trim() : longest),
    '',
  );
  const before = typed ? await scope.ask('prepareFilter') : undefined;
  if (!before) return undefined;
  const listed = (await scope.ask('fullnessOf')) === 'full';
  return scope.withKeys(async (keys) => {
    let found: FoundOption | undefined;
    try {
      await typeFilter(scope, keys, typed);
      found = await scope.whileLoading(
        !listed,
        async () =>
          (await exactly(scope, wanted)) ??
          ((await scope.ask('fitsDrawn', wanted)) ? onlyFitting(scope, wanted) : undefined),
      );
      return found && { ...found, typed };
    } finally {
      if (!found) await restoreFilter(scope, keys, before.text);
    }
  });
}

/** `named`: the caller's path has this item. One that is only looked into cannot write. */
async function enter(scope: Scope, label: string, named: boolean): Promise<Scope> {
  const { option } = (await exactly(scope, label)) ?? (await onlyFitting(scope, label));
  const branch = await scope.within({ ...option, ref: `"${label}"` });
  await (named ? open(branch, true) : branch.search(() => open(branch, true)));
  return branch;
}

/** The paths of all submenus that have an option which fits. */
async function pathsTo(scope: Scope, wanted: string, depth: number): Promise<string[][]> {
  const paths: string[][] = [];
  for (const label of depth < MAX_DEPTH ? await scope.ask('branchesOf') : []) {
    const branch = await enter(scope, label, false);
    const inner = (await branch.ask('fitsDrawn', wanted)) ? [[]] : await pathsTo(branch, wanted, depth + 1);
    paths.push(...inner.map((path) => [label, ...path]));
  }
  return paths;
}

async function inSubmenu(scope: Scope, wanted: string): Promise<Reached | undefined> {
  const paths = (await unlessGone(pathsTo(scope, wanted, 0))) ?? [];
  if (paths.length > 1) {
    const all = paths.map((path) => [...path, wanted].join(' > ')).join(', ');
    throw new TabwardenError(
      'no_such_option',
      `"${wanted}" is ambiguous in ${scope.field.ref}. Choose one of: ${all}.`,
    );
  }
  let menu = scope;
  for (const label of paths[0] ?? []) menu = await enter(menu, label, false);
  return paths[0] && reach(menu, wanted, true);
}

export async function reach(scope: Scope, wanted: string, nested = false): Promise<Reached> {
  const drawn = await scope.ask('findOption', wanted);
  if (drawn) return { ...drawn, scope };
  const [first = '', ...rest] = wanted.split(STEP);
  if (rest.length > 0 && (await scope.ask('fitsDrawn', first)))
    return reach(await enter(scope, first, true), rest.join(' > '), true);
  const found =
    (nested ? undefined : await byTyping(scope, wanted)) ?? (await scope.ask('seekOption', wanted));
  if (found) return { ...found, scope };
  const deeper = (await scope.ask('fitsDrawn', wanted)) ? undefined : await inSubmenu(scope, wanted);
  return deeper ?? { ...(await onlyFitting(scope, wanted)), scope };
}
