import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Route } from './site.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css' };

/** A route that serves `/node_modules/...`, for the real libraries that pages are built with. */
export const packages: Route = async (request, response) => {
  const path = new URL(request.url ?? '', 'http://site').pathname;
  const file = path.startsWith('/node_modules/') ? await readFile(ROOT + path).catch(() => null) : null;
  response
    .writeHead(file ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'text/plain' })
    .end(file ?? '');
};

/** A route that serves `source`, which may import packages and use JSX, as one script. */
export async function bundled(source: string): Promise<Route> {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: ROOT, loader: 'jsx' },
    bundle: true,
    write: false,
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  return (_, response) =>
    void response.setHeader('content-type', TYPES['.js'] as string).end(outputFiles[0]?.text);
}
