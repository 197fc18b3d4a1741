import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveSettings } from '@tabwarden/core';
import { expect, test } from 'vitest';
import { testFolder } from '#testing/portal.ts';
import { isMark } from '../../../../packages/core/src/logins/entries.ts';
import { Profile } from '../../../../packages/core/src/logins/profile.ts';
import { importLogins } from './import.ts';

const SOON = Math.floor(Date.now() / 1000) + 86_400;
const SID = {
  name: 'sid',
  value: 'hunter2 =x',
  domain: 'app.example.com',
  path: '/',
  expires: -1,
  httpOnly: true,
  secure: true,
  sameSite: 'Lax',
};
const SSO = { ...SID, name: 'sso', domain: '.example.com', expires: SOON, httpOnly: false };

async function run(content: string | object, allowHosts = ['app.example.com']) {
  const [file, profile] = [join(testFolder(), 'export'), join(testFolder(), 'profile')];
  writeFileSync(
    file,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  const result = await importLogins(resolveSettings({ profile, allowHosts }), file);
  expect(JSON.stringify(result)).not.toContain('hunter2');
  return {
    result,
    created: existsSync(profile),
    saved: [...new Profile(profile).current().values()].filter((entry) => !isMark(entry)),
  };
}

const txt = (expires = String(SOON)) =>
  `# Netscape HTTP Cookie File\n\n#HttpOnly_app.example.com\tFALSE\t/\tTRUE\t0\tsid\thunter2 =x\n.example.com\tTRUE\t/\tTRUE\t${expires}\tsso\thunter2 =x\n`;
const extension = [
  {
    ...SID,
    expires: undefined,
    hostOnly: true,
    session: true,
    sameSite: null,
    storeId: '0',
    partitionKey: null,
  },
  {
    ...SSO,
    expires: undefined,
    expirationDate: SOON,
    hostOnly: false,
    session: false,
    sameSite: 'unspecified',
  },
];
const quickManager = [SID, SSO].map(({ name, value, domain, expires, httpOnly }) => ({
  ...{ 'Host raw': `https://${domain}/`, 'Name raw': name, 'Path raw': '/', 'Content raw': value },
  ...{
    'Expires raw': String(Math.max(expires, 0)),
    'Send for raw': 'true',
    'HTTP only raw': String(httpOnly),
  },
  'This domain only raw': String(!domain.startsWith('.')),
}));

test.each([
  ['cookies.txt', txt()],
  ['cookies.txt from Notepad', `\ufeff${txt().replaceAll('\n', '\r\n')}`],
  ['cookies.txt with spaces for tabs', txt().replaceAll('\t', '    ')],
  [
    'cookies.txt in small letters, with no dot or header',
    txt().toLowerCase().replace('\n.', '\n').replace(/.*\n/, ''),
  ],
  ["Python's cookies.txt, with an empty expiry", txt().replace('\t0\t', '\t\t')],
  ['cookies.txt in milliseconds', txt(`${SOON}000`)],
  ["cookies.txt in Chrome's microseconds", txt(`${SOON + 11_644_473_600}000000`)],
  ['storageState', { cookies: [SID, SSO], origins: [] }],
  ['Cookie-Editor', extension],
  ['an extension that wraps the list', { url: 'https://app.example.com', cookies: extension }],
  ['Cookie Quick Manager', quickManager],
  ['Selenium', [SID, { ...SSO, expires: undefined, expiry: SOON }]],
  [
    'dates as text',
    [
      { ...SID, expires: 'Session' },
      { ...SSO, expires: new Date(SOON * 1000).toISOString() },
    ],
  ],
])('%s gives the same cookies', async (_, content) => {
  expect((await run(content)).saved).toEqual([SID, SSO]);
});

test('only what the hosts would get is taken, and the rest is counted by host', async () => {
  const others = ['example.com', 'evilapp.example.com', '.sub.app.example.com', '.mail.example.org'];
  const stored = {
    localStorage: [{ name: 'token', value: 'hunter2' }],
    indexedDB: [{ name: 'auth', version: 1, stores: [] }],
  };
  const { result, saved } = await run({
    cookies: [SID, SSO, { ...SID, name: 'old', expires: 5 }, ...others.map((domain) => ({ ...SID, domain }))],
    origins: ['https://app.example.com', 'https://example.com'].map((origin) => ({ origin, ...stored })),
  });
  expect(saved.map(({ name }) => name)).toEqual(['sid', 'sso', 'token', 'auth']);
  expect(result).toMatchObject({
    taken: [
      { host: 'app.example.com', cookies: 1, items: 1, databases: 1 },
      { host: 'example.com', cookies: 1, items: 0 },
    ],
    left: [
      { host: 'app.example.com', cookies: 1, reason: 'expired' },
      { host: 'evilapp.example.com', reason: 'not allowed' },
      { host: 'example.com', cookies: 1, items: 1, databases: 1 },
      { host: 'mail.example.org' },
      { host: 'sub.app.example.com' },
    ],
  });
});

test.each([
  ['*.example.com', ['app.example.com', '.example.com']],
  ['https://app.example.com:8443', ['app.example.com', '.example.com']],
  ['example.com', ['.example.com', 'example.com']],
  ['http://localhost:3000', ['localhost']],
])('%s takes the cookies of %j', async (pattern, domains) => {
  const cookies = [SID, SSO, ...['example.com', '.localhost'].map((domain) => ({ ...SID, domain }))];
  expect((await run(cookies, [pattern])).saved).toMatchObject(domains.map((domain) => ({ domain })));
});

test('an empty value, a partition and SameSite are kept', async () => {
  expect((await run('app.example.com\tFALSE\t/\tFALSE\t0\tflag\t\n')).saved).toMatchObject([
    { name: 'flag', value: '' },
  ]);
  const { saved } = await run([
    { ...SID, sameSite: 'no_restriction', partitionKey: { topLevelSite: 'https://example.org' } },
    { ...SSO, sameSite: 'no_restriction', secure: false },
  ]);
  expect(saved).toMatchObject([
    { sameSite: 'None', partitionKey: 'https://example.org' },
    { sameSite: 'Lax' },
  ]);
});

test.each([
  [`${txt()}sid=hunter2; a=b`, /line 5 does not have the seven fields/],
  [txt('1 800 000 000'), /line 4 does not have/],
  [txt('1.800.000.000'), /line 4 does not have/],
  ['[{"name":"sid","value":hunter2', /it is not JSON/],
  [[SID, { name: 'sid', value: 'hunter2' }], /cookie 2 has no usable "domain"/],
  [{ url: 'https://app.example.com', version: 2, data: 'hunter2' }, /no list of cookies/],
  ['SQLite format 3\0hunter2', /browser's own database/],
  [Buffer.from(txt(), 'utf16le'), /UTF-8/],
  [[{ ...SID, domain: 'other.example' }], /no current login for app.example.com/],
  ['', /no current login/],
])('a file that cannot be used copies nothing: %#', async (content, message) => {
  const { result, created } = await run(content);
  expect([result.ok, created]).toEqual([false, false]);
  expect(result).toMatchObject({ message: expect.stringMatching(message) });
});
