// `knip` finds what nothing uses. `knip --production` reads only the patterns that end in `!`, so it finds what only tests use.
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { KnipConfig } from 'knip';
import { SYSTEM_PACKAGES } from './testing/system-packages.ts';
import { filesIn, ROOT, readManifest } from './testing/workspace.ts';

const CORE = join(ROOT, 'packages/core');

/** The files that an import with `?script` names. Their exports are called by name, in a page. */
const pageScripts = filesIn(join(CORE, 'src'), /(?<!\.test)\.ts$/).flatMap((file) =>
  (readFileSync(file, 'utf8').match(/(?<=from ')[^']+(?=\?script')/g) ?? []).map((path) =>
    relative(CORE, join(dirname(file), path)),
  ),
);

// The build makes page code import this one.
pageScripts.push('src/injected/dom/members.ts');

/** The bundle of each app leaves these out, so whatever installs it must install them. */
const NOT_BUNDLED = Object.keys(readManifest(ROOT).dependencies ?? {});
/** Tests serve these to the browser, by their paths. */
const PAGE_LIBRARIES = [
  '@codemirror/lang-javascript',
  '@shoelace-style/shoelace',
  'ace-builds',
  'codemirror',
  'codemirror5',
  'flatpickr',
  'imask',
  'jquery',
  'monaco-editor',
  'quill',
  'react',
  'react-dom',
  'select2',
  'sortablejs',
];
/** Scripts and tests run these as programs. */
const PROGRAMS = ['@arethetypeswrong/cli', '@changesets/cli', 'pnpm', 'publint', 'turbo'];

const tests = 'src/**/*.test.ts';
const library = {
  entry: ['src/{index,internal,ai}.ts!', tests],
  project: ['{src,page}/**/*.{ts,tsx}!'],
  paths: { '#testing/*': ['../../testing/*'] },
};

export default {
  // The samples for other SDKs and the widgets' pages import what their own suites install.
  ignore: ['examples/**/*.mjs', 'tests/widgets/**/*.{js,jsx}'],
  ignoreBinaries: [...Object.values(SYSTEM_PACKAGES), 'wine', 'wineserver'],
  // A test may import a part of a module, as long as the module uses it too.
  ignoreExportsUsedInFile: process.argv.includes('--production'),
  rules: { optionalPeerDependencies: 'off' },
  workspaces: {
    '.': {
      entry: ['examples/*.ts', '{tests,bench,e2e}/**/*.{test,check}.ts', 'testing/no-{browser,page}.ts'],
      project: ['{bench,e2e,examples,scripts,testing,tests}/**/*.ts'],
      paths: { '#testing/*': ['./testing/*'] },
      ignoreDependencies: [...NOT_BUNDLED, ...PAGE_LIBRARIES, ...PROGRAMS],
    },
    'apps/*': {
      ...library,
      entry: ['src/{index,main,session-process}.ts!', tests],
      ignoreDependencies: NOT_BUNDLED,
    },
    'packages/*': library,
    'packages/core': { ...library, entry: [...library.entry, ...pageScripts.map((path) => `${path}!`)] },
  },
} satisfies KnipConfig;
