import { unlessGone } from '../../browser/cdp/frame.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { Scope } from './scope.ts';

export async function undone(scope: Scope, wanted: string, holds: string): Promise<TabwardenError> {
  const message = `"${wanted}" was chosen, but ${await scope.ask('called')} now holds "${holds}".`;
  return new TabwardenError('value_rejected', message);
}

/** Chooses in a `<select>` or a `<datalist>`, and returns the labels. Nothing for any other field. */
export async function chooseNative(scope: Scope, wanted: string[]): Promise<string[] | undefined> {
  const labels = await scope.retry(() => scope.ask('selectNative', wanted));
  if (!labels) return undefined;
  await scope.settle(false);
  const now = await unlessGone(scope.ask('readNative'));
  if (now !== undefined && now !== labels.join(', ')) throw await undone(scope, labels.join(', '), now);
  return labels;
}
