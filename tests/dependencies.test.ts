import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { filesIn, type Manifest, PACKAGES, ROOT, readManifest } from '#testing/workspace.ts';

/** A package imports only from the layers before its own. */
const LAYERS = [
  ['@tabwarden/policy'],
  ['@tabwarden/core'],
  ['@tabwarden/console', '@tabwarden/command-line'],
  ['@tabwarden/sdk-tool', '@tabwarden/mcp'],
  ['tabwarden', 'tabwarden-mcp'],
];
const layerOf = (name: string) => LAYERS.findIndex((layer) => layer.includes(name));
const ours = (name: string) => layerOf(name) >= 0;
const sorted = (names: string[]) => [...new Set(names)].sort();

function importsOf({ folder }: Manifest) {
  return filesIn(join(folder, 'src'), /(?<!\.test)\.ts$/).flatMap((file) =>
    ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.map(({ fileName }) => ({ file, from: fileName })),
  );
}

function packagesUsedBy(manifest: Manifest) {
  const bare = importsOf(manifest).filter(({ from }) => !/^(\.|node:)/.test(from));
  return sorted(bare.map(({ from }) => from.split('/', from.startsWith('@') ? 2 : 1).join('/')));
}

/** All that an app imports, also through the workspace packages that it bundles. */
function thirdPartyOf(manifest: Manifest): string[] {
  return packagesUsedBy(manifest).flatMap((name) => {
    const bundled = PACKAGES.find((candidate) => candidate.name === name);
    return bundled ? thirdPartyOf(bundled) : name;
  });
}

describe.each(PACKAGES)('$name', (manifest) => {
  it('imports only from the layers below it', () => {
    expect(ours(manifest.name)).toBe(true);
    expect(packagesUsedBy(manifest).filter((name) => layerOf(name) >= layerOf(manifest.name))).toEqual([]);
  });

  it('reaches other packages only through their exports', () => {
    const strays = importsOf(manifest).filter(({ file, from }) =>
      from.startsWith('.')
        ? !resolve(dirname(file), from).startsWith(manifest.folder + sep)
        : /^@tabwarden\/.*\/(?!internal$)/.test(from),
    );
    expect(strays.map(({ file, from }) => `${relative(ROOT, file)}: ${from}`)).toEqual([]);
  });

  it('depends on exactly what it needs', () => {
    const installed = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
    const used = packagesUsedBy(manifest);
    if (!manifest.bin) return expect(sorted(installed)).toEqual(used);
    // An app bundles all that it does not install.
    expect(Object.keys(manifest.devDependencies)).toEqual(used.filter((name) => !installed.includes(name)));
    expect(thirdPartyOf(manifest)).toEqual(expect.arrayContaining(installed));
  });
});

// npm installs the root from git, and knows neither `catalog:` nor `workspace:`.
it('the root depends on what the binaries need, at the versions of the catalog', () => {
  const catalog = readFileSync(join(ROOT, 'pnpm-workspace.yaml'), 'utf8').matchAll(
    /^ {2}"?([^":\s]+)"?: (.+)$/gm,
  );
  const needed = PACKAGES.flatMap(({ bin, dependencies }) => (bin ? Object.keys(dependencies) : []));
  const expected = [...catalog].filter(([, name]) => needed.includes(name)).map((entry) => entry.slice(1));
  const { dependencies, devDependencies = {} } = readManifest(ROOT);
  expect(dependencies).toEqual(Object.fromEntries(expected));
  expect(Object.values(devDependencies).filter((version) => /^(catalog|workspace):/.test(version))).toEqual(
    [],
  );
});
