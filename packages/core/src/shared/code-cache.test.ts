import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { compileModule, runModule, writeBytecode } from './code-cache.ts';

const folder = mkdtempSync(join(tmpdir(), 'code-cache-'));
afterAll(() => rmSync(folder, { recursive: true }));

const loaders = { require: (id: string) => `required ${id}` };

function built(name: string) {
  const source = "exports.answer = () => require('one');";
  const module = { filename: join(folder, `${name}.js`), source, cache: join(folder, `${name}.cache`) };
  writeBytecode(module, compileModule(module));
  return module;
}

test('a module runs from its bytecode', () => {
  const module = built('plain');
  expect(compileModule(module).cachedDataRejected).toBe(false);
  expect(runModule(module, loaders).answer()).toBe('required one');
});

test('bytecode of another source of the same length is not run', () => {
  const module = built('edited');
  const edited = { ...module, source: module.source.replace('one', 'two') };
  expect(runModule(edited, loaders).answer()).toBe('required two');
});

test.each([
  ['missing', (cache: string) => rmSync(cache)],
  ['empty', (cache: string) => writeFileSync(cache, '')],
  ['damaged', (cache: string) => writeFileSync(cache, readFileSync(cache).fill(7, 60, 90))],
])('a module whose bytecode is %s is compiled', (name, spoil) => {
  const module = built(name);
  spoil(module.cache);
  expect(compileModule(module).cachedDataRejected).toBeUndefined();
  expect(runModule(module, loaders).answer()).toBe('required one');
});
