import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { isGraphqlQuery } from './graphql.ts';

const ENDPOINT = 'https://api.example/graphql';
const judge = (body: unknown, type = 'application/json', url = ENDPOINT) =>
  isGraphqlQuery(url, type, typeof body === 'string' ? body : JSON.stringify(body));
const persisted = (text: string) => ({
  persistedQuery: { version: 1, sha256Hash: createHash('sha256').update(text).digest('hex') },
});

test.each([
  ['shorthand', { query: '{ me }' }],
  [
    'variables and a name',
    { query: 'query Me($id: ID) { me(id: $id) }', variables: { id: 1 }, operationName: 'Me' },
  ],
  ['nulls', { query: '{ me }', variables: null, operationName: null, extensions: null }],
  ['fragments', { query: 'fragment F on User { id } query { me { ...F } }' }],
  [
    '"mutation" as a name, a string and a comment',
    { query: '# mutation\nquery mutation { mutation(a: "} mutation {") }' },
  ],
  ['a batch', [{ query: '{ a }' }, { query: '{ b }' }]],
  ['pretty-printed JSON', JSON.stringify({ query: '{ a(b: "c") }', variables: { d: ['e'] } }, null, 2)],
  ['a persisted query with its text', { query: '{ me }', extensions: persisted('{ me }') }],
])('passes: %s', async (_, body) => {
  expect(await judge(body)).toBe(true);
});

test.each([
  ['a mutation', { query: 'mutation { buy }' }],
  ['a subscription', { query: 'subscription { news }' }],
  ['a mutation behind a comment and commas', { query: '\uFEFF,# query\r,mutation{buy}' }],
  ['an escaped keyword', '{"query":"\\u006dutation { buy }"}'],
  ['a mutation that operationName selects', { query: 'query A { a } mutation B { b }', operationName: 'B' }],
  ['a mutation that operationName hides', { query: 'query A { a } mutation B { b }', operationName: 'A' }],
  ['a mutation in a batch', [{ query: '{ a }' }, { query: 'mutation { b }' }]],
  ['a repeated key', '{"query":"mutation { buy }","qu\\u0065ry":"{ me }"}'],
  ['a key in other case', { query: '{ me }', Query: 'mutation { buy }' }],
  ['fields of another API', { query: '{ me }', amount: 100 }],
  ['a hash alone', { extensions: persisted('{ me }') }],
  ['the hash of another text', { query: '{ me }', extensions: persisted('mutation { buy }') }],
  ['extensions as a string', { query: '{ me }', extensions: JSON.stringify(persisted('mutation { buy }')) }],
  ['a document id', { query: '{ me }', documentId: '7' }],
  ['SQL', { query: 'DELETE FROM users' }],
  ['a schema', { query: 'type User { id: ID }' }],
  ['only a fragment', { query: 'fragment F on User { id }' }],
  ['an empty batch', []],
  ['a nested batch', [[{ query: '{ me }' }]]],
  ['null', 'null'],
  ['nothing', ''],
  ['nesting 20,000 deep', { query: `${'{a'.repeat(20_000)}${'}'.repeat(20_000)}` }],
  ['more than a million characters', { query: '{ me }', variables: { text: 'x'.repeat(1_000_000) } }],
])('is refused: %s', async (_, body) => {
  expect(await judge(body)).toBe(false);
});

test('the content type and the URL must leave one way to read the body', async () => {
  const query = { query: '{ me }', variables: { a: '&query=mutation{buy}&' } };
  expect(await judge(query, 'Application/JSON; charset=UTF-8', `${ENDPOINT}?op=Me`)).toBe(true);
  expect(await judge('{ me }', 'application/graphql')).toBe(true);
  expect(await judge('mutation { buy }', 'application/graphql')).toBe(false);
  expect(await judge(query, 'application/x-www-form-urlencoded')).toBe(false);
  expect(await judge(query, 'application/json; charset=utf-7')).toBe(false);
  expect(await judge(query, 'application/json', `${ENDPOINT}?query=mutation{buy}`)).toBe(false);
});
