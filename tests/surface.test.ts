import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '#testing/install.ts';
import { startMcp } from '#testing/mcp.ts';
import { PACKAGES, ROOT } from '#testing/workspace.ts';

// Programs are written against these. After an addition: npx vitest run surface -u
const pinned = (name: string) => join(ROOT, 'tests/surface', name);

test('the exports', async () => {
  const entries = PACKAGES.flatMap(({ name, folder, exports = {} }) =>
    Object.keys(exports).map((path) => ({
      name: name + path.slice(1),
      folder,
      entry: path.slice(2) || 'index',
    })),
  );
  const lines = entries.flatMap(({ name, folder, entry }) => {
    const text = readFileSync(join(folder, 'src', `${entry}.ts`), 'utf8');
    return ts.createSourceFile('index.ts', text, ts.ScriptTarget.Latest).statements.flatMap((statement) => {
      const { exportClause, isTypeOnly } = statement as ts.ExportDeclaration;
      return (exportClause as ts.NamedExports).elements.map(
        (entry) => `${name} ${entry.name.text}${isTypeOnly || entry.isTypeOnly ? ' (type)' : ''}\n`,
      );
    });
  });
  await expect(lines.sort().join('')).toMatchFileSnapshot(pinned('exports.txt'));
});

test('the commands, flags and variables', async () => {
  const lines: string[] = [];
  for (const { name, folder } of PACKAGES.filter(({ bin }) => bin)) {
    const { stdout } = await run(process.execPath, [join(folder, 'dist/main.js'), '--help']);
    for (const [, term] of stdout.matchAll(/^ {2,4}(\S+(?: [<[(-][^A-Z]*?)?) +[A-Z{]/gm))
      lines.push(`${name} ${term}\n`);
  }
  await expect(lines.join('')).toMatchFileSnapshot(pinned('flags.txt'));
});

test('the tool schemas', async () => {
  const everyTool = ['--tools', 'browser,browse_for,screenshot_page,submit_form,act_for', '--allow-writes'];
  const mcp = await startMcp([...everyTool, '--model', 'unused', '--model-url', 'https://model.invalid']);
  onTestFinished(mcp.close);
  const { tools } = await mcp.client.listTools();
  await expect(`${JSON.stringify(tools, null, 2)}\n`).toMatchFileSnapshot(pinned('tools.txt'));
});

test('docs/errors.md has every error code', () => {
  const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
  const codes = read('packages/core/src/shared/error-code.ts').match(/(?<=^ {2}\| ')\w+/gm) ?? [];
  expect(codes.length).toBeGreaterThan(0);
  expect(
    read('docs/errors.md')
      .match(/(?<=^\| `)\w+/gm)
      ?.sort(),
  ).toEqual(codes.sort());
});

test("core's declarations name no inner type and no other library", () => {
  const text = readFileSync(join(ROOT, 'packages/core/dist/index.d.ts'), 'utf8');
  const { statements } = ts.createSourceFile('index.d.ts', text, ts.ScriptTarget.Latest);
  const named = (test) => statements.filter(test).map((statement) => statement.name.text);
  expect(ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName)).toEqual([
    '@tabwarden/policy',
  ]);
  expect(named(ts.isClassDeclaration)).toEqual(['TabwardenError']);
  expect(named(ts.isInterfaceDeclaration)).toEqual(expect.arrayContaining(['Engine', 'Session']));
});
