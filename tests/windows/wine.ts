/** A Windows user's machine, as far as Wine is one: Node for Windows, a home folder and a project in it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { installOnce, run } from '#testing/install.ts';

const NODE = 'nodejs=22';
export const NODE_EXE = 'C:\\Program Files\\nodejs\\node.exe';
export const HOME = `C:\\users\\${userInfo().username}`;
export const PROJECT = `${HOME}\\My Projekt (größer)`;

/** Wine shows the machine's own files as the drive Z. */
export const fromUnix = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

export async function startWine(folder: string) {
  const node = await installOnce(`windows-${NODE}`, (cache) =>
    run('micromamba', [
      'create',
      '-y',
      '-p',
      join(cache, 'node'),
      '--platform',
      'win-64',
      '-c',
      'conda-forge',
      NODE,
    ]),
  );
  const prefix = join(folder, 'wine');
  const { PATH, NODE_EXTRA_CA_CERTS } = process.env;
  const base = {
    ...{ PATH, HOME: folder, LANG: 'C.UTF-8', WINEPREFIX: prefix, WINEDEBUG: '-all' },
    WINEPATH: 'C:\\Program Files\\nodejs',
    // Wine would offer to download .NET and a browser engine.
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    NODE_EXTRA_CA_CERTS: NODE_EXTRA_CA_CERTS && fromUnix(NODE_EXTRA_CA_CERTS),
  };
  const toUnix = (path: string) => join(prefix, 'drive_c', path.replace(/^C:/i, '').replaceAll('\\', '/'));
  let commands = 0;

  /** Node for Windows cannot write to a Unix pipe, so its output goes to files. */
  async function exec(args: string[], { env = {}, cwd = toUnix(PROJECT), timeout = 60_000 } = {}) {
    const files = ['out', 'err'].map((kind) => join(folder, `${++commands}.${kind}`));
    const descriptors = files.map((file) => openSync(file, 'w'));
    const child = spawn('wine', args, {
      cwd,
      timeout,
      env: { ...base, ...env },
      stdio: ['ignore', ...descriptors],
    });
    descriptors.forEach(closeSync);
    const [status] = await once(child, 'exit');
    const [stdout, stderr] = files.map((file) => readFileSync(file, 'utf8'));
    return { status, stdout, stderr };
  }

  await exec(['wineboot', '--init'], { cwd: folder });
  await exec(['winecfg', '-v', 'win10'], { cwd: folder });
  // Wine would otherwise shut down and boot again between two commands.
  await run('wineserver', ['--wait'], { env: base });
  await once(spawn('wineserver', ['--persistent'], { env: base, stdio: 'ignore' }), 'exit');
  cpSync(join(node, 'node'), toUnix('C:\\Program Files\\nodejs'), { recursive: true });
  mkdirSync(toUnix(PROJECT));
  return { exec, toUnix, stop: () => run('wineserver', ['--kill'], { env: base }) };
}
