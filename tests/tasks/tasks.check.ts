/** Does each task through the built server, has the application's own verifier judge it, and counts what was read. */
import { execFile } from 'node:child_process';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { freshPlace, serve } from '../../e2e/apps/app.ts';
import { Agent } from './agent.ts';
import { TASKS } from './tasks.ts';

const { APPS, TRANSCRIPTS } = process.env;
if (!APPS)
  throw new Error(
    'Set APPS to the apps folder of https://github.com/web-arena-x/webarena-infinity, at commit 1ca7781.',
  );

const VERIFY = 'import runpy, sys; print(runpy.run_path(sys.argv[1])["verify"](sys.argv[2]))';
const totals: Record<string, { tasks: number; calls: number; failed: number; characters: number }> = {};

function count(row: string, { calls, failures, characters }: Agent): void {
  totals[row] ??= { tasks: 0, calls: 0, failed: 0, characters: 0 };
  totals[row].tasks++;
  totals[row].calls += calls;
  totals[row].failed += failures;
  totals[row].characters += characters;
}

describe.each(Object.entries(TASKS))('%s', (name, tasks) => {
  it.for(Object.entries(tasks))('%s', async ([id, task], { onTestFinished }) => {
    const place = await freshPlace(name);
    await cp(resolve(APPS, name), place.folder, { recursive: true });
    const app = await serve(place, 'python3', ['server.py', '--port', String(place.port)]);
    onTestFinished(app.stop);
    const agent = await Agent.start(app.origin);
    onTestFinished(() => agent.stop());
    onTestFinished(async () => {
      if (!TRANSCRIPTS) return;
      await mkdir(TRANSCRIPTS, { recursive: true });
      await writeFile(join(TRANSCRIPTS, `${name}-${id}.txt`), agent.transcript);
    });

    await agent.do({ action: 'navigate', url: app.origin });
    await task(agent);
    const verifier = join(place.folder, 'real-tasks', `${id}.py`);
    const verdict = async (): Promise<string> =>
      (await promisify(execFile)('python3', ['-c', VERIFY, verifier, app.origin])).stdout;
    // The page saves its state a moment after each change.
    await vi.waitFor(async () => expect(await verdict()).toMatch(/^\(True,/), 3000);
    for (const row of [name, 'all']) count(row, agent);
  });
});

afterAll(() => {
  const { all, ...byApplication } = totals;
  console.table({ ...byApplication, all });
});
