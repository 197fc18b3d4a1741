import { describe, expect, it, vi } from 'vitest';
import { createPolicy } from './policy.ts';

const PUBLIC = '93.184.215.14';

describe('with no options', () => {
  it.each([
    ['https://example.com', 'allowed'],
    ['https://93.184.215.14', 'allowed'],
    ['http://example.com', 'insecure_scheme'],
    ['http://localhost:3000', 'insecure_scheme'],
    ['https://127.0.0.1', 'private_address'],
    ['https://localhost', 'private_address'],
    ['https://App.LOCALHOST.', 'private_address'],
    ['https://2130706433', 'private_address'],
    ['https://0x7f.1', 'private_address'],
    ['https://0177.0.0.1', 'private_address'],
    ['https://１２７。0。0。1', 'private_address'],
    ['https://0', 'private_address'],
    ['https://[::ffff:127.0.0.1]', 'private_address'],
    ['https://example.com@10.0.0.1', 'private_address'],
    ['', 'invalid_url'],
    ['example.com', 'invalid_url'],
    ['https://', 'invalid_url'],
    ['https://localhost../', 'invalid_url'],
    [`https://${'a.'.repeat(200)}com`, 'invalid_url'],
  ])('%s is %s', (url, code) => {
    expect(createPolicy().checkUrl(url).code).toBe(code);
  });
});

it.each([
  'data:text/html,hi',
  'blob:https://example.com/1',
  'file:///etc/hostname',
  'javascript:1',
  'chrome://version',
  'view-source:https://example.com',
  'about:blank',
  'ftp://example.com',
  'wss://example.com',
])('never visits %s', (url) => {
  const policy = createPolicy({ allowHttp: true, allowPrivate: true });
  expect(policy.checkUrl(url).code).toBe('insecure_scheme');
});

it.each([
  ['https://ALLOWED.example./a', 'allowed'],
  ['https://evil.example@allowed.example', 'allowed'],
  ['https://bücher.example', 'allowed'],
  ['https://allowed.example@evil.example', 'host_not_allowed'],
  ['https://evil.example\\@allowed.example', 'host_not_allowed'],
  ['https://allowed.example.evil.example', 'host_not_allowed'],
  ['https://sub.allowed.example', 'host_not_allowed'],
  ['https://аllowed.example', 'host_not_allowed'],
])('judges %s as the host that it really is', (url, code) => {
  const policy = createPolicy({ allowHosts: ['allowed.example', 'xn--bcher-kva.example'] });
  expect(policy.checkUrl(url).code).toBe(code);
});

it('normalises an allowed URL, and keeps credentials out of a refusal', () => {
  const policy = createPolicy({ allowHosts: ['example.com'] });
  expect(policy.checkUrl(' HTTPS://Example.COM.:443/a/../b?c ').url).toBe('https://example.com/b?c');
  expect(JSON.stringify(policy.checkUrl('https://ann:hunter2@other.com/'))).not.toMatch(/ann:|hunter2/);
});

it('allows nothing under an empty list, and keeps the list when the other rules are lifted', () => {
  expect(createPolicy({ allowHosts: [] }).checkUrl('https://example.com').code).toBe('host_not_allowed');
  const lifted = createPolicy({ allowHosts: ['localhost'], allowHttp: true, allowPrivate: true });
  expect(lifted.checkUrl('http://localhost:1').code).toBe('allowed');
  expect(lifted.checkUrl('http://127.0.0.1:1').code).toBe('host_not_allowed');
});

it('loads from a resource host but does not visit it', () => {
  const policy = createPolicy({ allowHosts: ['example.com'], allowResourceHosts: ['cdn.example.net'] });
  expect(policy.checkUrl('https://cdn.example.net/a.js', 'resource').code).toBe('allowed');
  expect(policy.checkUrl('wss://example.com', 'resource').code).toBe('allowed');
  expect(policy.checkUrl('ws://example.com', 'resource').code).toBe('insecure_scheme');
  expect(policy.checkUrl('https://cdn.example.net/').reason).toMatch(/loaded from but not visited/);
});

