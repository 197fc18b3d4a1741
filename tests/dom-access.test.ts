import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, expect, test } from 'vitest';
import { rewriteDomAccess } from '../scripts/dom-access.ts';

const REWRITTEN = {
  'element.matches("a")': 'element[$matches]("a")',
  'maybe?.parentNode?.nodeName.length': 'maybe?.[$parentNode]?.[$nodeName].length',
  '(element as HTMLInputElement).files': '(element as HTMLInputElement)[$files]',
  'element.scrollTop = plain.id': 'element[$scrollTop] = plain.id',
  '[element].map(({ id, role: kind }) => id + kind)':
    '[element].map(({ [$id]: id, [$role]: kind }) => id + kind)',
  '<Kind extends Node>(node: Kind) => node.firstChild':
    '<Kind extends Node>(node: Kind) => node[$firstChild]',
};
const REFUSED = [
  '"labels" in element',
  'element[plain.id]',
  'for (const name in element);',
  'const { ...rest } = element',
  '({ id: plain.id } = element)',
];

const folder = mkdtempSync(join(tmpdir(), 'dom-access-'));
afterAll(() => rmSync(folder, { recursive: true }));
const files = new Map(
  [...Object.keys(REWRITTEN), ...REFUSED].map((code, index) => {
    const file = join(folder, `${index}.ts`);
    const declared = 'export declare const element: Element, maybe: Node | null, plain: { id: string };';
    writeFileSync(file, `${declared}\n${code}`);
    return [code, file];
  }),
);
const program = ts.createProgram([...files.values()], { strict: true, types: [] });
const rewrite = (code) =>
  rewriteDomAccess(program.getSourceFile(files.get(code)), program.getTypeChecker()).source.split('\n')[1];

test.each(Object.entries(REWRITTEN))('the build rewrites %s', (code, rewritten) => {
  expect(rewrite(code)).toBe(rewritten);
});

test.each(REFUSED)('the build refuses %s', (code) => {
  expect(() => rewrite(code)).toThrow(/\.ts:2: a form's field/);
});
