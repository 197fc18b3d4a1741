import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import type { Options } from 'tsup';
import { SCRIPT_IMPORT, scriptModule } from './page-script.ts';
import { PAGE_IMPORT, pageModule } from './web-page.ts';

/** Gives each import that matches `filter` the module that `make` writes for it. */
const generated = (name: string, filter: RegExp, make: (path: string) => Promise<string>): Plugin => ({
  name,
  setup(bundler) {
    bundler.onResolve({ filter }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path),
      namespace: name,
    }));
    bundler.onLoad({ filter: /./, namespace: name }, async ({ path }) => ({ contents: await make(path) }));
  },
});

export default {
  format: 'esm',
  target: 'node20.20',
  clean: true,
  removeNodeProtocol: false,
  entry: ['src/index.ts', 'src/internal.ts', 'src/ai.ts'].filter(existsSync),
  dts: true,
  esbuildPlugins: [
    generated('page-script', SCRIPT_IMPORT, scriptModule),
    generated('web-page', PAGE_IMPORT, pageModule),
  ],
} satisfies Options;
