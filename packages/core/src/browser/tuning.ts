/** Corrections to what Playwright and the browser say to each other. No guard depends on them. */
import type { Link } from './link.ts';

const CLOSE_AGAIN_MS = 600;

/** Chromium forgets that a tab is to close if a navigation commits at that moment. */
function insistOnClosing(link: Link): void {
  const again = (tab: object): void => {
    // Once the tab has gone, the call fails.
    const close = (): unknown =>
      link.call('Target.closeTarget', tab).then(
        () => again(tab),
        () => {},
      );
    setTimeout(close, CLOSE_AGAIN_MS).unref();
  };
  link.watch('Target.closeTarget', again);
}

/** Tabs keep their own logs. Playwright's would hold on to bodies and logged objects. */
function muteLogs(link: Link): void {
  const playwrights = new Set<string | undefined>();
  link.standIn('Log.enable', async (_, sessionId) => {
    playwrights.add(sessionId);
    return {};
  });
  link.watch<{ sessionId: string }>(
    'Target.detachedFromTarget',
    ({ sessionId }) => void playwrights.delete(sessionId),
  );
  for (const event of ['Runtime.consoleAPICalled', 'Runtime.exceptionThrown'])
    link.watch(event, (_, sessionId) => !playwrights.has(sessionId));
  // The events of requests must go on: they are how Playwright learns that a navigation was called off.
  const noBodies = { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 };
  link.standIn('Network.enable', (_, sessionId) => link.call('Network.enable', noBodies, sessionId));
}

export function tune(link: Link): void {
  insistOnClosing(link);
  muteLogs(link);
}
