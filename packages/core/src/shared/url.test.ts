import { expect, test } from 'vitest';
import { isForProgram, withScheme } from './url.ts';

test.each([
  '"URL"',
  "'URL'",
  '`URL`',
  '```URL```',
  '<URL>',
  '(URL)',
  '[URL]',
  '**URL**',
  '“URL”',
  '\\"URL\\"',
  '"URL',
  ' " URL ". ',
  '"<URL>"',
  '[the page](URL)',
  '[URL](URL)',
  '[the page](<URL> "Title")',
])('%s is the URL itself', (form) => {
  for (const url of ['https://example.com/Mercury_(planet)?a=[1]', 'example.com:8443'])
    expect(withScheme(form.replaceAll('URL', url))).toBe(withScheme(url));
});

test.each([
  ['[::1]', 'https://[::1]'],
  ['[::1]:8443/?a=[1]', 'https://[::1]:8443/?a=[1]'],
  ['example.com/?q="a"', 'https://example.com/?q="a"'],
  ['"example.com/?q=\'a\'"', "https://example.com/?q='a'"],
])('%s keeps its own marks', (written, url) => {
  expect(withScheme(written)).toBe(url);
});

test('only schemes that a browser hands on are for a program', () => {
  const urls = ['MAILTO:a', 'web+x:1', 'https://a', 'javascript:1', 'blob:x', '/a:b', ''];
  expect(urls.filter(isForProgram)).toEqual(['MAILTO:a', 'web+x:1']);
});
