import { dirname, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

/** `import source from './x.ts?script'` gives x.ts, bundled, as a string to run inside a page. */
export const SCRIPT_IMPORT: RegExp = /\?script$/;

/** The module behind a `?script` import. Its script defines the entry's exports as `tabwarden`. */
export async function scriptModule(path: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [path.replace(SCRIPT_IMPORT, '')],
    bundle: true,
    format: 'iife',
    globalName: 'tabwarden',
    minify: true,
    target: 'chrome120',
    write: false,
  });
  return `export default ${JSON.stringify(outputFiles[0]?.text)};`;
}

export const pageScripts: Plugin = {
  name: 'page-scripts',
  setup(bundler) {
    bundler.onResolve({ filter: SCRIPT_IMPORT }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path),
      namespace: 'page-script',
    }));
    bundler.onLoad({ filter: /./, namespace: 'page-script' }, async ({ path }) => ({
      contents: await scriptModule(path),
    }));
  },
};
