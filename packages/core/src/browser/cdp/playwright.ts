import { createRequire } from 'node:module';
import type { BrowserType } from 'playwright-core';

/** Loaded on first use. `import` would first scan its 3.6 MB of CommonJS for the names of its exports. */
export function loadChromium(): BrowserType {
  return createRequire(import.meta.url)('playwright-core').chromium;
}
