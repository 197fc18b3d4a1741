import { within } from '../../../shared/waiting.ts';
import type { Attached, CdpConnection } from '../connection.ts';

/** An empty document of an origin. It has no window, no service worker, and no script or header of the site's. */
export interface HiddenPage {
  /** The value of the expression, awaited. Nothing if it throws. */
  evaluate(expression: string): Promise<unknown>;
  /** Where a redirect that was not followed leads, which no script may learn. */
  locationOf(url: string): string | undefined;
  close(): void;
}

/** With no id, it opens in the browser's default context. */
export type HiddenPageOpener = (contextId: string | undefined, origin: string) => Promise<HiddenPage>;

interface Paused {
  requestId: string;
  resourceType: string;
  request: { url: string };
  responseHeaders?: { name: string; value: string }[];
}

const OPEN_MS = 10_000;
const EMPTY_PAGE = {
  responseCode: 200,
  responseHeaders: [{ name: 'content-type', value: 'text/html' }],
  body: '',
};
const PATTERNS = [
  { resourceType: 'Document' },
  ...['XHR', 'Fetch'].map((resourceType) => ({ resourceType, requestStage: 'Response' })),
];

/** Opening such a page sends no request, and it is kept from Playwright. What it asks for passes the guard. */
export function hiddenPages(
  connection: CdpConnection,
  { userAgent, locale }: { userAgent?: string; locale?: string } = {},
): HiddenPageOpener {
  const targets = new Set<string>();
  const locations = connection.perSession<Map<string, string>>();
  connection.watch<Attached>(
    'hide-storage-page',
    'Target.attachedToTarget',
    ({ targetInfo }) => !targets.has(targetInfo.targetId),
  );
  connection.watch<Paused>('supply-storage-page', 'Fetch.requestPaused', (paused, sessionId) => {
    const { requestId, resourceType, request, responseHeaders = [] } = paused;
    if (!locations.has(sessionId)) return;
    const location = responseHeaders.find(({ name }) => name.toLowerCase() === 'location');
    if (location) locations.get(sessionId)?.set(request.url, location.value);
    if (resourceType !== 'Document') connection.tell('Fetch.continueRequest', { requestId }, sessionId);
    else connection.tell('Fetch.fulfillRequest', { requestId, ...EMPTY_PAGE }, sessionId);
  });

  async function enter(targetId: string, origin: string): Promise<Omit<HiddenPage, 'close'>> {
    const target = { targetId, flatten: true };
    const { sessionId } = await connection.call<Attached>('Target.attachToTarget', target);
    locations.set(sessionId, new Map());
    connection.tell('Network.enable', { maxTotalBufferSize: 1, maxResourceBufferSize: 1 }, sessionId);
    connection.tell('Network.setBypassServiceWorker', { bypass: true }, sessionId);
    if (userAgent || locale)
      connection.tell(
        'Emulation.setUserAgentOverride',
        { userAgent: userAgent ?? '', acceptLanguage: locale },
        sessionId,
      );
    connection.tell('Runtime.runIfWaitingForDebugger', {}, sessionId);
    await connection.call('Fetch.enable', { patterns: PATTERNS }, sessionId);
    await connection.call('Page.navigate', { url: origin }, sessionId);
    return {
      async evaluate(source) {
        const expression = `if (origin === ${JSON.stringify(origin)}) { ${source} }`;
        const { result } = await connection.call<{ result: { value?: unknown; subtype?: string } }>(
          'Runtime.evaluate',
          { expression, returnByValue: true, awaitPromise: true },
          sessionId,
        );
        return result.subtype === 'error' ? undefined : result.value;
      },
      locationOf: (url) => locations.get(sessionId)?.get(url),
    };
  }

  async function create(options: object): Promise<string> {
    const blank = { url: 'about:blank', background: true, ...options };
    return (await connection.call<{ targetId: string }>('Target.createTarget', blank)).targetId;
  }

  /** The browser makes one only while it has a tab, and a login is read after its window has been closed. */
  async function createHidden(browserContextId: string | undefined): Promise<string> {
    const hidden = (): Promise<string> => create({ browserContextId, hidden: true });
    return hidden().catch(async (error) => {
      if (!/Hidden target/.test(String(error))) throw error;
      const targetId = await create({ newWindow: true, windowState: 'minimized' });
      return hidden().finally(() => connection.open && connection.tell('Target.closeTarget', { targetId }));
    });
  }

  return async (browserContextId, origin) => {
    const targetId = await createHidden(browserContextId);
    targets.add(targetId);
    function close(): void {
      if (targets.delete(targetId) && connection.open) connection.tell('Target.closeTarget', { targetId });
    }
    try {
      const page = await within(enter(targetId, origin), OPEN_MS, undefined);
      if (page) return { ...page, close };
      throw new Error(`No document of ${origin} could be made.`);
    } catch (error) {
      close();
      throw error;
    }
  };
}
