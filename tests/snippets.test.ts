import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { PAGES, ROOT } from '#testing/workspace.ts';

const SNIPPET = /^( *)```(?:ts|typescript)\n(.*?)^\1```/gms;

/** Each snippet is a module beside its page, padded so that its line numbers are those of the page. */
function snippetsOf(page: string): [string, string][] {
  const text = readFileSync(page, 'utf8');
  return [...text.matchAll(SNIPPET)].map((match, index) => {
    const linesBefore = text.slice(0, match.index).split('\n').length;
    return [`${page}.${index}.ts`, `${'\n'.repeat(linesBefore)}${match[2]}export {};`];
  });
}

it('the TypeScript in the docs type-checks', () => {
  const snippets = new Map(PAGES.flatMap(snippetsOf));
  expect(snippets.size).toBeGreaterThan(0);

  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => snippets.get(join(path)) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...snippets.keys()], options, host);

  const problems = [...snippets.keys()].flatMap((path) => {
    const file = program.getSourceFile(path) as ts.SourceFile;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      (problem) => {
        const line = file.getLineAndCharacterOfPosition(problem.start ?? 0).line + 1;
        const page = relative(ROOT, path).replace(/\.\d+\.ts$/, '');
        return `${page}:${line} ${ts.flattenDiagnosticMessageText(problem.messageText, ' ')}`;
      },
    );
  });
  expect(problems).toEqual([]);
});
