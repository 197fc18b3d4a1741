import { readFile } from 'node:fs/promises';
import { causeOf, TabwardenError } from '../shared/result.ts';
import type { Entries } from './entries.ts';
import { parseJson, parseState } from './format.ts';

/** Reads a Playwright `storageState` file. */
export async function readStorageState(path: string): Promise<Entries> {
  try {
    return parseState(parseJson(await readFile(path, 'utf8')));
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'it does not exist' : causeOf(error);
    throw new TabwardenError(
      'invalid_setting',
      `--storage-state (storageState) ${path} cannot be used: ${cause}. Give a file that Playwright's storageState() wrote.`,
    );
  }
}
