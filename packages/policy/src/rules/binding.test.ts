import { expect, it } from 'vitest';
import { checkBinding } from './binding.ts';
import { createPolicy } from './policy.ts';

it.each([
  ['https://example.co.uk/', true],
  ['https://Mail.example.co.uk.:8443/inbox', true],
  ['blob:https://example.co.uk/1', true],
  ['https://sso.example.net/authorize', true],
  ['https://sso.example.net:8443/', false],
  ['https://docs.sso.example.net/', false],
  ['https://other.co.uk/', false],
  ['https://example.co.uk@evil.example/', false],
  ['https://example.co.uk.evil.example/', false],
  ['about:blank', false],
])('a bound agent may go to %s: %s', (url, allowed) => {
  expect(checkBinding(url, { site: 'example.co.uk', origins: ['https://sso.example.net'] }).allowed).toBe(
    allowed,
  );
  expect(checkBinding(url, { site: undefined }).allowed).toBe(true);
});

it('takes the tenants of a hosting suffix, and two addresses, for different sites', () => {
  expect(checkBinding('https://bob.github.io/', { site: 'ann.github.io' }).code).toBe('host_not_allowed');
  expect(checkBinding('https://203.0.113.8/', { site: '203.0.113.7' }).code).toBe('host_not_allowed');
});

it.each([
  ['https://example.org', true],
  ['http://localhost:5173', true],
  ['http://app.localhost:5173', true],
  ['http://127.0.0.2:5173', true],
  ['https://[::1]:5173', true],
  ['http://localhost:8932', false],
  ['http://example.org', false],
  ['http://0.0.0.0:5173', false],
  ['https://10.0.0.1', false],
  ['https://169.254.169.254', false],
  ['ws://localhost:5173', false],
])('%s may be granted: %s', (url, may) => {
  const grantedOrigins = new Set<string>();
  const policy = createPolicy({ allowHosts: ['example.com'], closedPorts: new Set([8932]), grantedOrigins });
  expect([policy.checkUrl(url).allowed, policy.mayBeGranted(url)]).toEqual([false, may]);
  grantedOrigins.add(url);
  expect(policy.checkUrl(url).allowed).toBe(may);
});

it('does not let a granted name resolve to a private address', async () => {
  const origins = ['https://wiki.internal', 'https://example.org'];
  const policy = createPolicy({
    allowHosts: [],
    grantedOrigins: new Set(origins),
    resolve: async () => ['127.0.0.1'],
  });
  for (const origin of origins) expect((await policy.check(origin)).code).toBe('private_address');
});
