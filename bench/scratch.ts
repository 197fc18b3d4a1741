import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'tw-bench-'));
process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));

/** An empty folder that goes when the benchmark ends. Its path is short, as Unix sockets are put in it. */
export function scratchFolder(): string {
  return mkdtempSync(`${root}/`);
}
