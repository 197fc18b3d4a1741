import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';

/** `import page from './main.tsx?page'` gives main.tsx, bundled for a browser, as `{ script, style }`. */
export const PAGE_IMPORT: RegExp = /\?page$/;

/** The module behind a `?page` import. */
export async function pageModule(path: string): Promise<string> {
  const entry = path.replace(PAGE_IMPORT, '');
  const preact = dirname(createRequire(entry).resolve('preact/package.json'));
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    outdir: 'unused',
    write: false,
    banner: { js: `/*! Includes Preact.\n${readFileSync(join(preact, 'LICENSE'), 'utf8')}*/` },
  });
  const [script, style] = ['.js', '.css'].map(
    (end) => outputFiles.find((file) => file.path.endsWith(end))?.text,
  );
  return `export default ${JSON.stringify({ script, style })};`;
}
