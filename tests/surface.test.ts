import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '#testing/install.ts';
import { startMcp } from '#testing/mcp.ts';
import { PACKAGES, ROOT } from '#testing/workspace.ts';

// Programs are written against these. After an addition: npx vitest run surface -u
const pinned = (name: string) => join(ROOT, 'tests/surface', name);

test('the commands, flags and variables', async () => {
  const lines: string[] = [];
  for (const { name, folder } of PACKAGES.filter(({ bin }) => bin)) {
    const { stdout } = await run(process.execPath, [join(folder, 'dist/main.js'), 'help', 'all']);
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

test("core's declarations name no inner type and no other library", () => {
  const read = (name: string) =>
    readFileSync(join(ROOT, 'packages/core/dist', name.replace(/js$/, 'd.ts')), 'utf8');
  const importsOf = (text: string) => [
    ...new Set(ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName)),
  ];
  // What internal.d.ts needs too is in a file that the two share.
  const shared = importsOf(read('index.js')).filter((name) => name.startsWith('.'));
  const text = ['index.js', ...shared].map(read).join('\n');
  const { statements } = ts.createSourceFile('index.d.ts', text, ts.ScriptTarget.Latest);
  const named = (test) => statements.filter(test).map((statement) => statement.name.text);
  expect(importsOf(text).filter((name) => !shared.includes(name))).toEqual(['@tabwarden/policy']);
  expect(named(ts.isClassDeclaration)).toEqual(['TabwardenError']);
  expect(named(ts.isInterfaceDeclaration)).toEqual(expect.arrayContaining(['Engine', 'Session']));
});
