import type { Engine } from '@tabwarden/core';
import type { ServeOptions } from './server.ts';

/** Logs one line for each call, but not for those that a goal makes itself. Returns the function that stops that. */
export function logCalls(engine: Engine, { log }: ServeOptions): () => void {
  if (!log) return () => {};
  return engine.observe((event) => {
    if (event.type !== 'result' || event.call.parent !== undefined) return;
    const { call, result, ms } = event;
    const outcome = result.ok ? { ok: true } : { ok: false, error: result.error, message: result.message };
    log('call', { tool: call.tool, action: call.action, ms, ...outcome });
  });
}
