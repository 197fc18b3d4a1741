import { createRequire } from 'node:module';

/**
 * Loads a package that has files of its own beside its code, in a way that bundlers leave alone. With `import`, Node
 * would also first scan a large one for the names of its exports, which takes 0.1 s or more.
 */
export function loadUnbundled<Module>(id: string): Module {
  // In a program that is bundled as CommonJS, `import.meta` is empty.
  return createRequire(import.meta.url ?? __filename)(id);
}
