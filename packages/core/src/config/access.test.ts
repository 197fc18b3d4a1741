import { X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createAuthority } from '#testing/authority.ts';
import { testFolder } from '#testing/portal.ts';
import { settingsFrom } from './merging.ts';
import { chooseProxy } from './proxy.ts';
import { readCaFile } from './roots.ts';
import { fromObject } from './sources.ts';
import { parseTotp } from './totp.ts';

const ROOT = join(import.meta.dirname, '../../../../apps/command-line/src/fixtures/company-root.pem');
/** The seed of RFC 6238's examples. */
const SEED = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';
const load = (options: object, environment = {}) => settingsFrom([fromObject(options)], environment);
const login = { hosts: ['staging.example.com'], username: 'ann', env: 'WORD' };
const code = { secrets: { CODE: { env: 'WORD', hosts: ['a.example'], totp: true } } };

test.each([
  [SEED, '287082'],
  [' gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n', '287082'],
  ['GEZD-GNBV-GY3T-QOJQ-GEZD-GNBV-GY3T-QOJQ====', '287082'],
  [`otpauth://totp/Example:ann%40example.com?secret=${SEED}&issuer=Example&digits=8`, '94287082'],
  [`otpauth://totp/ann?algorithm=SHA256&digits=8&secret=${SEED}GEZDGNBVGY3TQOJQGEZA`, '46119246'],
  [`otpauth://totp/ann?period=60&secret=${SEED.toLowerCase()}`, '755224'],
  ...[
    `otpauth://totp/?secret=${SEED}`,
    `otpauth://totp?secret=${SEED}&digits=&period=30&`,
    `otpauth://totp/AT&T:ann?secret=${SEED}&issuer=AT&T`,
    `otpauth://totp/Shop: 100% #1?:ann b?issuer=Other: Q&A #2?&secret=${SEED}`,
    `OTPAUTH://TOTP/銀行?SECRET=${SEED}%3D%3D%3D&Algorithm=sha-1&image=https://a.example/l.png?v=1`,
    `otpauth://totp/a?issuer=b&amp;secret=${SEED.toLowerCase().replace(/.{4}/g, '$&%20')}==`,
    `apple-otpauth://totp/a?secret=${SEED.replace(/.{8}/g, '$&+ ')}#top`,
  ].map((url) => [url, '287082']),
])('the seed %j gives the code of the standard', (seed, expected) => {
  expect(parseTotp(seed)?.generate({ timestamp: 59_000 })).toBe(expected);
});

test.each([
  [code, { WORD: 'hunter2!' }, /CODE has "totp", but its variable holds no TOTP seed/],
  [code, { WORD: '234567' }, /no TOTP seed/],
  [code, { WORD: `otpauth://hotp/hunter2?counter=1&secret=${SEED}` }, /no TOTP seed/],
  [code, { WORD: 'otpauth-migration://offline?data=hunter2' }, /export of accounts/],
  [code, { WORD: `otpauth://totp/hunter2?secret=${SEED}&encoder=steam` }, /another kind of code/],
  [code, { WORD: 'otpauth://totp/hunter2?issuer=A' }, /needs secret=/],
  [code, { WORD: `otpauth://totp/a?secret=${SEED}&secret=hunter2` }, /two values for secret/],
  [code, { WORD: `otpauth://totp/a?secret=${SEED}&algorithm=hunter2` }, /algorithm must be SHA1/],
  [code, { WORD: `otpauth://totp/a?secret=${SEED}&period=0` }, /period must be/],
  [{ httpAuth: [login] }, {}, /staging.example.com has no password/],
  [{ httpAuth: [{ ...login, password: 'hunter2' }] }, {}, /unknown key "password".*goes in that variable/],
  [{ httpAuth: [{ ...login, env: 'hunter2!' }] }, {}, /"env" must be the name of an environment variable/],
  [{ httpAuth: [{ ...login, hosts: ['*'] }] }, {}, /any site that asks/],
  [{ httpAuth: [{ ...login, hosts: undefined }] }, {}, /"hosts" is empty/],
  [{ httpAuth: login }, {}, /must be a list such as/],
  [{ allowAddresses: ['10.0.0.0/40'] }, {}, /not an address range/],
  [{ allowHosts: ['10.0.0.0/8'] }, {}, /--allow-address/],
  [{ proxyResolves: true }, {}, /needs --proxy/],
  [{ proxy: 'socks5://ann:hunter2@proxy' }, {}, /http:\/\/ or https:\/\//],
  [{ proxy: 'env' }, { https_proxy: 'socks5://ann:hunter2@proxy' }, /HTTPS_PROXY, which must be an http/],
  [{ caFiles: [`${ROOT}.missing`] }, {}, /cannot be read/],
  [{ caFiles: [import.meta.filename] }, {}, /holds no certificate/],
  [{ caFiles: [ROOT], browserEndpoint: 'ws://farm' }, {}, /CACertificates/],
  [{ locale: 'German' }, {}, /a language tag such as de-DE/],
  [{ timezone: 'Berlin' }, {}, /a time zone such as Europe\/Berlin/],
  [{ userAgent: 'a\nb' }, {}, /one line/],
])('%j is refused at load, with no password shown', (options, environment, message) => {
  expect(() => load(options, environment)).toThrow(message);
  expect(() => load(options, environment)).not.toThrow('hunter2');
});

test('a root is read from a bundle with comments and Windows line ends, and from DER', () => {
  const pem = readFileSync(ROOT, 'utf8');
  const [bundle, der] = ['bundle.crt', 'root.cer'].map((name) => join(testFolder(), name)) as [
    string,
    string,
  ];
  writeFileSync(bundle, `\ufeff# Our root\n${pem}subject=again\n${pem}`.replaceAll('\n', '\r\n'));
  writeFileSync(der, new X509Certificate(pem).raw);
  expect([readCaFile(bundle), readCaFile(der)]).toEqual([[pem, pem], [pem]]);
});

test("a server's own certificate is refused as a root", async () => {
  const authority = await createAuthority();
  writeFileSync(authority.file, (await authority.issue(['wiki.example'])).cert);
  expect(() => readCaFile(authority.file)).toThrow("a server's own certificate");
  authority.remove();
});

test.each([
  ['', 'https://a.example/', 'http://secure:1'],
  ['', 'http://a.example/', 'http://plain:2'],
  ['*', 'https://a.example/', undefined],
  ['corp.example', 'https://wiki.corp.example/', undefined],
  ['localhost, .Corp.Example', 'https://corp.example/', undefined],
  ['*.corp.example', 'https://wiki.corp.example./', undefined],
  ['corp.example', 'https://evilcorp.example/', 'http://secure:1'],
  ['corp.example:8443', 'https://corp.example:8443/', undefined],
  ['corp.example:8443', 'https://corp.example/', 'http://secure:1'],
  ['10.0.0.0/8', 'https://10.2.3.4/', undefined],
  ['10.0.0.0/8,10.0.0.0/99', 'https://11.2.3.4/', 'http://secure:1'],
  ['::1', 'http://[::1]:3000/', undefined],
  ['[::1]:3000', 'http://[::1]:3000/', undefined],
])('with NO_PROXY=%s, %s goes through %s', (NO_PROXY, url, proxy) => {
  const environment = {
    HTTPS_PROXY: 'secure:1',
    http_proxy: 'http://plain:2',
    HTTP_PROXY: 'other:3',
    NO_PROXY,
  };
  expect(chooseProxy('env', environment)(url)).toBe(proxy);
  expect(chooseProxy(undefined, environment)(url)).toBeUndefined();
});
