// Installs a browser if there is none. With `--tests`, also the other programs that tests run.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';
import { causeOf } from '../packages/core/src/shared/result.ts';
import { hasProgram, missingPackages } from '../testing/system-packages.ts';

/** The install goes ahead when the update fails, as it does if just one of the sources is out of reach. */
function aptInstall(packages: string[]): string {
  return `apt-get update -qq; apt-get install -y -qq --no-install-recommends ${packages.join(' ')}`;
}

/** All output goes to stderr, so that stdout is left to the command that follows. */
function runInstaller(reason: string, command: string): void {
  console.error(`${reason} Running: ${command}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync(command, { shell: true, env, stdio: ['ignore', process.stderr, process.stderr] });
}

const isRoot = process.getuid?.() === 0;
/** Ubuntu has this file too, but its Chromium is a snap, which does not run in a container. */
const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
const INSTALL =
  isDebian && isRoot
    ? aptInstall(['chromium', 'fonts-liberation'])
    : 'playwright-core install --no-shell chromium';

const chosen = process.env.TABWARDEN_EXECUTABLE_PATH || undefined;
const whyMissing = (): Promise<string | undefined> => findBrowser(chosen).then(() => undefined, causeOf);

if (!chosen && (await whyMissing())) runInstaller('No browser is installed.', INSTALL);
const problem = await whyMissing();
if (problem) {
  console.error(problem);
  process.exitCode = 1;
}

// This never fails: the test run names the tests that a package which is still missing leaves out.
const missing = process.argv.includes('--tests') ? missingPackages() : [];
if (missing.length > 0 && isRoot && hasProgram('apt-get'))
  runInstaller('Some tests lack a program.', aptInstall(missing));
