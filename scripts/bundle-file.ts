import { readFileSync } from 'node:fs';
import type { CachedModule } from '../packages/core/src/shared/code-cache.ts';

export const bundleName = (launcher: string): string => launcher.replace(/\.js$/, '-bundle.js');

export function bundleBehind(launcher: string): CachedModule {
  const filename = bundleName(launcher);
  return { filename, source: readFileSync(filename, 'utf8'), cache: launcher.replace(/\.js$/, '.cache') };
}
