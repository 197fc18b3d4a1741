import { within } from '../../../shared/waiting.ts';
import type { HiddenPageOpener } from './hidden-page.ts';

/** A `null` value removes the item. */
export type StorageEdits = [name: string, value: string | null][];

export type StorageEditor = (
  contextId: string | undefined,
  origin: string,
  edits: StorageEdits,
) => Promise<string[][]>;

const EDIT_MS = 10_000;

/** Only a document of an origin can reach its localStorage, so this works in a hidden one. */
export function storageEditor(openHiddenPage: HiddenPageOpener): StorageEditor {
  return async (contextId, origin, edits) => {
    const page = await openHiddenPage(contextId, origin);
    const editing = page.evaluate(`
      for (const [name, value] of ${JSON.stringify(edits)})
        value === null ? localStorage.removeItem(name) : localStorage.setItem(name, value);
      Array.from({ length: localStorage.length }, (_, at) => localStorage.key(at))
        .map((name) => [name, localStorage.getItem(name)]);`);
    const items = await within(editing, EDIT_MS, undefined).finally(page.close);
    if (Array.isArray(items)) return items;
    throw new Error(`The localStorage of ${origin} is out of reach.`);
  };
}
