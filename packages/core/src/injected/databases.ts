/** Copies an origin's IndexedDB out and back in. It runs in a hidden page, where no script of the site does. */
import type { Batch, Loss, StoreName } from '../shared/stored.ts';
import { databaseNames, inDatabase, settled } from './indexed-db.ts';
import { decode, encode, isPlain } from './stored-values.ts';

interface KeyPath {
  keyPath?: string;
  keyPathArray?: string[];
}

/** Playwright writes a key or value that is plain JSON as it is, and any other encoded. */
type StoredRecord = Partial<Record<'key' | 'keyEncoded' | 'value' | 'valueEncoded', unknown>>;

interface Store extends KeyPath {
  name: string;
  autoIncrement: boolean;
  indexes: (KeyPath & { name: string; multiEntry: boolean; unique: boolean })[];
  records: StoredRecord[];
}

/** A database in the form of Playwright's `storageState`. */
interface Database {
  name: string;
  version: number;
  stores: Store[];
}

const pathOf = ({ keyPath }: IDBObjectStore | IDBIndex): KeyPath =>
  Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };

function outlineOf(store: IDBObjectStore): Omit<Store, 'records'> {
  const indexes = Array.from(store.indexNames, (name) => {
    const index = store.index(name);
    return { name, ...pathOf(index), multiEntry: index.multiEntry, unique: index.unique };
  });
  return { name: store.name, autoIncrement: store.autoIncrement, ...pathOf(store), indexes };
}

/** Each database without its records. */
export async function outlines(): Promise<unknown[]> {
  const outline = (name: string): Promise<unknown> =>
    inDatabase(name, undefined, (stores, version) => ({ name, version, stores: stores.map(outlineOf) }));
  return (await Promise.all((await databaseNames()).map(outline))).filter(Boolean);
}

const written = async (field: 'key' | 'value', data: unknown): Promise<StoredRecord> =>
  isPlain(data) ? { [field]: data } : { [`${field}Encoded`]: await encode(data) };

/** Up to `count` records past the key `after`. Each batch has a transaction of its own, so no write waits long. */
export async function batch([database, name]: StoreName, count: number, after?: unknown): Promise<Batch> {
  const range = after === undefined ? null : IDBKeyRange.lowerBound(await decode(after), true);
  const found = await inDatabase(
    database,
    name,
    ([store]) =>
      store &&
      Promise.all([
        settled(store.getAllKeys(range, count)),
        settled(store.getAll(range, count)),
        store.keyPath,
      ]),
  );
  const [keys = [], values = [], keyPath] = found ?? [];
  const records: StoredRecord[] = [];
  let loss: Loss | undefined;
  for (const [at, value] of values.entries()) {
    try {
      records.push({
        ...(keyPath === null && (await written('key', keys[at]))),
        ...(await written('value', value)),
      });
    } catch (error) {
      // A record that cannot be kept does not take a token beside it along.
      loss = error instanceof RangeError ? 'too_large' : 'sealed';
    }
  }
  const last = keys.length === count ? await encode(keys.at(-1)) : undefined;
  return { records: JSON.stringify(records).slice(1, -1), last, loss };
}

function createStores(database: IDBDatabase, stores: Store[]): void {
  for (const name of Array.from(database.objectStoreNames)) database.deleteObjectStore(name);
  for (const { name, autoIncrement, keyPath, keyPathArray, indexes } of stores) {
    const store = database.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
    for (const index of indexes)
      store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? '', index);
  }
}

const decodeRecord = async (record: StoredRecord): Promise<[value: unknown, key: unknown]> => [
  'value' in record ? record.value : await decode(record.valueEncoded),
  'key' in record ? record.key : await decode(record.keyEncoded),
];

async function writeDatabase({ name, version, stores }: Database): Promise<boolean> {
  // Decoded first: a transaction ends as soon as it has to wait for anything else.
  const contents = await Promise.all(
    stores.map(({ records }) => Promise.allSettled(records.map(decodeRecord))),
  );
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => createStores(opening.result, stores);
  const database = await settled(opening);
  const transaction =
    stores.length > 0 && database.transaction(Array.from(database.objectStoreNames), 'readwrite');
  database.close();
  if (!transaction) return true;
  let whole = true;
  // A record that the browser refuses does not take the others with it.
  transaction.onerror = (event) => {
    event.preventDefault();
    whole = false;
  };
  for (const [at, { name: storeName }] of stores.entries()) {
    const store = transaction.objectStore(storeName);
    store.clear();
    for (const record of contents[at] ?? []) {
      if (record.status === 'rejected') whole = false;
      else store.put(record.value[0], record.value[1] as IDBValidKey | undefined);
    }
  }
  return new Promise((resolve) => {
    transaction.oncomplete = () => resolve(whole);
    transaction.onabort = () => resolve(false);
  });
}

const received = new Map<string, string>();

/** A database's JSON comes in parts, since one large message would hold up all others. */
export function receive(name: string, part: string, isFirst: boolean): boolean {
  received.set(name, isFirst ? part : received.get(name) + part);
  return true;
}

/** Makes the database what was received, or removes it if nothing was. False if the browser refused any of it. */
export async function write(name: string): Promise<boolean> {
  const json = received.get(name);
  received.delete(name);
  if (json) return writeDatabase(JSON.parse(json)).catch(() => false);
  indexedDB.deleteDatabase(name);
  return true;
}
