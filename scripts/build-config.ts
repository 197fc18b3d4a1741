import type { Options } from 'tsup';
import { pageScripts } from './page-script.ts';
import { webPages } from './web-page.ts';

const shared: Options = { format: 'esm', target: 'node20', clean: true, removeNodeProtocol: false };

export const library: Options = {
  ...shared,
  entry: ['src/index.ts'],
  dts: true,
  esbuildPlugins: [pageScripts, webPages],
};

/** A binary carries the workspace packages inside it, so that it installs from git without them. */
export const binary: Options = { ...shared, entry: ['src/main.ts'], noExternal: [/^@tabwarden\//] };
