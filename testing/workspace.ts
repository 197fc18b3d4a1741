import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT: string = fileURLToPath(new URL('..', import.meta.url));

type Versions = Record<string, string>;

export interface Manifest {
  name: string;
  version: string;
  /** Absolute. */
  folder: string;
  private?: boolean;
  bin?: Versions;
  dependencies?: Versions;
  devDependencies?: Versions;
  peerDependencies?: Versions;
}

export function readManifest(folder: string): Manifest {
  return { ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')), folder };
}

/** The libraries, the two apps and what those share. */
export const PACKAGES: Manifest[] = ['packages', 'apps'].flatMap((group) =>
  readdirSync(join(ROOT, group))
    .filter((name) => !name.startsWith('.'))
    .map((name) => readManifest(join(ROOT, group, name))),
);

export const PUBLISHED: Manifest[] = PACKAGES.filter((manifest) => !manifest.private);

/** The absolute paths of the files below a folder whose names match. */
export function filesIn(folder: string, name: RegExp): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => name.test(path))
    .map((path) => join(folder, path));
}

/** The absolute paths of the READMEs and the pages of the manual. */
export const PAGES: string[] = [
  ...[ROOT, ...PUBLISHED.map(({ folder }) => folder)].map((folder) => join(folder, 'README.md')),
  join(ROOT, 'CONTRIBUTING.md'),
  ...filesIn(join(ROOT, 'docs'), /\.md$/),
];
