import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '#testing/install.ts';
import { startHttpMcp } from '#testing/mcp.ts';
import { testFolder } from '#testing/portal.ts';
import { CLI } from '#testing/shell.ts';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';

/** As a managed Chrome does, it names the policy, goes on to other things and never answers. */
const MANAGED = `echo 'DevTools remote debugging is disallowed by the system admin.' >&2
echo '[1:2:ERROR:dbus/bus.cc:408] Failed to connect to the bus' >&2; exec sleep 60`;

const writeProgram = (path: string, script: string) =>
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });

test('readiness fails while no browser can start, the cause is logged once, and it recovers with no call', async () => {
  const program = join(testFolder(), 'browser');
  writeProgram(program, MANAGED);
  const server = await startHttpMcp(['--executable-path', program]);
  onTestFinished(async () => void (await server.close()));
  async function health() {
    const response = await fetch(new URL('/healthz', server.url));
    return [response.status, await response.json()];
  }
  for (const _ of [1, 2]) expect(await health()).toEqual([503, { status: 'no_browser', sessions: 0 }]);

  writeProgram(program, `exec '${await findBrowser()}' "$@"`);
  await expect.poll(health, { timeout: 30_000 }).toEqual([200, { status: 'ok', sessions: 0 }]);
  expect(server.log.filter(({ event }) => event === 'browser_failed')).toMatchObject([
    { error: 'browser_not_found', message: expect.stringContaining('RemoteDebuggingAllowed') },
  ]);
});

test('doctor gives the same cause and remedy', async () => {
  const program = join(testFolder(), 'browser');
  writeProgram(program, MANAGED);
  await expect(run(process.execPath, [CLI, 'doctor', '--executable-path', program])).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/remote debugging is disallowed.*RemoteDebuggingAllowed/),
  });
});
