/** Reading an origin's IndexedDB without getting in the site's way. */

export function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export const databaseNames = async (): Promise<string[]> =>
  (await indexedDB.databases()).map(({ name }) => name ?? '');

/** Gives `read` the store named `only`, or all stores, in one transaction. Nothing if the database has gone. */
export async function inDatabase<T>(
  name: string,
  only: string | undefined,
  read: (stores: IDBObjectStore[], version: number) => T,
): Promise<Awaited<T> | undefined> {
  const opening = indexedDB.open(name);
  // It was deleted a moment ago, and opening it must not make it anew.
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await settled(opening).catch((error) =>
    error?.name === 'AbortError' ? undefined : Promise.reject(error),
  );
  if (!database) return undefined;
  const names = Array.from(database.objectStoreNames).filter((store) => store === (only ?? store));
  const transaction = names.length > 0 && database.transaction(names);
  // The transaction still runs to its end, and the site's own upgrade need not wait for more than that.
  database.close();
  return await read(
    transaction ? names.map((store) => transaction.objectStore(store)) : [],
    database.version,
  );
}
