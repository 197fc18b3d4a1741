import { readFile } from 'node:fs/promises';
import { causeOf, TabwardenError } from '../shared/result.ts';
import type { Entries } from './entries.ts';
import { parseJson, parseState, type StoredOrigin } from './format.ts';

/** Reads a Playwright `storageState` file. `databases` are its origins that have IndexedDB content. */
export async function readStorageState(
  path: string,
): Promise<{ entries: Entries; databases: StoredOrigin[] }> {
  try {
    const { entries, origins } = parseState(parseJson(await readFile(path, 'utf8')));
    return { entries, databases: origins.filter(({ indexedDB }) => indexedDB?.length) };
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'it does not exist' : causeOf(error);
    throw new TabwardenError(
      'invalid_setting',
      `--storage-state (storageState) ${path} cannot be used: ${cause}. Give a file that Playwright's storageState() wrote.`,
    );
  }
}
