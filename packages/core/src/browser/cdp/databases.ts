import source from '../../injected/databases.ts?script';
import { type Batch, type Loss, MAX_STORED, type StoreName } from '../../shared/stored.ts';
import { DATABASE_CALL_MS, KEEP_HIDDEN_PAGE_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import type { HiddenPage } from './hidden-page.ts';

/** A database in the form of Playwright's `storageState`, without its records. */
export interface Outline {
  name: string;
  stores: { name: string }[];
}

/** The IndexedDB of a context's origins. */
export interface Databases {
  outlines(origin: string): Promise<Outline[]>;
  /** A store's records as JSON, with commas between them. None if they are more than a profile keeps. */
  records(origin: string, store: StoreName): Promise<Omit<Batch, 'last'>>;
  /** `null` removes the database. False if the browser refused any of it. */
  write(origin: string, name: string, json: string | null): Promise<boolean>;
}

interface Opened {
  page: Promise<HiddenPage>;
  users: number;
  idle?: NodeJS.Timeout;
}

type Call = <T>(name: string, ...args: unknown[]) => Promise<T>;

/** A message of this size holds up neither Node nor the browser. */
const PART = 500_000;
const MAX_BATCH = 1000;

async function readRecords(call: Call, store: StoreName): Promise<Omit<Batch, 'last'>> {
  let [records, count] = ['', 10];
  let loss: Loss | undefined;
  for (let after: unknown[] = []; ; ) {
    const batch = await call<Batch>('batch', store, count, ...after);
    records += (records && batch.records && ',') + batch.records;
    loss ??= batch.loss;
    if (records.length > MAX_STORED) return { records: '', loss: 'too_large' };
    if (batch.last === undefined) return { records, loss };
    after = [batch.last];
    count = Math.min(MAX_BATCH, count * 4, Math.ceil((count * PART) / batch.records.length));
  }
}

/** Only a document of an origin can reach its IndexedDB, so this works in a hidden one. */
export function databasesIn(openHiddenPage: (origin: string) => Promise<HiddenPage>): Databases {
  const pages = new Map<string, Opened>();

  async function open(origin: string): Promise<HiddenPage> {
    const page = await openHiddenPage(origin);
    page.evaluate(`${source};self.databases = tabwarden`).catch(() => {});
    return page;
  }

  async function run<T>(origin: string, work: (call: Call) => Promise<T>): Promise<T> {
    const opened = pages.get(origin) ?? { page: open(origin), users: 0 };
    pages.set(origin, opened);
    clearTimeout(opened.idle);
    opened.users++;
    const forget = (): unknown => pages.get(origin) === opened && pages.delete(origin);
    const close = (): void => {
      forget();
      opened.page.then((page) => page.close()).catch(() => {});
    };
    try {
      const page = await opened.page;
      return await work(async <R>(name: string, ...args: unknown[]) => {
        const result = await within(
          page.evaluate(`databases.${name}(...${JSON.stringify(args)})`),
          DATABASE_CALL_MS,
          undefined,
        );
        if (result === undefined) throw new Error(`The IndexedDB of ${origin} is out of reach.`);
        return result as R;
      });
    } catch (error) {
      forget();
      throw error;
    } finally {
      if (--opened.users === 0) opened.idle = setTimeout(close, KEEP_HIDDEN_PAGE_MS).unref();
    }
  }

  return {
    outlines: (origin) => run(origin, (call) => call('outlines')),
    records: (origin, store) => run(origin, (call) => readRecords(call, store)),
    write: (origin, name, json) =>
      run(origin, async (call) => {
        for (let at = 0; json && at < json.length; at += PART)
          await call('receive', name, json.slice(at, at + PART), at === 0);
        return call('write', name);
      }),
  };
}
