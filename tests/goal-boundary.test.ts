import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '#testing/install.ts';
import { startSite } from '#testing/site.ts';
import { filesIn, ROOT } from '#testing/workspace.ts';

const CORE = join(ROOT, 'packages/core');
const SOURCE = join(CORE, 'src');
/** Those that only goals use. */
const LIBRARIES = ['@orama/stemmers', 'robots-parser', 'stopword'];

test('beside what is shared, goal/ imports only the toolkit, and the types of the public interfaces', () => {
  const imported = new Set();
  for (const file of filesIn(join(SOURCE, 'goal'), /(?<!\.test)\.ts$/)) {
    const text = readFileSync(file, 'utf8');
    for (const { fileName, pos } of ts.preProcessFile(text).importedFiles) {
      const isOwn = fileName.startsWith('.');
      const name = isOwn ? relative(SOURCE, resolve(dirname(file), fileName)).replaceAll(sep, '/') : fileName;
      const isType = text.startsWith('import type ', text.lastIndexOf('import', pos));
      if (isOwn ? /^(goal|shared)\//.test(name) : !name.startsWith('playwright')) continue;
      imported.add(isType && name !== 'engine/toolkit.ts' ? `type ${name}` : name);
    }
  }
  expect([...imported].sort()).toEqual([
    'engine/toolkit.ts',
    'type config/settings.ts',
    'type engine/engine.ts',
    'type engine/session.ts',
  ]);
});

const HOOKS = `
  import { appendFileSync } from 'node:fs';
  export async function resolve(name, context, next) {
    const found = await next(name, context);
    appendFileSync(process.env.LOADED, found.url + '\\n');
    return found;
  }`;

const PROGRAM = `
  import { appendFileSync } from 'node:fs';
  import { register } from 'node:module';
  register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(HOOKS)}`)});
  const { createEngine, createGoalTools, resolveSettings } = await import('./dist/index.js');
  const url = process.env.SITE;
  const engine = createEngine(resolveSettings({ allowHosts: [url], allowWrites: true }));
  const [browseFor] = createGoalTools(engine);
  const page = await engine.openSession().call({ action: 'navigate', url });
  appendFileSync(process.env.LOADED, 'a goal begins\\n');
  const answer = await browseFor.handler({ url, goal: 'When does the ferry leave?' });
  console.log(JSON.stringify([page.ok, answer.status]));
  await engine.close();`;

/** The files of goal/ and the libraries that these modules hold. The build names each source file in a comment. */
function goalCodeIn(urls: string) {
  const built = urls.split('\n').filter((url) => url.includes('/packages/core/dist/'));
  const files = built.flatMap(
    (url) => readFileSync(fileURLToPath(url), 'utf8').match(/(?<=^\/\/ src\/)goal\/.*/gm) ?? [],
  );
  return [...new Set(files), ...LIBRARIES.filter((name) => urls.includes(`/node_modules/${name}/`))].sort();
}

test('the built package loads only the table of goals, until one is called', async () => {
  const site = await startSite({ '/': '<p>The ferry leaves at 12:30.</p>' });
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  onTestFinished(site.close);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const env = { ...process.env, SITE: site.origin, LOADED: join(folder, 'loaded.txt') };
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', PROGRAM], { cwd: CORE, env });
  expect(JSON.parse(stdout)).toEqual([true, 'found']);
  const [before, after] = readFileSync(env.LOADED, 'utf8').split('a goal begins').map(goalCodeIn);
  expect(before).toEqual(['goal/runtime/output.ts', 'goal/tools.ts']);
  expect(after).toEqual(expect.arrayContaining([...LIBRARIES, 'goal/runtime/runner.ts']));
});
