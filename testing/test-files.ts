import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { filesIn, PACKAGES, ROOT } from './workspace.ts';

/** Signs that a test changes or inspects its own process: its variables, modules, clock or children. */
const USES_ITS_PROCESS =
  /\bvi\.(?!fn\b|waitFor\b)|\bprocess\.\w|globalThis|configureGlobal|node:(module|v8|vm)|#testing\/(engine|processes|watched-browser)/;

/** The test files that can take turns in one process, as paths from the root. Those in `tests/` never do. */
export function filesThatShareAProcess(): string[] {
  return [...PACKAGES.map(({ folder }) => join(folder, 'src')), join(ROOT, 'bench')]
    .flatMap((folder) => filesIn(folder, /\.test\.ts$/))
    .filter((file) => !USES_ITS_PROCESS.test(readFileSync(file, 'utf8')))
    .map((file) => relative(ROOT, file).replaceAll(sep, '/'));
}
