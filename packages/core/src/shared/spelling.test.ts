import { expect, test } from 'vitest';
import { nearest } from './spelling.ts';

const known = ['url', 'ref', 'text', 'double_click', 'allowHosts', 'allowHttp', 'x', 'y', 'source_ref'];

test.each([
  ['uri', 'url'],
  ['ulr', 'url'],
  ['txet', 'text'],
  ['doubleClick', 'double_click'],
  ['ALLOW-HOST', 'allowHosts'],
  ['allowedHosts', 'allowHosts'],
  ['source', 'source_ref'],
  ['element_ref', 'ref'],
  ['X', 'x'],
  ['z', undefined],
  ['banana', undefined],
  ['', undefined],
])('%s is taken for %s', (word, meant) => {
  expect(nearest(word, known)).toBe(meant);
});
