import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { PUBLISHED, ROOT } from '#testing/workspace.ts';

// Programs are written against these. After an addition: npx vitest run tests/exports -u
test('the exports', async () => {
  const lines = PUBLISHED.flatMap(({ name, folder, exports = {} }) =>
    Object.keys(exports)
      .filter((path) => path !== './internal')
      .flatMap((path) =>
        exportsOf(join(folder, 'src', `${path.slice(2) || 'index'}.ts`)).map(
          (one) => `${name}${path.slice(1)} ${one}\n`,
        ),
      ),
  );
  await expect(lines.sort().join('')).toMatchFileSnapshot('surface/exports.txt');
});

function exportsOf(file: string): string[] {
  const { statements } = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
  return statements.flatMap((statement) => {
    if (!ts.isExportDeclaration(statement))
      return statement.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword)
        ? statement.name.text
        : [];
    return statement.exportClause.elements.map(
      ({ name, isTypeOnly }) => name.text + (statement.isTypeOnly || isTypeOnly ? ' (type)' : ''),
    );
  });
}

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