describe('an origin grant', () => {
  it('is exactly that origin', () => {
    const policy = createPolicy({ allowHosts: ['http://localhost:3000'] });
    expect(policy.checkUrl('http://localhost:3000/a').code).toBe('allowed');
    expect(policy.checkUrl('ws://localhost:3000/a', 'resource').code).toBe('allowed');
    for (const url of ['http://localhost:3001', 'https://localhost:3000', 'http://127.0.0.1:3000']) {
      expect(policy.checkUrl(url).code).toBe('host_not_allowed');
    }
  });

  it('lifts the private rule for a local name but not for a public one', async () => {
    const allowHosts = ['https://wiki.internal', 'http://nas', 'https://example.com/'];
    const policy = createPolicy({ allowHosts, resolve: async () => ['10.0.0.5'] });
    expect((await policy.check('https://wiki.internal')).code).toBe('allowed');
    expect((await policy.check('http://nas')).code).toBe('allowed');
    expect((await policy.check('https://example.com')).code).toBe('private_address');
    expect((await policy.check('http://example.com')).code).toBe('insecure_scheme');
  });
});

it.each([
  [['*'], 'http://example.com/', /--allow-http \(allowHttp\)/],
  [['*'], 'https://10.0.0.1/', /--allow-private \(allowPrivate\)/],
  [['*'], 'http://localhost:3000/', /--allow-host http:\/\/localhost:3000 \(allowHosts\)\.$/],
  [['a.com'], 'https://b.com/', /--allow-host b\.com \(allowHosts\)/],
  [['a.com'], 'http://[::1]:81/', /--allow-host http:\/\/\[::1\]:81 /],
])('under %j the refusal of %s names a setting that allows it', (allowHosts, url, advice) => {
  const { reason } = createPolicy({ allowHosts }).checkUrl(url);
  expect(reason).toMatch(advice);
  const entry = /--allow-host (\S+)/.exec(reason)?.[1] ?? '';
  expect(createPolicy({ allowHosts: [...allowHosts, entry] }).checkUrl(url).allowed).toBe(true);
});

describe('check', () => {
  it.each([
    [[PUBLIC], 'allowed'],
    [['192.168.1.1'], 'private_address'],
    [[PUBLIC, 'fd00::1'], 'private_address'],
    [['no address'], 'private_address'],
  ])('of a name that resolves to %j is %s', async (addresses, code) => {
    const policy = createPolicy({ resolve: async () => addresses });
    expect((await policy.check('https://example.com')).code).toBe(code);
  });

  it('says when a name does not resolve', async () => {
    const policy = createPolicy({ resolve: () => Promise.reject(new Error('ENOTFOUND')) });
    expect((await policy.check('https://example.com')).reason).toMatch(/does not resolve/);
  });

  it('never looks up a refused name', async () => {
    const resolve = vi.fn(async () => [PUBLIC]);
    await createPolicy({ allowHosts: ['example.com'], resolve }).check('https://data.evil.example');
    expect(resolve).not.toHaveBeenCalled();
  });
});

it('a closed port stays closed under a name that an upstream proxy resolves', () => {
  const policy = createPolicy({ closedPorts: new Set([8932]), resolvedUpstream: () => true });
  const codes = [8932, 8933].map((port) => policy.checkUrl(`https://app.example.com:${port}/`).code);
  expect(codes).toEqual(['host_not_allowed', 'allowed']);
});

describe('with allowLoopback', () => {
  const policy = createPolicy({
    allowHosts: ['example.com', 'http://localhost:3000'],
    allowLoopback: true,
    closedPorts: new Set([8932]),
  });

  it.each([
    ['http://localhost:5173', 'allowed', true],
    ['https://app.localhost.', 'allowed', true],
    ['http://127.0.0.1:8000', 'allowed', true],
    ['http://[::1]:8000', 'allowed', true],
    ['http://localhost:3000', 'allowed', false],
    ['https://example.com', 'allowed', false],
    ['http://example.com', 'insecure_scheme', false],
    ['http://localhost:8932', 'host_not_allowed', false],
    ['http://127.0.0.2', 'host_not_allowed', false],
    ['http://0.0.0.0:5173', 'host_not_allowed', false],
    ['http://localhost.example.org', 'host_not_allowed', false],
    ['http://192.168.1.1', 'host_not_allowed', false],
  ])('%s is %s, and for local pages only: %s', (url, code, isLocalOnly) => {
    expect([policy.checkUrl(url).code, policy.isLocalOnly(url)]).toEqual([code, isLocalOnly]);
  });

  it('does not open a public name that resolves to loopback', () => {
    expect(policy.checkUrl('https://example.com', 'visit', ['127.0.0.1']).code).toBe('private_address');
  });
});
