/** What the two binaries share with `createBrowserTools`. Any release may change it. */
import { serveConsole } from '@tabwarden/console';
import { createEngine, type Engine } from '@tabwarden/core';

export { plannerFromSettings } from './planner.ts';

/** An engine with the console that its settings ask for. `close` ends both. */
export interface EngineWithConsole extends Engine {
  /** Nothing without a console. It rejects if the console cannot start, and no call may run before it has settled. */
  consoleUrl: Promise<string | undefined>;
}

export function createEngineWithConsole(...given: Parameters<typeof createEngine>): EngineWithConsole {
  const engine = createEngine(...given);
  const serving =
    engine.settings.consolePort === undefined ? Promise.resolve(undefined) : serveConsole(engine);
  const consoleUrl = serving.then((server) => server?.url);
  // Its reader may come after the failure.
  consoleUrl.catch(() => {});
  return {
    ...engine,
    consoleUrl,
    async close() {
      await engine.close();
      await (await serving.catch(() => {}))?.close();
    },
  };
}
