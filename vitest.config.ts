import { fileURLToPath } from 'node:url';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { SCRIPT_IMPORT, scriptModule } from './scripts/page-script.ts';
import { PAGE_IMPORT, pageModule } from './scripts/web-page.ts';
import { skipReporter } from './testing/skip-reporter.ts';
import { missingPackages, SYSTEM_PACKAGES } from './testing/system-packages.ts';
import { testFiles } from './testing/test-files.ts';

const root = fileURLToPath(new URL('.', import.meta.url));
const missing = missingPackages();
const files = testFiles();

const WITHOUT_BROWSER = {
  setupFiles: ['testing/no-browser.ts'],
  alias: [{ find: /.*\?script$/, replacement: `${root}testing/no-page.ts` }],
};

/** A new process takes a second to load the engine, so only the files that need their own get one. */
const project = (name: string, unit: boolean, shared: boolean): TestProjectInlineConfiguration => ({
  extends: true,
  test: {
    name,
    include: files.filter((file) => file.unit === unit && file.shared === shared).map(({ path }) => path),
    isolate: !shared,
    ...(unit && WITHOUT_BROWSER),
  },
});

export default defineConfig({
  plugins: [
    {
      name: 'page-scripts',
      enforce: 'pre',
      load: (id) =>
        SCRIPT_IMPORT.test(id) ? scriptModule(id) : PAGE_IMPORT.test(id) ? pageModule(id) : null,
    },
  ],
  resolve: {
    alias: [
      { find: '@tabwarden/command-line', replacement: `${root}apps/command-line/src/index.ts` },
      { find: /^@tabwarden\/([\w-]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^@tabwarden\/([\w-]+)\/(\w+)$/, replacement: `${root}packages/$1/src/$2.ts` },
      { find: /^#testing\//, replacement: `${root}testing/` },
    ],
  },
  test: {
    projects: [
      project('unit', true, true),
      project('unit-alone', true, false),
      project('shared', false, true),
      project('alone', false, false),
    ],
    // One file alone leaves the processor idle while it waits. Two keep a machine of two cores busy.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The default of one second would time the machine.
    expect: { poll: { timeout: 20_000 } },
    // A `skip: false` would undo the skip of a test's other tag.
    tags: Object.keys(SYSTEM_PACKAGES).map((name) =>
      missing.includes(name) ? { name, skip: true } : { name },
    ),
    reporters: ['default', skipReporter(missing)],
  },
});
