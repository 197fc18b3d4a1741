import type { CommandSyntax, Invocation } from '@tabwarden/command-line';
import type { Engine, Result } from '@tabwarden/core';
import { createEngineWithConsole } from '@tabwarden/sdk-tool/internal';

/** One that runs in the process that was started, and not in a session's. */
export interface Command extends CommandSyntax {
  /** `signal` aborts on Ctrl+C. */
  run(invocation: Invocation, signal: AbortSignal): Promise<Result>;
  /** The result for a person. For a failure, it is printed before the message. */
  show(result: Result): string;
}

/** An engine whose settings are known to be usable. */
export async function startEngine(...given: Parameters<typeof createEngineWithConsole>): Promise<Engine> {
  const engine = createEngineWithConsole(...given);
  try {
    await engine.verify();
    const url = await engine.consoleUrl;
    if (url) console.error(`The console is at ${url}. \`tabwarden consoles\` prints its link.`);
    return engine;
  } catch (error) {
    await engine.close();
    throw error;
  }
}
