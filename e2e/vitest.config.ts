import { defineConfig } from 'vitest/config';

// The first run installs the applications.
export default defineConfig({
  test: {
    include: ['e2e/*.test.ts'],
    fileParallelism: false,
    testTimeout: 300_000,
    disableConsoleIntercept: true,
  },
});
