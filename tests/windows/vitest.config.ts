import { defineConfig } from 'vitest/config';
import shared from '../../vitest.config.ts';

// These need Wine, micromamba and the npm registry, and take minutes, so they are not part of `npm test`.
export default defineConfig({
  ...shared,
  test: {
    include: ['tests/windows/*.check.ts'],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
