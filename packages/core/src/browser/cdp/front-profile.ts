/** Reads a person's own browser with commands that only ask. It opens nothing, and runs no script. */
import { OPEN_TAB_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import type { Attached, CdpConnection } from './connection.ts';

interface OriginStorage {
  origin: string;
  localStorage: [name: string, value: string][];
  hasDatabases: boolean;
}

/** The profile whose window was last in front. The protocol gives no other's cookies. */
export interface FrontProfile {
  /** All of them, as the protocol gives them. */
  cookies: { domain: string }[];
  /** Of the wanted origins that have a tab which answered. */
  stored: OriginStorage[];
  /** The wanted origins whose tabs did not. */
  silent: string[];
  /** The wanted origins that are open in another profile, or in a private window. */
  elsewhere: string[];
}

type Tab = Attached['targetInfo'] & { origin: string };

async function askTab(connection: CdpConnection, { targetId, origin }: Tab): Promise<OriginStorage> {
  const { sessionId } = await connection.call<Attached>('Target.attachToTarget', { targetId, flatten: true });
  const storageId = { storageKey: `${origin}/`, isLocalStorage: true };
  const [{ entries }, { usageBreakdown }] = await Promise.all([
    connection.call<{ entries: [string, string][] }>(
      'DOMStorage.getDOMStorageItems',
      { storageId },
      sessionId,
    ),
    // A tab that the browser has frozen answers this, but would not list its databases.
    connection.call<{ usageBreakdown: { storageType: string; usage: number }[] }>(
      'Storage.getUsageAndQuota',
      { origin },
      sessionId,
    ),
  ]);
  const hasDatabases = usageBreakdown.some(
    ({ storageType, usage }) => storageType === 'indexeddb' && usage > 0,
  );
  return { origin, localStorage: entries, hasDatabases };
}

/** Attaches only to the tabs of wanted origins, until the connection closes. */
export async function readFrontProfile(
  connection: CdpConnection,
  isWanted: (origin: string) => boolean,
): Promise<FrontProfile> {
  const [{ defaultBrowserContextId: front }, { cookies }, { targetInfos }] = await Promise.all([
    connection.call<{ defaultBrowserContextId?: string }>('Target.getBrowserContexts'),
    connection.call<{ cookies: { domain: string; partitionKeyOpaque?: boolean }[] }>('Storage.getCookies'),
    connection.call<{ targetInfos: Attached['targetInfo'][] }>('Target.getTargets'),
  ]);
  const tabs = targetInfos
    .filter(({ type, url = '' }) => type === 'page' && /^https?:/.test(url))
    .map((tab): Tab => ({ ...tab, origin: URL.parse(tab.url ?? '')?.origin ?? '' }))
    .filter(({ origin }) => origin && isWanted(origin));
  const originsOf = (some: Tab[]): string[] => [...new Set(some.map(({ origin }) => origin))];
  // Before version 145, a browser does not say which tabs are that profile's, so none is asked.
  const own = tabs.filter(({ browserContextId }) => front && browserContextId === front);
  const answers = await Promise.all(
    originsOf(own).map((origin) => {
      // A tab that is unloaded, or that shows a dialog, does not answer. Any one of an origin's will do.
      const asked = own.filter((tab) => tab.origin === origin).map((tab) => askTab(connection, tab));
      return within(Promise.any(asked), OPEN_TAB_MS, undefined).catch(() => undefined);
    }),
  );
  const stored = answers.filter((answer) => answer !== undefined);
  return {
    // The cookie of an opaque partition is for one frame that no other browser has.
    cookies: cookies.filter(({ partitionKeyOpaque }) => !partitionKeyOpaque),
    stored,
    silent: originsOf(front ? own : tabs).filter((origin) => !stored.some((one) => one.origin === origin)),
    elsewhere: front ? originsOf(tabs.filter((tab) => !own.includes(tab))) : [],
  };
}
