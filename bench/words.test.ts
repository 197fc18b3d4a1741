import { expect, test } from 'vitest';
import { missingWords, wordsOf } from './words.ts';

test('words are counted as often as they occur, in any case, and Chinese by character', () => {
  expect(missingWords(wordsOf('To be, to BE 新聞'), 'be to be 新')).toEqual(['to', '聞']);
});
