/** Copies an origin's IndexedDB out and back in. It runs in a hidden page, where no script of the site does. */
import { decode, encode } from './stored-values.ts';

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

/** A store that holds more than this is a cache, and is kept empty. */
const MAX_RECORDS = 1000;
const MAX_STORE_CHARACTERS = 500_000;

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const pathOf = ({ keyPath }: IDBObjectStore | IDBIndex): KeyPath =>
  Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };

async function readStore(store: IDBObjectStore): Promise<Store> {
  const indexes = Array.from(store.indexNames, (name) => {
    const index = store.index(name);
    return { name, ...pathOf(index), multiEntry: index.multiEntry, unique: index.unique };
  });
  const empty = {
    name: store.name,
    autoIncrement: store.autoIncrement,
    ...pathOf(store),
    indexes,
    records: [],
  };
  const count = await settled(store.count());
  if (count > MAX_RECORDS) return empty;
  const [keys, values] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
  const records: StoredRecord[] = [];
  let characters = 0;
  for (const [at, value] of values.entries()) {
    const valueEncoded = await encode(value).catch(() => undefined);
    const size = JSON.stringify(valueEncoded)?.length ?? Number.POSITIVE_INFINITY;
    // A record that cannot be kept does not take a token beside it along.
    if (size > MAX_STORE_CHARACTERS) continue;
    characters += size;
    if (characters > MAX_STORE_CHARACTERS) return empty;
    records.push({ keyEncoded: store.keyPath === null ? await encode(keys[at]) : undefined, valueEncoded });
  }
  return { ...empty, records };
}

async function readDatabase(name: string): Promise<Database> {
  const opening = indexedDB.open(name);
  // It was deleted a moment ago, and opening it must not make it anew.
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await settled(opening);
  const names = Array.from(database.objectStoreNames);
  const transaction = names.length > 0 ? database.transaction(names) : undefined;
  const stores = names.map((store) => readStore(transaction?.objectStore(store) as IDBObjectStore));
  // The transaction still runs to its end, and the site's own upgrade need not wait for more than that.
  database.close();
  return { name, version: database.version, stores: await Promise.all(stores) };
}

/** Each database's name, and the database as JSON. */
export async function read(): Promise<[name: string, json: string][]> {
  const names = (await indexedDB.databases()).map(({ name }) => name ?? '');
  return Promise.all(names.map(async (name) => [name, JSON.stringify(await readDatabase(name))]));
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

async function writeDatabase({ name, version, stores }: Database): Promise<void> {
  // Decoded first: a transaction ends as soon as it has to wait for anything else.
  const contents = await Promise.all(stores.map(({ records }) => Promise.all(records.map(decodeRecord))));
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => createStores(opening.result, stores);
  const database = await settled(opening);
  if (stores.length === 0) return database.close();
  const transaction = database.transaction(Array.from(database.objectStoreNames), 'readwrite');
  database.close();
  for (const [at, { name: storeName }] of stores.entries()) {
    const store = transaction.objectStore(storeName);
    store.clear();
    for (const [value, key] of contents[at] ?? []) store.put(value, key as IDBValidKey | undefined);
  }
  await new Promise((resolve) => {
    transaction.oncomplete = transaction.onabort = resolve;
  });
}

/** `null` removes a database. One that the browser refuses does not take the others with it. */
export async function write(edits: [name: string, json: string | null][]): Promise<void> {
  await Promise.allSettled(
    edits.map(([name, json]) =>
      json === null ? indexedDB.deleteDatabase(name) : writeDatabase(JSON.parse(json)),
    ),
  );
}
