import { chmod, readdir } from 'node:fs/promises';
import { machine } from 'node:os';
import { join } from 'node:path';
import { installOnce, run } from '../../testing/install.ts';

/**
 * Unpacks Debian packages, with the libraries that this machine lacks, into a folder. Nothing is installed, so no
 * service starts. Gives the arguments of `env` under which their programs run.
 */
export async function unpackDebian(packages: string[], folder: string): Promise<string[]> {
  const cache = await installOnce(`debian-${packages.join('+')}`, async (cwd) => {
    const { stdout } = await run('apt-get', [
      '--simulate',
      '--no-install-recommends',
      'install',
      ...packages,
    ]);
    const missing = stdout.match(/(?<=^Inst )\S+/gm) ?? [];
    await run('apt-get', ['download', ...new Set([...packages, ...missing])], { cwd });
  });
  // Started by root, these servers go on as another user.
  await chmod(folder, 0o755);
  for (const name of await readdir(cache))
    if (name.endsWith('.deb')) await run('dpkg-deb', ['--extract', join(cache, name), folder]);
  const libraries = ['usr/lib', 'lib'].map((lib) => join(folder, lib, `${machine()}-linux-gnu`));
  return [`LD_LIBRARY_PATH=${libraries.join(':')}`];
}
