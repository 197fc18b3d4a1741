/** The records of IndexedDB as texts in which to look for tokens. It runs in a document's isolated world. */
import type { StoreName } from '../shared/stored.ts';
import { databaseNames, inDatabase } from './indexed-db.ts';

type Item = [name: string, text: string];

/** From each end of a store. A call waits for this, so the middle of a large cache is left out. */
const MAX_RECORDS = 1000;
const MAX_CHARACTERS = 1_000_000;
const MAX_DEPTH = 12;

/** What was last read of each store. It outlives this script, which is sent anew each time. */
const earlier: Map<string, Map<string, string>> = Reflect.get(self, Symbol.for('records')) ?? new Map();
Reflect.set(self, Symbol.for('records'), earlier);

/** Its texts, under the names that they have in it. */
function textsIn(value: unknown, seen: Set<unknown>, depth = 0): unknown {
  if (typeof value === 'string') return value;
  if (
    typeof value !== 'object' ||
    !value ||
    ArrayBuffer.isView(value) ||
    seen.has(value) ||
    depth > MAX_DEPTH
  )
    return undefined;
  seen.add(value);
  const parts = value instanceof Map ? [...value] : Object.entries(value instanceof Set ? [...value] : value);
  return Object.fromEntries(parts.map(([name, part]) => [String(name), textsIn(part, seen, depth + 1)]));
}

/** Adds the records that `texts` lacks, by their keys. True if it got to the end. */
function readFrom(
  store: IDBObjectStore,
  direction: IDBCursorDirection,
  texts: Map<string, string>,
): Promise<boolean> {
  const request = store.openCursor(null, direction);
  let [records, characters] = [0, 0];
  return new Promise((resolve, reject) => {
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const cursor = request.result;
      if (!cursor) return resolve(true);
      const text = JSON.stringify(textsIn(cursor.value, new Set()) ?? null);
      texts.set(String(cursor.key), text);
      characters += text.length;
      if (++records < MAX_RECORDS && characters < MAX_CHARACTERS) cursor.continue();
      else resolve(false);
    };
  });
}

async function changedIn(database: string, store: IDBObjectStore): Promise<Item[]> {
  const texts = new Map<string, string>();
  if (!(await readFrom(store, 'next', texts))) await readFrom(store, 'prev', texts);
  const id = JSON.stringify([database, store.name]);
  const changed = [...texts].filter(([key, text]) => earlier.get(id)?.get(key) !== text);
  earlier.set(id, texts);
  // A store of named values is like localStorage. A table is like one item there, of whose random texts few count.
  if (store.keyPath === null && !store.autoIncrement) return changed;
  return [[store.name, `{${changed.map(([key, text]) => `${JSON.stringify(key)}:${text}`).join()}}`]];
}

/** As JSON. `null` stands for every store. */
export async function changedRecords(wanted: (StoreName | null)[]): Promise<string> {
  const places: [database: string, store?: string][] = wanted.includes(null)
    ? (await databaseNames()).map((name) => [name])
    : (wanted as StoreName[]);
  const reads = places.map(([database, only]) =>
    inDatabase(database, only, (stores) => Promise.all(stores.map((store) => changedIn(database, store)))),
  );
  return JSON.stringify((await Promise.all(reads)).flatMap((items) => items?.flat() ?? []));
}
