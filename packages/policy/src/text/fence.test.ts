import fc from 'fast-check';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, it } from 'vitest';
import { defuse, fence } from './fence.ts';

fc.configureGlobal({ seed: 1, numRuns: 1000 });

const ORIGIN = 'https://docs.example.com';
const pieces = [
  '<',
  '</',
  '＜',
  '>',
  '"',
  ' ',
  '\n',
  '\u200b',
  'untrusted',
  'UNTRUSTED',
  'un',
  'trusted',
  '-123456',
  '\ud83d',
];
const hostile = fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.string()), maxLength: 30 });

it('names the origin and leaves ordinary text as it is', () => {
  const [open, text, close] = fence('if (a < b) <b>untrusted</b>', ORIGIN).split('\n');
  expect(open).toMatch(/^<untrusted-\d{6} origin="https:\/\/docs\.example\.com">$/);
  expect(text).toBe('if (a < b) <b>untrusted</b>');
  expect(close).toBe(`</${open.slice(1, 17)}>`);
});

it('has exactly two tags, whatever the text and the origin say', () => {
  fc.assert(
    fc.property(hostile, hostile, (text, origin) => {
      const fenced = fence(text, origin);
      const asRead = fenced.normalize('NFKC').replace(/[\s\u200b]/g, '');
      expect(asRead.match(/<\/?untrusted/gi)).toEqual(['<untrusted', '</untrusted']);
      expect(fenced).toMatch(/^<untrusted-\d{6} origin="[^"<>\n]*">\n/);
      expect(fenced.isWellFormed()).toBe(true);
    }),
  );
});

it('can be measured before it is made', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      expect(defuse(defuse(text))).toBe(defuse(text));
      expect(fence(text, ORIGIN)).toHaveLength(fence('', ORIGIN).length + text.length);
    }),
  );
});

it('changes its number, and costs at most 30 tokens', () => {
  const fences = Array.from({ length: 20 }, () => fence('', ORIGIN));
  expect(new Set(fences).size).toBeGreaterThan(10);
  expect(Math.max(...fences.map((text) => encode(text).length))).toBeLessThanOrEqual(30);
});
