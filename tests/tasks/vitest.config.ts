import { defineConfig } from 'vitest/config';
import shared from '../../vitest.config.ts';

// These need applications that are not in the repository, so they are not part of `npm test`.
export default defineConfig({
  ...shared,
  test: { include: ['tests/tasks/*.check.ts'], testTimeout: 120_000, disableConsoleIntercept: true },
});
