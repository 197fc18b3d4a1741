import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cap } from './cap.ts';

fc.configureGlobal({ seed: 1, numRuns: 1000 });

const unit = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 1 }),
  fc.constantFrom('👨‍👩‍👧', '🇳🇿', '👍🏽', 'e\u0301', '\r\n', '각', '\ud83d'),
);

it('gives the longest run of whole characters that fits', () => {
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 12 }), fc.nat(40), (text, max) => {
      let expected = '';
      for (const { segment } of new Intl.Segmenter().segment(text.toWellFormed())) {
        if (expected.length + segment.length > max) break;
        expected += segment;
      }
      expect(cap(text, max)).toBe(expected);
    }),
  );
});

it('cuts an endless pile of marks between code points, so that paging advances', () => {
  expect(cap(`a${'\u0301'.repeat(5000)}`, 1000)).toHaveLength(1000);
  expect(cap(`a${'\u{e0100}'.repeat(5000)}`, 1000)).toHaveLength(999);
});

it('takes any number as a limit', () => {
  expect([-1, Number.NaN, 1.5, Number.POSITIVE_INFINITY].map((max) => cap('abc', max))).toEqual([
    '',
    '',
    'a',
    'abc',
  ]);
});

it('cuts 20 MB at either end', () => {
  const text = '👍🏽'.repeat(5_000_000);
  expect([cap(text, 7).length, cap(text, text.length - 1).length]).toEqual([4, text.length - 4]);
});
