import { defineConfig } from 'vitest/config';
import shared from '../../vitest.config.ts';

// These install the libraries, so they are not part of `npm test`.
export default defineConfig({
  ...shared,
  test: {
    include: ['tests/widgets/*.check.ts'],
    testTimeout: 120_000,
    hookTimeout: 600_000,
    disableConsoleIntercept: true,
  },
});
