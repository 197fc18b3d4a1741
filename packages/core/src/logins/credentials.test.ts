import { expect, test } from 'vitest';
import { credentialsIn } from './credentials.ts';

test.each([
  ['a', '9f86d081884c7d659a2feaa0c55ad015'],
  ['a', '123e4567-e89b-12d3-a456-426614174000'],
  ['a', 'kQzXwPbTnRvLmYcHdFgS'],
  ['a', '/x9Kq2LmZ8vB3nTw+Yc1Hg=='],
  ['a', 's%3AgT7xQ2.k9Zp41LmVb8sWq0Yh'],
  ['a', '81726354091827364550'],
  ['session', 'correct-horse-battery'],
])('the cookie %s=%s is a credential', (name, value) => {
  expect(credentialsIn({ name, value, httpOnly: false })).toContain(value);
});

test('so is any long value that scripts may not read, and a token inside a value', () => {
  expect(credentialsIn({ name: 'a', value: 'correct-horse-battery', httpOnly: true })).toHaveLength(1);
  const value = encodeURIComponent('{"user":"ann","access":"eyJhbGciOi.J9x2Kq81LmZ.vB3nTw7Yc1Hg"}');
  expect(credentialsIn({ name: 'a', value, httpOnly: false })).toEqual([
    value,
    'eyJhbGciOi.J9x2Kq81LmZ.vB3nTw7Yc1Hg',
  ]);
});

test.each([
  'America/Los_Angeles',
  'internationalization',
  'recentlyViewedProducts',
  'getting-started-2026-guide',
  'docs.example.com',
])('%s is an ordinary value', (value) =>
  expect(credentialsIn({ name: 'a', value, httpOnly: false })).toEqual([]),
);

test.each([
  'a1b2c3d4',
  'https%3A%2F%2Fportal.example.com%2Forders%3Fpage%3D2',
  '/account/settings/billing',
  'ann.smith@example.com',
  '2026-01-15T09:30:00Z',
  'Ann%20Marie%20Smithson',
])('%s is ordinary even in a login cookie', (value) => {
  expect(credentialsIn({ name: 'login', value, httpOnly: true })).toEqual([]);
});
