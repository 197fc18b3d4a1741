/**
 * Bundles an app into its `dist`, so that it installs from git without the workspace, and a start reads a few files
 * instead of hundreds. Only its `dependencies` stay outside: the keyring's native module, Playwright, which reads
 * files of its own, and the libraries that this script refuses.
 */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

/** Libraries in CommonJS ask for Node's own modules with `require`, which an ES module lacks. */
const REQUIRE =
  'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function refuse(library: string, reason: string): never {
  throw new Error(
    `${library} cannot be bundled: ${reason}. Add it to the dependencies of the apps and the root.`,
  );
}

function noticeOf(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((entry) => /^(licen[cs]e|notice)/i.test(entry));
  if (files.length === 0) refuse(name, 'it has no licence file');
  return [`# ${name} ${version}`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join(
    '\n\n',
  );
}

export async function buildBinary(entryPoints: string[], define?: Record<string, string>): Promise<void> {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  rmSync('dist', { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints,
    outdir: 'dist',
    bundle: true,
    // What is behind an `import()` gets a file of its own, which a start does not read.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.20',
    external: Object.keys({ ...dependencies, ...peerDependencies }),
    // The ES modules of a package leave out what is not used.
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    define,
    banner: { js: REQUIRE },
    metafile: true,
    logOverride: { 'ignored-bare-import': 'silent' },
  });
  for (const { entryPoint = '' } of Object.values(metafile.outputs)) {
    if (metafile.inputs[entryPoint]?.format === 'cjs')
      refuse(entryPoint, 'it is CommonJS behind an import(), which esbuild would give no named exports');
  }
  const folders = new Set(Object.keys(metafile.inputs).flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  writeFileSync('dist/THIRD-PARTY-NOTICES', [...folders].sort().map(noticeOf).join('\n\n'));
}
