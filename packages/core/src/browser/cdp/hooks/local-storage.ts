import { within } from '../../../shared/waiting.ts';
import type { Attached, CdpConnection } from '../connection.ts';

/** A `null` value removes the item. */
export type StorageEdits = [name: string, value: string | null][];

export type StorageEditor = (contextId: string, origin: string, edits: StorageEdits) => Promise<string[][]>;

const EDIT_MS = 10_000;
const EMPTY_PAGE = {
  responseCode: 200,
  responseHeaders: [{ name: 'content-type', value: 'text/html' }],
  body: '',
};

/**
 * Only a document of an origin can reach its localStorage. This makes an empty one in a hidden page,
 * which has no window, sends no request and is kept from Playwright.
 */
export function storageEditor(connection: CdpConnection): StorageEditor {
  const targets = new Set<string>();
  const sessions = new Set<string | undefined>();
  connection.watch<Attached>(
    'hide-storage-page',
    'Target.attachedToTarget',
    ({ targetInfo }) => !targets.has(targetInfo.targetId),
  );
  connection.watch<{ requestId: string }>(
    'supply-storage-page',
    'Fetch.requestPaused',
    ({ requestId }, sessionId) => {
      if (sessions.has(sessionId))
        connection.tell('Fetch.fulfillRequest', { requestId, ...EMPTY_PAGE }, sessionId);
    },
  );

  async function edit(
    sessionId: string,
    origin: string,
    edits: StorageEdits,
  ): Promise<string[][] | undefined> {
    connection.tell('Network.enable', {}, sessionId);
    connection.tell('Network.setBypassServiceWorker', { bypass: true }, sessionId);
    connection.tell('Runtime.runIfWaitingForDebugger', {}, sessionId);
    await connection.call('Fetch.enable', {}, sessionId);
    await connection.call('Page.navigate', { url: origin }, sessionId);
    const expression = `if (origin === ${JSON.stringify(origin)}) {
      for (const [name, value] of ${JSON.stringify(edits)})
        value === null ? localStorage.removeItem(name) : localStorage.setItem(name, value);
      Array.from({ length: localStorage.length }, (_, at) => localStorage.key(at))
        .map((name) => [name, localStorage.getItem(name)]);
    }`;
    const { result } = await connection.call<{ result: { value?: unknown } }>(
      'Runtime.evaluate',
      { expression, returnByValue: true },
      sessionId,
    );
    return Array.isArray(result.value) ? result.value : undefined;
  }

  return async (browserContextId, origin, edits) => {
    const page = { url: 'about:blank', browserContextId, hidden: true, background: true };
    const { targetId } = await connection.call<{ targetId: string }>('Target.createTarget', page);
    targets.add(targetId);
    let sessionId: string | undefined;
    try {
      ({ sessionId } = await connection.call<Attached>('Target.attachToTarget', { targetId, flatten: true }));
      sessions.add(sessionId);
      const items = await within(edit(sessionId, origin, edits), EDIT_MS, undefined);
      if (items) return items;
      throw new Error(`The localStorage of ${origin} is out of reach.`);
    } finally {
      connection.tell('Target.closeTarget', { targetId });
      targets.delete(targetId);
      sessions.delete(sessionId);
    }
  };
}
