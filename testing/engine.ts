import { createEngine, type Engine, type Options, resolveSettings } from '@tabwarden/core';
import { onTestFinished } from 'vitest';
import type { LogLine } from './mcp.ts';
import { descendantsOf } from './processes.ts';

/** An engine of the test's own, with its log. */
export function testEngine(options: Options): Engine & { log: LogLine[] } {
  const log: LogLine[] = [];
  const engine = createEngine(resolveSettings(options), {
    log: (event, fields) => log.push({ event, ...fields }),
  });
  onTestFinished(engine.close);
  return { ...engine, log };
}

/** Kills the browsers that `parent` started. */
export function killBrowser(parent: number = process.pid): void {
  const browsers = descendantsOf(parent).filter(
    (child) => child.parent === parent && /chrom|edge/i.test(child.command),
  );
  if (browsers.length === 0) throw new Error('No browser is running.');
  for (const { pid } of browsers) process.kill(pid, 'SIGKILL');
}
