import { serveConsole } from '@tabwarden/console';
import { createEngine, type Engine, type Settings } from '@tabwarden/core';

/** An engine whose settings are known to be usable, with its console if they ask for one. */
export async function startEngine(
  settings: Settings,
  options?: Parameters<typeof createEngine>[1],
): Promise<Engine> {
  const engine = createEngine(settings, options);
  try {
    await engine.verify();
    if (settings.consolePort === undefined) return engine;
    const operator = await serveConsole(engine);
    console.error(`The console is at ${operator.url}. \`tabwarden console\` prints its link.`);
    return { ...engine, close: () => engine.close().then(() => operator.close()) };
  } catch (error) {
    await engine.close();
    throw error;
  }
}
