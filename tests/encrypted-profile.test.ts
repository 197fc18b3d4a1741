import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { testFolder } from '#testing/portal.ts';
import { Profile } from '../packages/core/src/logins/profile.ts';

const CLI = fileURLToPath(new URL('../apps/cli/dist/main.js', import.meta.url));
const FILE = 'tabwarden-logins.json';
vi.stubEnv('TABWARDEN_PROFILE_KEY', 'a key for this test');

// Large, so that writing it takes a while.
const localStorage = Array.from({ length: 30 }, (_, at) => ({
  name: `item ${at}`,
  value: 'x'.repeat(100_000),
}));
const VERSION_1 = JSON.stringify({
  version: 1,
  cookies: [],
  origins: [{ origin: 'https://a.example', localStorage }],
});

test.each([
  ['the lock is taken', /\.lock$/],
  ['the new file is begun', /\.new$/],
  ['it takes the place of the old one', /\.json$/],
])('a kill during the first encryption, as %s, loses nothing', async (_, moment) => {
  const [profile, source] = [testFolder(), join(testFolder(), 'cookies.txt')];
  writeFileSync(join(profile, FILE), VERSION_1);
  writeFileSync(source, 'b.example\tFALSE\t/\tTRUE\t0\tsid\t1');
  const child = spawn(process.execPath, [
    CLI,
    'import',
    source,
    '--profile',
    profile,
    '--allow-host',
    'b.example',
  ]);
  const watcher = watch(profile, (_event, name) => moment.test(name ?? '') && child.kill('SIGKILL'));
  await once(child, 'exit').finally(() => watcher.close());

  const entries = [...(await new Profile(profile).open()).values()];
  expect(entries.filter((entry) => 'origin' in entry)).toMatchObject(localStorage);
});
