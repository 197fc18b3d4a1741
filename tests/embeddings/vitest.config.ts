import { defineConfig } from 'vitest/config';
import shared from '../../vitest.config.ts';

// These download a model, so they are not part of `npm test`.
export default defineConfig({
  ...shared,
  test: { include: ['tests/embeddings/*.check.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});
