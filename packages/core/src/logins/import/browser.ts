import { CdpConnection } from '../../browser/cdp/connection.ts';
import { databasesIn } from '../../browser/cdp/databases.ts';
import { HiddenPages } from '../../browser/cdp/hidden-page.ts';
import { Interception } from '../../browser/cdp/interception.ts';
import { contextsOf } from '../../browser/cdp/running-browser.ts';
import { connectBrowser } from '../../browser/process/remote.ts';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { IMPORT_MS } from '../../shared/time-limits.ts';
import { abortable } from '../../shared/waiting.ts';
import { outlineItem, storeItem, storesOf } from '../database-items.ts';
import type { Item } from '../entries.ts';
import type { Losses } from '../losses.ts';
import type { WantedHosts } from './hosts.ts';

interface Found {
  /** As the protocol gives them. */
  cookies: unknown[];
  items: Item[];
}

const ADVICE =
  'Start it with --remote-debugging-port=9222 and a --user-data-dir, and give http://127.0.0.1:9222. For the browser that you work in, use tabwarden import chrome.';

async function readContexts(connection: CdpConnection, wanted: WantedHosts, losses: Losses): Promise<Found> {
  const hiddenPages = new HiddenPages(connection, new Interception(connection));
  const found: Found = { cookies: [], items: [] };
  for (const context of await contextsOf(connection)) {
    const cookies = context.cookies as { domain: string }[];
    found.cookies = found.cookies.concat(cookies);
    // A browser does not list the origins that store something, so those that are named, open or have cookies are read.
    const withCookies = cookies.map(({ domain }) => `https://${domain.replace(/^\./, '')}`);
    const databases = databasesIn((origin) => hiddenPages.open(context.id, origin));
    for (const origin of new Set([...wanted.origins, ...context.origins, ...withCookies])) {
      if (!wanted.hasOrigin(origin)) continue;
      for (const [name = '', value = ''] of await hiddenPages.editStorage(context.id, origin, []))
        found.items.push({ origin, name, value });
      for (const outline of await databases.outlines(origin)) {
        found.items.push(outlineItem(origin, outline));
        for (const store of storesOf(outline)) {
          const { records, loss } = await databases.records(origin, store);
          if (records) found.items.push(storeItem(origin, store, records));
          if (loss) losses.note(origin, loss);
        }
      }
    }
  }
  return found;
}

/** Reads a running browser through hidden pages. It sends no request and leaves the tabs as they are. */
export async function readBrowser(
  endpoint: string,
  wanted: WantedHosts,
  losses: Losses,
  signal: AbortSignal,
): Promise<Found> {
  const connection = new CdpConnection((await connectBrowser(endpoint, signal, ADVICE)).transport);
  try {
    return await abortable(
      readContexts(connection, wanted, losses),
      AbortSignal.any([signal, AbortSignal.timeout(IMPORT_MS)]),
    );
  } catch (error) {
    throw new TabwardenError(
      'browser_crashed',
      `The browser at ${new URL(endpoint).host} could not be read (${causeOf(error)}). Nothing was copied. Try again, or export a file.`,
    );
  } finally {
    await connection.close();
  }
}
