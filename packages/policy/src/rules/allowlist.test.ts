import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hostMatcher } from './allowlist.ts';

fc.configureGlobal({ seed: 1, numRuns: 300 });

it.each([
  ['Example.COM', 'https://example.com:8443', 'https://www.example.com'],
  [' a.com ,example.com, ', 'https://example.com', 'https://b.com'],
  ['a.com example.com', 'https://example.com', 'https://b.com'],
  ['example.com.', 'https://example.com', 'https://example.com.au'],
  ['example.com/', 'https://example.com./a', 'https://notexample.com'],
  ['Bücher.de', 'https://xn--bcher-kva.de', 'https://bucher.de'],
  ['*.bücher.de', 'https://a.b.bücher.de', 'https://bücher.de'],
  ['example.com:443', 'https://example.com', 'https://example.com:444'],
  ['example.com:80', 'http://example.com', 'https://example.com'],
  ['example.com:*', 'https://example.com:444', 'https://a.com'],
  ['*:8443', 'https://a.com:8443', 'https://a.com'],
  ['HTTPS://Example.com/', 'https://example.com/a', 'http://example.com'],
  ['https://example.com:443', 'https://example.com', 'https://example.com:8443'],
  ['::1', 'http://[0::1]:3000', 'http://[::2]'],
  ['[::1]:3000', 'http://[::1]:3000', 'http://[::1]'],
  ['127.0.0.1', 'http://0x7f.1', 'http://localhost'],
  ['*.internal', 'https://wiki.internal', 'https://internal'],
  ['*', 'https://a.com', 'file:///a'],
])('%j matches %s but not %s', (pattern, inside, outside) => {
  expect([inside, outside].map(hostMatcher([pattern]))).toEqual([true, false]);
});

it.each([
  ['*.com', '"*.example.com"'],
  ['*.co.uk', '"*.example.co.uk"'],
  ['example.com/docs', 'Write "example.com"'],
  ['https://example.com/docs?a', 'Write "https://example.com"'],
  ['ex*ple', '*.example.com'],
  ['*example.com', 'Write "*.example.com"'],
  ['api-*.example.com', 'Write "*.example.com"'],
  ['.example.com', 'Write "*.example.com"'],
  ['example.*', '*.example.com'],
  ['https://*.example.com', 'Write "*.example.com"'],
  ['ftp://example.com', 'Write "example.com"'],
  ['ann:hunter2@example.com', 'for "example.com" has a user name'],
  ['10.0.0.0/8', 'address range'],
  ['*.10.0.0.1', 'Write "10.0.0.1"'],
  ['example.com:99999', '1 to 65535'],
  ['example.com:web', 'is not a host'],
  ['"example.com"', 'is not a host'],
  ['a..com', 'is not a host'],
  ['https://', 'is not a host'],
])('refuses %s and offers %s', (pattern, advice) => {
  expect(() => hostMatcher([pattern])).toThrow(advice);
});

const label = fc.stringMatching(/^[a-w][a-z0-9]{0,8}$/);
const domain = fc.array(label, { minLength: 1, maxLength: 3 }).map((labels) => `${labels.join('.')}.example`);

it('matches a host however it is spelled', () => {
  fc.assert(
    fc.property(domain, fc.constantFrom('', '.'), fc.integer({ min: 1, max: 65_535 }), (host, dot, port) => {
      expect(hostMatcher([host])(`https://user@${host.toUpperCase()}${dot}:${port}/`)).toBe(true);
      expect(hostMatcher([`${host.toUpperCase()}${dot}`])(`https://${host}:${port}/`)).toBe(true);
    }),
  );
});

it('matches a wildcard at label boundaries only', () => {
  fc.assert(
    fc.property(domain, label, (host, extra) => {
      const urls = [`${extra}.${host}`, `${extra}${host}`, host].map((name) => `https://${name}/`);
      expect(urls.map(hostMatcher([`*.${host}`]))).toEqual([true, false, false]);
    }),
  );
});

it('is not fooled by an allowed host elsewhere in the URL', () => {
  const decoys = [
    'H.evil.test',
    'H@evil.test',
    'H:1@evil.test',
    'evil.test/H',
    'evil.test#.H',
    'evil.test\\.H',
  ];
  fc.assert(
    fc.property(domain, fc.constantFrom(...decoys), (host, decoy) => {
      expect(hostMatcher([host, `*.${host}`, `https://${host}`])(`https://${decoy.replace('H', host)}`)).toBe(
        false,
      );
    }),
  );
});
