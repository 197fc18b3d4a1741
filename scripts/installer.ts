import { spawnSync } from 'node:child_process';

/** The install goes ahead when the update fails, as it does if just one of the sources is out of reach. */
export function aptInstall(packages: string[]): string {
  return `apt-get update -qq; apt-get install -y -qq --no-install-recommends ${packages.join(' ')}`;
}

/** All output goes to stderr, so that stdout is left to the command that follows. */
export function runInstaller(reason: string, command: string): void {
  console.error(`${reason} Running: ${command}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync(command, { shell: true, env, stdio: ['ignore', process.stderr, process.stderr] });
}
