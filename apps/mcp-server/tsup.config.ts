import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from 'tsup';
import { binary } from '../../scripts/build-config.ts';

/** What every start loads. Node reads one bundle faster than these packages' many small modules. */
const BUNDLED =
  /^(@modelcontextprotocol\/(server|node)|diff|fastest-levenshtein|ipaddr\.js|p-queue|stopword|tldts|zod)($|\/)/;

const folders = new Set<string>();

function licenceOf(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return `# ${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8')}`;
}

export default {
  ...binary,
  minifyWhitespace: true,
  noExternal: [...(binary.noExternal ?? []), BUNDLED],
  esbuildPlugins: [
    {
      name: 'note-bundled-packages',
      setup(bundler) {
        bundler.onLoad({ filter: /node_modules/ }, ({ path }) => {
          folders.add(path.replace(/^(.*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+).*/, '$1'));
          return undefined;
        });
      },
    },
  ],
  async onSuccess() {
    writeFileSync('dist/THIRD-PARTY-NOTICES', [...folders].sort().map(licenceOf).join('\n\n'));
  },
} satisfies Options;
