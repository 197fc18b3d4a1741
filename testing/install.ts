import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const run = promisify(execFile);

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'tabwarden-dev');

/** Fills a folder outside the workspace on first use and returns it. An interrupted install starts over. */
export async function installOnce(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(CACHE, name);
  const finished = join(folder, '.installed');
  if (existsSync(finished)) return folder;
  console.error(`Installing ${name} in ${folder}`);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await fill(folder);
  await writeFile(finished, '');
  return folder;
}

/** Installs one version of an npm package, without its install scripts, and returns the package's folder. */
export async function installFromNpm(name: string, version: string): Promise<string> {
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier'];
  const prefix = await installOnce(`${name.replace('/', '+')}@${version}`, (cwd) =>
    run('npm', ['install', '--prefix', cwd, ...flags, `${name}@${version}`], { cwd }),
  );
  return join(prefix, 'node_modules', name);
}
