/** Corrections to what Playwright and the browser say to each other. No guard depends on them. */
import { KEPT_BODIES } from '../answers.ts';
import type { CdpConnection } from '../connection.ts';
import { findOwnSessions } from '../direct-commands.ts';

const CLOSE_AGAIN_MS = 600;
const FORGET_EVERY = 1000;
/** Longer than an action waits for its requests. */
const IDLE_MS = 4000;

/** Chromium forgets that a tab is to close if a navigation commits at that moment. */
function repeatClose(connection: CdpConnection): void {
  const again = (tab: object): void => {
    // Once the tab has gone, the call fails.
    const close = (): unknown =>
      connection.call('Target.closeTarget', tab).then(
        () => again(tab),
        () => {},
      );
    setTimeout(close, CLOSE_AGAIN_MS).unref();
  };
  connection.watch('repeat-close', 'Target.closeTarget', again);
}

/**
 * Tabs keep their own logs. Playwright's would hold on to logged objects, and to the request and response of
 * every navigation until the tab closes.
 */
function muteLogs(connection: CdpConnection): void {
  // The sessions that Playwright has for itself: ours never ask for this log.
  const playwrights = connection.perSession<true>();
  connection.standIn('note-playwright-sessions', 'Log.enable', async (_, sessionId) => {
    playwrights.set(sessionId, true);
    return {};
  });
  connection.standIn('withhold-network-events', 'Network.enable', async (_, sessionId) =>
    playwrights.has(sessionId) ? {} : connection.call('Network.enable', KEPT_BODIES, sessionId),
  );
  const onlyOurs = (_: unknown, sessionId: string | undefined): boolean => !playwrights.has(sessionId);
  connection.watch('mute-console', 'Runtime.consoleAPICalled', onlyOurs);
  connection.watch('mute-exceptions', 'Runtime.exceptionThrown', onlyOurs);
  // Told of a navigation, it would wait for ever for one that is called off: only its request would say so.
  connection.watch('mute-requested-navigations', 'Page.frameRequestedNavigation', onlyOurs);
  // It reads and restores storage in a page of its own, by interception, which needs the events of requests.
  connection.watch('enable-network-for-interception', 'Fetch.enable', (_, sessionId) =>
    connection.tell('Network.enable', KEPT_BODIES, sessionId),
  );
}

/**
 * A page keeps a record of each request for the debugger, until it navigates or the events are switched off.
 * An event may be lost while they are off, so a session that has just run script is left alone.
 */
function forgetRequests(connection: CdpConnection): void {
  const sessions = connection.perSession<{ requests: number; usedAt: number }>();
  const stateOf = (sessionId: string | undefined): { requests: number; usedAt: number } => {
    const state = sessions.get(sessionId) ?? { requests: 0, usedAt: 0 };
    sessions.set(sessionId, state);
    return state;
  };
  connection.watch('note-script-calls', 'Runtime.callFunctionOn', (_, sessionId) => {
    stateOf(sessionId).usedAt = Date.now();
  });
  connection.watch('forget-requests', 'Network.loadingFinished', (_, sessionId) => {
    const state = stateOf(sessionId);
    if (++state.requests < FORGET_EVERY || Date.now() - state.usedAt < IDLE_MS) return;
    state.requests = 0;
    connection.tell('Network.disable', {}, sessionId);
    connection.tell('Network.enable', KEPT_BODIES, sessionId);
  });
}

export function tune(connection: CdpConnection): void {
  repeatClose(connection);
  muteLogs(connection);
  forgetRequests(connection);
  findOwnSessions(connection);
}
