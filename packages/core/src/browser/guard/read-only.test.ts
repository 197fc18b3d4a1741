import { expect, test } from 'vitest';
import type { PausedRequest } from '../cdp/hooks/requests.ts';
import { readOnlyRules } from './read-only.ts';

const rules = readOnlyRules([
  'https://shop.example/search/',
  'https://api.example',
  'wss://live.example/feed',
]);
const allows = (url: string, more: Partial<PausedRequest> = {}) =>
  rules.allowsRequest({ url, method: 'POST', headers: {}, ...more });

test.each([
  ['https://shop.example/search/items?q=1', true],
  ['https://shop.example:443/search/', true],
  ['https://api.example/anything', true],
  ['https://shop.example/checkout', false],
  ['https://shop.example/search/../checkout', false],
  ['https://shop.example/search/..%2Fcheckout', false],
  ['https://shop.example/search/..;/checkout', false],
  ['https://shop.example:8443/search/', false],
  ['http://shop.example/search/', false],
  ['https://api.example.evil.example/', false],
  ['https://api.example@evil.example/', false],
  ['https://live.example/feed', false],
])('a POST to %s passes: %s', async (url, expected) => {
  expect(await allows(url)).toBe(expected);
});

test('a listed prefix passes POST only, under its own name', async () => {
  expect(await allows('https://api.example/', { method: 'DELETE' })).toBe(false);
  expect(await allows('https://api.example/', { headers: { 'X-HTTP-Method-Override': 'DELETE' } })).toBe(
    false,
  );
});

test('a GraphQL body counts only when all of it can be seen', async () => {
  const headers = { 'Content-Type': 'application/json' };
  const query = { bytes: btoa('{"query":"{ me }"}') };
  const url = 'https://shop.example/graphql';
  expect(await allows(url, { headers, postDataEntries: [query] })).toBe(true);
  expect(await allows(url, { headers, postDataEntries: [query, {}] })).toBe(false);
  expect(await allows(url, { headers, postDataEntries: [query], method: 'PUT' })).toBe(false);
  expect(
    await allows(url, { headers: { ...headers, 'Content-Encoding': 'br' }, postDataEntries: [query] }),
  ).toBe(false);
});

test.each([
  ['wss://live.example/', true],
  ['wss://api.example/', true],
  ['wss://shop.example/', false],
  ['wss://live.example:8443/', false],
  ['ws://live.example/feed', false],
])('a WebSocket to %s opens: %s', (url, expected) => {
  expect(rules.allowsSocket(new URL(url))).toBe(expected);
});
