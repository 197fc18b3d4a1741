import { fileURLToPath } from 'node:url';
import { defaultExclude, defineConfig } from 'vitest/config';
import { SCRIPT_IMPORT, scriptModule } from './scripts/page-script.ts';
import { PAGE_IMPORT, pageModule } from './scripts/web-page.ts';
import { skipReporter } from './testing/skip-reporter.ts';
import { missingPackages, SYSTEM_PACKAGES } from './testing/system-packages.ts';
import { filesThatShareAProcess } from './testing/test-files.ts';

const root = fileURLToPath(new URL('.', import.meta.url));
const missing = missingPackages();
const sharing = filesThatShareAProcess();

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
      { find: /^@tabwarden\/([\w-]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: '@tabwarden/sdk-tool/ai', replacement: `${root}packages/sdk-tool/src/ai.ts` },
      { find: /^#testing\//, replacement: `${root}testing/` },
    ],
  },
  test: {
    // A new process takes a second to load the engine, so only the files that need their own get one.
    projects: [
      { extends: true, test: { name: 'shared', include: sharing, isolate: false } },
      {
        extends: true,
        test: {
          name: 'alone',
          include: ['{packages,apps}/*/src/**/*.test.ts', '{tests,bench}/**/*.test.ts'],
          exclude: [...defaultExclude, ...sharing],
        },
      },
    ],
    // Each file drives a real browser; side by side they starve one another on a small machine.
    fileParallelism: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // A `skip: false` would undo the skip of a test's other tag.
    tags: Object.keys(SYSTEM_PACKAGES).map((name) =>
      missing.includes(name) ? { name, skip: true } : { name },
    ),
    reporters: ['default', skipReporter(missing)],
  },
});
