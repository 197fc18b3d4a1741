import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '#testing/portal.ts';
import { ROOT } from '#testing/workspace.ts';

/** Runs `tests` under the repository's own configuration, with one more package, which no machine has. */
function runTests(tests: string, CI: string): { status: number | null; stderr: string } {
  const folder = testFolder();
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  writeFileSync(join(folder, 'a.test.js'), `import { test } from 'vitest';\n${tests}`);
  writeFileSync(
    join(folder, 'absent.mjs'),
    `import { SYSTEM_PACKAGES } from ${JSON.stringify(join(ROOT, 'testing/system-packages.ts'))};
    SYSTEM_PACKAGES.absent = 'no-such-program';`,
  );
  writeFileSync(
    join(folder, 'vitest.config.mjs'),
    `import './absent.mjs';
    import config from ${JSON.stringify(join(ROOT, 'vitest.config.ts'))};
    export default { test: { ...config.test, projects: undefined, include: ['a.test.js'] } };`,
  );
  const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
  return spawnSync(process.execPath, [vitest, 'run'], {
    cwd: folder,
    env: { CI },
    encoding: 'utf8',
  });
}

test.each([
  ['', 0],
  ['true', 1],
])('with CI=%j, a test that lacks a package is named with it, and the status is %d', (CI, status) => {
  expect(runTests(`test('a window', { tags: ['absent', 'git'] }, () => { throw 0 })`, CI)).toMatchObject({
    status,
    stderr: expect.stringContaining('a.test.js > a window (needs absent'),
  });
});

test('in CI, a test that is skipped in any other way fails the run too', () => {
  const tests = `test.skip('one', () => {}); test.todo('two'); test('three', ({ skip }) => skip())`;
  expect(runTests(tests, 'true')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/> one\n.*> two\n.*> three\n/),
  });
});
