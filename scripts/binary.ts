/**
 * Builds an app into its `dist`, so that it starts fast: as CommonJS, which Node loads sooner than ES modules and can
 * run from bytecode, and in few files. It carries the workspace packages inside it, so that it installs from git.
 */
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { build, type Plugin } from 'esbuild';
import { type CachedModule, compileModule, writeBytecode } from '../packages/core/src/shared/code-cache.ts';
import { bundleBehind, bundleName } from './bundle-file.ts';

export interface Binary {
  /**
   * Modules of `src` that hold the whole program. Each becomes a launcher, a bundle and its bytecode.
   * A `main` that is not among them stays a small file, and may import them.
   */
  programs: string[];
  define?: Record<string, string>;
}

/** What every start loads, and what `require` cannot load because it exists only as an ES module. */
const BUNDLED =
  /^(@tabwarden\/[^/]+|@modelcontextprotocol\/(server|node)|csv-stringify|diff|env-paths|fastest-levenshtein|htmlparser2|ipaddr\.js|lru-cache|mrmime|p-queue|tldts|zod)($|\/)/;

const SHEBANG = '#!/usr/bin/env node\n';
const OWN_URL = '"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;';

function noticeOf(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((entry) => /^(licen[cs]e|notice)/i.test(entry));
  if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return [`# ${name} ${version}`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join(
    '\n\n',
  );
}

/** Compiles every function, where V8 would wait for each one's first call. */
function compileWhole(module: CachedModule): void {
  setFlagsFromString('--no-lazy');
  const script = compileModule(module);
  // V8 takes bytecode only from a process whose flags were its own.
  setFlagsFromString('--lazy');
  writeBytecode(module, script);
}

export async function buildBinary({ programs, define }: Binary): Promise<void> {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const installed = Object.keys({ ...dependencies, ...peerDependencies });
  const isInstalled = (id: string): boolean => installed.some((name) => `${id}/`.startsWith(`${name}/`));
  const bundledFolders = new Set<string>();

  const externals: Plugin = {
    name: 'externals',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
        isInstalled(path) && !BUNDLED.test(path) ? { path, external: true } : undefined,
      );
      bundler.onResolve({ filter: /^\.\/[\w-]+\.ts$/ }, ({ path, importer }) =>
        importer === resolve('src/main.ts') && programs.includes(path.slice(2, -3))
          ? { path: path.replace(/ts$/, 'js'), external: true }
          : undefined,
      );
      bundler.onLoad({ filter: /node_modules/ }, ({ path }) => {
        const folder = path.replace(/^(.*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+).*/, '$1');
        return void bundledFolders.add(folder);
      });
    },
  };

  async function bundle(entry: string, dynamicImport = true): Promise<string> {
    const { outputFiles } = await build({
      ...{ bundle: true, write: false, format: 'cjs', platform: 'node', target: 'node20' },
      entryPoints: [resolve(entry)],
      // The ES modules of a package leave out what is not used.
      mainFields: ['module', 'main'],
      minifyWhitespace: true,
      define: { ...define, 'import.meta.url': 'importMetaUrl' },
      supported: { 'dynamic-import': dynamicImport },
      banner: { js: OWN_URL },
      plugins: [externals],
      logOverride: { 'ignored-bare-import': 'silent' },
    });
    return outputFiles.map(({ text }) => text).join('');
  }

  rmSync('dist', { recursive: true, force: true });
  mkdirSync('dist');
  writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
  const launcher = await bundle(fileURLToPath(new URL('launcher.cts', import.meta.url)));
  for (const name of programs) {
    const file = resolve(`dist/${name}.js`);
    const code = await bundle(`src/${name}.ts`);
    writeFileSync(file, SHEBANG + launcher);
    writeFileSync(
      bundleName(file),
      code.replace(/\bimport\("([^"]+)"\)/g, (call, id) =>
        isInstalled(id) || id.startsWith('node:') ? `importModule("${id}")` : call,
      ),
    );
    compileWhole(bundleBehind(file));
  }
  if (!programs.includes('main'))
    writeFileSync('dist/main.js', SHEBANG + (await bundle('src/main.ts', false)));
  chmodSync('dist/main.js', 0o755);

  writeFileSync('dist/THIRD-PARTY-NOTICES', [...bundledFolders].sort().map(noticeOf).join('\n\n'));
}
