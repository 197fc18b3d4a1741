// Installs the dependencies if they are missing or out of date, then builds every package.
// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

// `prepare` is for an install from git by npm. pnpm also runs it after every install in this folder.
const { npm_lifecycle_event: script, npm_execpath: caller = '' } = process.env;
if (script === 'prepare' && /pnpm[^/\\]*$/.test(caller)) process.exit(0);

// `npm install --global` hands these down, and they would send the workspace's dependencies there too.
for (const setting of ['global', 'location']) delete process.env[`npm_config_${setting}`];
process.env.TURBO_TELEMETRY_DISABLED = '1';
process.env.TURBO_NO_UPDATE_NOTIFIER = '1';
// turbo runs pnpm, which is a development dependency so that nobody needs a global one.
process.env.PATH = resolve('node_modules/.bin') + delimiter + process.env.PATH;

/** Shows the output only on failure, and on stderr, so that stdout is left to the command that follows. */
function run(command) {
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8' });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\nThis failed: ${command}`);
  process.exit(1);
}

const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

if (read('node_modules/.pnpm/lock.yaml') !== read('pnpm-lock.yaml')) {
  console.error('Installing dependencies…');
  const { packageManager } = JSON.parse(read('package.json'));
  const flags = '--frozen-lockfile --prod=false --ignore-scripts --config.confirm-modules-purge=false';
  run(`npx --yes ${packageManager} install ${flags}`);
}
console.error('Building…');
// An install from git keeps only the binaries, and declarations are most of the build's time.
run(`turbo run build --output-logs=errors-only${script === 'prepare' ? ' -- --no-dts' : ''}`);
