import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';

const site = await startSite({ '*': '<title>Pool</title><p>The pool opens at 7.</p>' });
afterAll(site.close);
const shell = useShell();
const grant = ['--allow-host', site.origin];
const data = join(shell.folder, '.data');
mkdirSync(data);

const CALLS = { x64: { socket: 41, connect: 42, bind: 49 }, arm64: { socket: 198, bind: 200, connect: 203 } };
const { socket, connect, bind } = CALLS[process.arch];
const [LOAD, IF_EQUAL, RETURN] = [0x20, 0x15, 0x06];
const ALLOW = [RETURN, 0, 0, 0x7fff0000];
const EPERM = [RETURN, 0, 0, 0x50001];
const AF_UNIX = 1;

/** A shell under a seccomp filter, whose steps are a code, two jumps and a value. */
function filtered(name: string, steps: number[][]) {
  const file = join(shell.folder, name);
  const words = steps.flatMap(([code, yes, no, value]) => [code | (yes << 16) | (no << 24), value]);
  writeFileSync(file, Uint32Array.from(words));
  return shell.with({ under: ['sh', '-c', `exec bwrap --dev-bind / / --seccomp 9 "$@" 9<'${file}'`, 'sh'] });
}

const sandboxes = {
  'makes no Unix socket': filtered('unix', [
    [LOAD, 0, 0, 0],
    [IF_EQUAL, 0, 3, socket],
    [LOAD, 0, 0, 16],
    [IF_EQUAL, 0, 1, AF_UNIX],
    EPERM,
    ALLOW,
  ]),
  'neither listens nor connects': filtered('network', [
    [LOAD, 0, 0, 0],
    [IF_EQUAL, 1, 0, connect],
    [IF_EQUAL, 0, 1, bind],
    EPERM,
    ALLOW,
  ]),
};
const REMEDY = { ok: false, message: expect.stringMatching(/sandbox.*excludedCommands.*Codex.*MCP/) };

describe("in an agent's sandbox", { tags: ['bubblewrap'] }, () => {
  test.each(Object.entries(sandboxes))('that %s, every command names the remedy', async (_, sandbox) => {
    expect(await sandbox.json('navigate', site.origin, ...grant)).toMatchObject(REMEDY);
    expect(await sandbox.json('browse', site.origin, 'When does it open?', ...grant)).toMatchObject(REMEDY);
    expect(await sandbox.json('doctor')).toMatchObject(REMEDY);
    expect((await shell.json('sessions')).sessions).toEqual([]);

    await shell.run('navigate', site.origin, ...grant);
    for (const command of ['snapshot', 'sessions', 'close'])
      expect(await sandbox.json(command)).toMatchObject(REMEDY);
    // The session that was opened outside still has its page.
    expect(await shell.json('snapshot')).toMatchObject({ content: expect.stringContaining('opens at 7') });
    await shell.run('close');
  });

  test('that cannot write to the data folder, the error names the remedy', async () => {
    const sandbox = shell.with({ under: ['bwrap', '--dev-bind', '/', '/', '--ro-bind', data, data] });
    expect(await sandbox.json('navigate', site.origin, ...grant)).toMatchObject({
      ...REMEDY,
      error: 'storage_failed',
    });
  });
});
