import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Route } from '../../testing/site.ts';

/** The routes of one library's page. `/<page>?<widget>` shows one widget. */
export async function routesOf(page: string, libraries: string): Promise<Record<string, Route>> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`pages/${page}.jsx`, import.meta.url))],
    nodePaths: [join(libraries, 'node_modules')],
    // The workspace has a React of its own, which must not be mixed in.
    absWorkingDir: libraries,
    alias: {
      react: 'react',
      'react-dom': 'react-dom',
      jquery: 'jquery',
      select2: 'select2',
      vue: 'vue/dist/vue.esm-bundler.js',
    },
    ...{
      bundle: true,
      write: false,
      outdir: '/',
      jsx: 'automatic',
      minify: true,
      conditions: ['production'],
      logLevel: 'error',
    },
    loader: { '.png': 'dataurl', '.svg': 'dataurl', '.woff2': 'empty', '.woff': 'empty', '.ttf': 'empty' },
    define: { 'process.env.NODE_ENV': '"production"', 'process.env': '{}', global: 'window' },
  });
  const file =
    (extension: string, type: string): Route =>
    (_, response) =>
      void response
        .setHeader('content-type', `${type}; charset=utf-8`)
        .end(outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '');
  return {
    [`/${page}`]: `<!doctype html><html lang=en><title>${page}</title><link rel=stylesheet href=/${page}.css><body><main id=root style="padding:40px"></main><script src=/${page}.js></script>`,
    [`/${page}.js`]: file('.js', 'text/javascript'),
    [`/${page}.css`]: file('.css', 'text/css'),
  };
}
