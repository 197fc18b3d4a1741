import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll } from 'vitest';
import { run } from '#testing/install.ts';
import { PUBLISHED } from '#testing/workspace.ts';

/** Projects of a user, outside the checkout. */
export async function useProjects() {
  const scratch = await mkdtemp(join(tmpdir(), 'tabwarden-install-'));
  afterAll(() => rm(scratch, { recursive: true, force: true }));
  /** Without the settings and the PATH entries that `npm run` gives to a script. */
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(?!config_)/.test(name))),
    npm_config_local_prefix: undefined,
    PATH: process.env.PATH?.replace(/[^:]*node_modules[^:]*:/g, ''),
    XDG_DATA_HOME: join(scratch, 'data'),
  };
  const tarballOf = (name: string) => join(scratch, `${basename(name)}.tgz`);
  async function pack() {
    await Promise.all(
      PUBLISHED.map(({ name, folder }) => run('pnpm', ['pack', '--out', tarballOf(name)], { cwd: folder })),
    );
  }
  async function install(...packages: string[]) {
    const cwd = await mkdtemp(join(scratch, 'project-'));
    await writeFile(join(cwd, 'package.json'), '{ "type": "module" }');
    await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...packages], { cwd, env });
    return cwd;
  }
  return { scratch, env, tarballOf, pack, install };
}
