/** Sorts the test files by what they need, from their own text. */
import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { filesIn, PACKAGES, ROOT } from './workspace.ts';

/** Signs that a test changes or inspects its own process: its variables, modules, clock or children. */
const USES_ITS_PROCESS =
  /\bvi\.(?!fn\b|waitFor\b)|\bprocess\.\w|globalThis|configureGlobal|node:(module|v8|vm)|#testing\/(engine|processes|watched-browser)/;

/** Every way to a browser starts at one of these calls, or at a built file. */
const NEEDS_BROWSER =
  /\bcreate(Engine|BrowserHost|BrowserTools)\(|findBrowser\(\)|\/dist\b|^\/\/ Needs a browser/m;
/** For a file that has such a call, and never gets as far as a browser. */
const NEEDS_NONE = /^\/\/ Needs no browser/m;
const HELPER_IMPORT = /^import (?!type )[^;]*'(?:#testing|\.)\/([\w-]+\.ts)';/gm;

/** Also through the helpers in this folder. */
function needsBrowser(file: string): boolean {
  const text = readFileSync(file, 'utf8');
  const helpers = [...text.matchAll(HELPER_IMPORT)]
    .filter(([line]) => line.includes('#testing') || file.startsWith(join(ROOT, 'testing')))
    .map(([, name = '']) => join(ROOT, 'testing', name));
  return !NEEDS_NONE.test(text) && (NEEDS_BROWSER.test(text) || helpers.some(needsBrowser));
}

/**
 * As paths from the root. A `unit` file needs neither a browser nor the build, which no-browser.ts enforces. A `shared`
 * one can take turns with others in one process.
 */
export function testFiles(): { path: string; unit: boolean; shared: boolean }[] {
  return [...PACKAGES.map(({ folder }) => join(folder, 'src')), join(ROOT, 'bench'), join(ROOT, 'tests')]
    .flatMap((folder) => filesIn(folder, /\.test\.ts$/))
    .map((file) => {
      const path = relative(ROOT, file).replaceAll(sep, '/');
      const unit = !needsBrowser(file);
      const mayShare = unit || !path.startsWith('tests/');
      return { path, unit, shared: mayShare && !USES_ITS_PROCESS.test(readFileSync(file, 'utf8')) };
    });
}
