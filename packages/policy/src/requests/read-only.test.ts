import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { HttpRequest } from './request.ts';
import { createRequestRules } from './request-rules.ts';

const rules = createRequestRules({
  readOnly: true,
  allowPost: ['https://shop.example/search/', 'https://api.example', 'wss://live.example/feed'],
});
const decide = (url: string, more: Partial<HttpRequest> = {}) =>
  rules.decide({ url, method: 'POST', ...more });
const allows = async (url: string, more?: Partial<HttpRequest>) =>
  (await decide(url, more)).verdict === 'allow';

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
  const body = '{"query":"{ me }"}';
  const url = 'https://shop.example/graphql';
  expect(await allows(url, { headers, body })).toBe(true);
  expect(await allows(url, { headers, body, partial: true })).toBe(false);
  expect(await allows(url, { headers, body, method: 'PUT' })).toBe(false);
  expect(await allows(url, { headers: { ...headers, 'Content-Encoding': 'br' }, body })).toBe(false);
});

test.each([
  ['wss://live.example/', true],
  ['wss://api.example/', true],
  ['wss://shop.example/', false],
  ['wss://live.example:8443/', false],
  ['ws://live.example/feed', false],
])('a WebSocket to %s opens: %s', async (url, expected) => {
  expect(await allows(url, { method: 'GET' })).toBe(expected);
});

const SEARCH = 'https://shop.example/search/x';
const body = (text: string | Buffer) => ({ body: text });
const part = (name: string, value: string) =>
  `--b\r\nContent-Disposition: form-data; name=${name}\r\n\r\n${value}\r\n--b--`;

test.each([
  '?_method=DELETE',
  '?a=1;_METHOD=put',
  '?%5Fmethod=%44ELETE',
  '?%255fmethod=DELETE',
  '?.method=DELETE',
  '?_method[]=DELETE',
  '?_method=GET&_method=DELETE',
  '?_HttpMethod=PATCH',
  '?x-http-method-override=DELETE',
  ';_method=DELETE',
])('the override in %s refuses a GET and a listed POST', async (end) => {
  expect([await allows(SEARCH + end), await allows(SEARCH + end, { method: 'GET' })]).toEqual([false, false]);
});

test.each(['X-HTTP-Method-Override', 'x-http-method', 'X-Method-Override', 'X_HTTP_METHOD_OVERRIDE'])(
  'the header %s refuses a GET',
  async (name) => expect(await allows(SEARCH, { method: 'GET', headers: { [name]: 'delete' } })).toBe(false),
);

test.each([
  body('q=1&_method=DELETE'),
  body('method=delete'),
  body(part('"_method"', 'DELETE')),
  body(part("UTF-8''%5Fmethod", 'PUT').replace('name=', 'name*=')),
  body('{"q":"\\"","\\u005fmethod" : "DELETE","_method":"GET"}'),
  body(Buffer.from('{"_method":"DELETE"}', 'utf16le')),
  { ...body(gzipSync('_method=DELETE')), headers: { 'Content-Encoding': 'gzip' } },
  { partial: true },
  { ...body('q=1'), partial: true },
])('an override in the body, or a body that cannot be read, refuses a listed POST (%#)', async (more) => {
  expect(await allows(SEARCH, more)).toBe(false);
});

test.each([
  { url: `${SEARCH}?method=search&payment_method=card&_method=POST&q=_method` },
  { url: `${SEARCH}?method=DELETE&_method=get`, method: 'GET', headers: { 'X-Auth-Method': 'sso' } },
  { method: 'OPTIONS', headers: { 'Access-Control-Request-Method': 'POST' } },
  body('{"jsonrpc":"2.0","method":"list","params":{"q":"_method"}}'),
  body(part('"shipping_method"', 'post')),
  { ...body(gzipSync('q=1')), headers: { 'Content-Encoding': 'gzip' } },
])('what only looks like an override passes (%#)', async (more) => {
  expect(await allows(SEARCH, more)).toBe(true);
});

test('a refusal advises a listing only where that would work, and says what else it would pass', async () => {
  const advice = async (path: string, method = 'POST') =>
    (await decide(`https://db.example${path}`, { method })).reason;
  for (const path of ['/', '/?login', '/index.php']) {
    expect(await advice(path)).toContain('tabwarden login');
    expect(await advice(path)).not.toContain('--allow-post');
  }
  expect(await advice('/search')).toContain('passes every POST whose URL starts so');
  for (const refusal of [await advice('/a', 'DELETE'), await advice('/a?_method=PUT')])
    expect(refusal).toContain('--allow-post cannot pass it');
});
