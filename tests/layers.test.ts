import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { filesIn, ROOT } from '#testing/workspace.ts';

const SOURCE = join(ROOT, 'packages/core/src');

/** A file of core imports only from its own layer and those before it, types included. */
const LAYERS = [
  'shared',
  'system',
  'config',
  ...[
    'dom',
    'aria',
    'activity',
    'changes',
    'refs',
    'model',
    'render',
    'input',
    'widgets',
    'naming',
    'data',
    'goal',
    'page-world',
  ].map((name) => `injected/${name}`),
  'injected',
  ...['cdp', 'process', 'guard', 'context', 'tab'].map((name) => `browser/${name}`),
  'logins',
  'snapshot',
  'session',
  'actions',
  'dispatch',
  'flows',
  'engine',
  ...['rank', 'runtime', 'browse', 'form', 'planner'].map((name) => `goal/${name}`),
  'goal',
  'index.ts',
  'internal.ts',
];

/** The layer with the longest name that the file is in. */
const layerOf = (file) =>
  LAYERS.indexOf(
    LAYERS.filter((layer) => `${file}/`.startsWith(`${layer}/`)).sort((a, b) => b.length - a.length)[0],
  );

const imports = new Map(
  filesIn(SOURCE, /(?<!\.test)\.ts$/).map((file) => {
    const named = ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName);
    const paths = named.map((name) =>
      name.startsWith('.') ? relative(SOURCE, resolve(dirname(file), name.replace('?script', ''))) : name,
    );
    return [relative(SOURCE, file), paths];
  }),
);
const edges = [...imports].flatMap(([file, all]) => all.map((from) => ({ file, from })));

test('every file of core is in a layer', () => {
  expect(imports.size).toBeGreaterThan(100);
  expect([...imports.keys()].filter((file) => layerOf(file) < 0)).toEqual([]);
});

test('folders import one way', () => {
  expect(edges.filter(({ file, from }) => imports.has(from) && layerOf(from) > layerOf(file))).toEqual([]);
});

test('no files import each other, however indirectly', () => {
  const cycles = [];
  const done = new Set();
  function follow(path) {
    for (const next of imports.get(path.at(-1)) ?? []) {
      if (path.includes(next)) cycles.push([...path.slice(path.indexOf(next)), next].join(' → '));
      else if (!done.has(next)) follow([...path, next]);
    }
    done.add(path.at(-1));
  }
  for (const file of imports.keys()) follow([file]);
  expect(cycles).toEqual([]);
});

test('page code imports only page code and what is shared', () => {
  const strays = edges.filter(
    ({ file, from }) => file.startsWith('injected/') && !/^(injected|shared)\//.test(from),
  );
  expect(strays).toEqual([]);
});

/** The files of core, other than `home`, in which the pattern stands. */
const beside = (home, pattern) =>
  [...imports.keys()].filter(
    (file) => file !== home && pattern.test(readFileSync(join(SOURCE, file), 'utf8')),
  );

test.each([
  ['time limits', 'shared/time-limits.ts', /const (?!MAX_TIMER_MS)\w+_(MS|SECONDS) =/],
  ['sleeping and racing', 'shared/waiting.ts', /setTimeout as|Promise\.race\(/],
  ['asking which system this is', 'system/platform.ts', /process\.platform/],
  ['pausing requests', 'browser/cdp/interception.ts', /'Fetch\.\w+'/],
])('%s: only in %s', (_, home, pattern) => {
  expect(readFileSync(join(SOURCE, home), 'utf8')).toMatch(pattern);
  expect(beside(home, pattern)).toEqual([]);
});

test('no action and no part of a session is handed the whole session', () => {
  const users = beside('session/state.ts', /\bSessionState\b/);
  expect(users.filter((file) => !/^(dispatch|engine)\//.test(file))).toEqual([]);
});
