import type { Options } from 'tsup';
import { pageScripts } from './page-script.ts';
import { webPages } from './web-page.ts';

export const library: Options = {
  format: 'esm',
  target: 'node20',
  clean: true,
  removeNodeProtocol: false,
  entry: ['src/index.ts'],
  dts: true,
  esbuildPlugins: [pageScripts, webPages],
};
