import { expect, test } from 'vitest';
import { namedHostMatcher } from './allowlist.ts';
import { siteOf } from './target.ts';

test.each([
  ['https://api.shop.example.co.uk/cart', 'example.co.uk'],
  ['https://ann.github.io', 'ann.github.io'],
  ['http://127.0.0.1:8080', '127.0.0.1'],
  ['http://localhost:3000', 'localhost'],
  ['about:blank', undefined],
])('the site of %s is %s', (url, site) => {
  expect(siteOf(url)).toBe(site);
});

test('a pattern for every host names none', () => {
  const isNamed = namedHostMatcher(['*, *.example.com', '*:8443']);
  const urls = ['https://api.example.com', 'https://other.test', 'https://other.test:8443'];
  expect(urls.map(isNamed)).toEqual([true, false, false]);
});
