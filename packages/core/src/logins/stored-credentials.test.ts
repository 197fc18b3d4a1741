import { expect, test } from 'vitest';
import { credentialsInItem } from './stored-credentials.ts';

const TOKEN = 'x9Kq2LmZ8vB3nTwYc1HgR5';
const UUID = '123e4567-e89b-12d3-a456-426614174000';
const JWT = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.c2lnbmF0dXJl';
const json = JSON.stringify;
const found = (key, value) => credentialsInItem(key, value).map(({ text }) => text);

test.each([
  ['k', TOKEN, TOKEN],
  ['authToken', 'correct-horse-battery', 'correct-horse-battery'],
  ['api_key', '"k3y-4-ann"', 'k3y-4-ann'],
  ['sessionId', UUID, UUID],
  ['auth', `Bearer ${UUID}`, UUID],
  ['token', json({ value: UUID, expires: 1 }), UUID],
  ['persist:root', json({ user: json({ name: 'Ann', refresh_token: UUID }) }), UUID],
  ['state', json([{ t: TOKEN }]), TOKEN],
  ['sb-auth', `base64-${btoa(json({ access_token: UUID }))}`, UUID],
  ['callback', `state=1&access_token=${UUID}`, UUID],
  ['note', `Use ${JWT} today`, JWT],
])('%s=%s holds a credential', (key, value, token) => expect(found(key, value)).toContain(token));

test.each([
  ['draft', 'Dear Ann, the invoice 2026A7734B is due on Monday'],
  ['theme', 'solarized-dark-high-contrast'],
  ['sidebar', 'recentlyViewedProducts'],
  ['word', 'Donaudampfschifffahrtsgesellschaft'],
  ['lastDocumentId', TOKEN],
  ['open', json([UUID])],
  ['todos', json([{ id: TOKEN, key: UUID, title: 'internationalization', at: '1767225600000000' }])],
  [
    'auth',
    json({ email: 'ann.smith2@example.com', token_type: 'refresh_token', sortKey: 'created_at_descending' }),
  ],
  ['recent', json(['/docs/9f86d081884c7d659a2feaa0', 'IMG20260115093000.jpeg'])],
])('%s=%s is ordinary', (key, value) => expect(found(key, value)).toEqual([]));
