import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { ROOT } from './workspace.ts';

/** The port that the docs show. */
export const SHOWN_PORT = '8940';

/** Starts the example site as a reader of the docs does, but on a free port, which it returns. */
export async function serveSite(): Promise<string> {
  const server = spawn(process.execPath, [join(ROOT, 'examples/serve-site.mjs'), '0']);
  onTestFinished(() => void server.kill());
  const [line] = await once(createInterface(server.stdout), 'line');
  return line.split(':').at(-1);
}
