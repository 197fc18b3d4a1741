import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

/** The built binary: run `pnpm build` first. */
export const CLI: string = fileURLToPath(new URL('../apps/cli/dist/main.js', import.meta.url));

interface Ran {
  status: unknown;
  stdout: string;
  stderr: string;
}

interface Shell {
  /** The working folder. The user's data folder is inside it. */
  folder: string;
  /** Gives the next commands further variables, another folder, another copy of the program, or a command to run under. */
  with(options: { env?: Record<string, string>; cwd?: string; program?: string; under?: string[] }): Shell;
  run(...args: string[]): Promise<Ran>;
  // biome-ignore lint/suspicious/noExplicitAny: each command has its own fields
  json(...args: string[]): Promise<any>;
}

function shellIn(
  folder: string,
  { env = {}, cwd = folder, program = CLI, under = [] as string[] } = {},
): Shell {
  const options = { cwd, env: { ...process.env, XDG_DATA_HOME: join(folder, '.data'), ...env } };
  const run: Shell['run'] = (...args) =>
    new Promise((resolve) => {
      const [first = '', ...rest] = [...under, process.execPath, program, ...args];
      execFile(first, rest, options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  return {
    ...{ folder, run },
    with: (changes) => shellIn(folder, { env, cwd, program, under, ...changes }),
    json: async (...args) => JSON.parse((await run(...args, '--json')).stdout),
  };
}

/** A user's shell for the tests of one file. Its sessions are closed at the end. */
export function useShell(): Shell {
  const shell = shellIn(realpathSync(mkdtempSync(join(tmpdir(), 'tabwarden-test-'))));
  afterAll(async () => {
    for (const { name } of (await shell.json('sessions')).sessions)
      await shell.run('close', '--session', name);
    rmSync(shell.folder, { recursive: true });
  });
  return shell;
}
