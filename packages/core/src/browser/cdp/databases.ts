import source from '../../injected/databases.ts?script';
import { within } from '../../shared/waiting.ts';
import type { HiddenPage } from './hooks/hidden-page.ts';
import type { StorageEdits } from './hooks/local-storage.ts';

/** The IndexedDB of a context's origins. A database is its name and a JSON text. */
export interface Databases {
  read(origin: string): Promise<string[][]>;
  write(origin: string, edits: StorageEdits): Promise<void>;
}

const PATIENCE_MS = 10_000;

/** Only a document of an origin can reach its IndexedDB, so this works in a hidden one. */
export function databasesIn(openHiddenPage: (origin: string) => Promise<HiddenPage>): Databases {
  async function run(origin: string, expression: string): Promise<string[][]> {
    const page = await openHiddenPage(origin);
    const result = await within(page.evaluate(`${source};${expression}`), PATIENCE_MS, undefined).finally(
      page.close,
    );
    if (Array.isArray(result)) return result;
    throw new Error(`The IndexedDB of ${origin} is out of reach.`);
  }
  return {
    read: (origin) => run(origin, 'tabwarden.read()'),
    write: async (origin, edits) =>
      void (await run(origin, `tabwarden.write(${JSON.stringify(edits)}).then(() => [])`)),
  };
}
