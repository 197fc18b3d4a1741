import type { Attached, CdpConnection } from '../connection.ts';

export interface ExpectedContext {
  /** In the syntax of Chromium's --proxy-server. */
  proxyRules: string;
  onCreated(contextId: string): void;
}

/**
 * Playwright accepts only one proxy for all schemes, and keeps a context's id to itself, so we make its contexts.
 * `expected` knows a context by the proxy that Playwright was given for it. Any other is refused.
 */
export function proxyContexts(
  connection: CdpConnection,
  expected: (proxyUrl: string | undefined) => ExpectedContext | undefined,
): void {
  const method = 'Target.createBrowserContext';
  connection.standIn<{ proxyServer?: string }>('proxy-contexts', method, async (params) => {
    const context = expected(params.proxyServer);
    if (!context) throw new Error('A context outside the guard was refused.');
    const created = await connection.call<{ browserContextId: string }>(method, {
      ...params,
      proxyServer: context.proxyRules,
      proxyBypassList: '<-loopback>',
    });
    context.onCreated(created.browserContextId);
    return created;
  });
}

/** Playwright would adopt other people's tabs in a shared browser, and dismiss their dialogs. */
export function skipForeignTargets(connection: CdpConnection, isOurs: (contextId: string) => boolean): void {
  connection.watch<Attached>(
    'skip-foreign-targets',
    'Target.attachedToTarget',
    ({ sessionId, targetInfo: { browserContextId } }, parent) => {
      if (parent || !browserContextId || isOurs(browserContextId)) return true;
      connection.tell('Runtime.runIfWaitingForDebugger', {}, sessionId);
      connection.tell('Target.detachFromTarget', { sessionId });
      return false;
    },
  );
}
