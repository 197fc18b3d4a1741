import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { testFolder } from '#testing/portal.ts';
import { loginAt, OPEN_WEB, startAgent, startWeb, stateWith, type Web } from '#testing/web.ts';
import { importLogins } from '../../../../apps/cli/src/commands/import.ts';
import { resolveSettings } from '../config/settings.ts';
import { listLogins } from './list.ts';
import { Profile } from './profile.ts';
import { LOGINS_FILE } from './profile-file.ts';

const REFUSED = { ok: false, error: 'host_not_allowed' };
const logins = (profile: string, change?: Parameters<typeof listLogins>[1]) =>
  listLogins(resolveSettings({ profile }), change);
const cookiesIn = (profile: string) =>
  JSON.parse(readFileSync(join(profile, LOGINS_FILE), 'utf8'))
    .cookies.map(({ value }: { value: string }) => value)
    .sort();

/** Gives a visitor with no cookie one of the login's own name, as many sites do. */
const greeter: Web['routes'][string] = ({ headers }, response) => {
  if (!headers.cookie) response.setHeader('set-cookie', 'sid=guest; HttpOnly; Secure; SameSite=None; Path=/');
  return `sees ${headers.cookie ?? 'nobody'}`;
};

test('a profile remembers where a password was typed, and keeps that login from the open web', async () => {
  const [web, profile] = [await startWeb({ 'shop/me': greeter, 'news/': greeter }), testFolder()];
  web.routes['shop/'] = `<input type=password aria-label=Password><button onclick="fetch('/in');
    fetch('${web.url('api', '/in')}', { credentials: 'include', mode: 'no-cors' })">Sign in</button>`;
  web.routes['blog/'] =
    `<iframe src="${web.url('shop', '/me')}"></iframe><iframe src="${web.url('api')}"></iframe>`;
  web.routes['shop/orders'] = `<iframe src="${web.url('api')}"></iframe>`;
  const first = startAgent({ ...OPEN_WEB, profile });
  await first.call('navigate', { url: web.url('news') });
  await first.call('navigate', { url: web.url('shop') });
  await first.call('fill', { target: 'Password', text: 'open sesame' });
  await first.call('click', { target: 'Sign in' });
  await first.engine.close();
  expect(await logins(profile)).toMatchObject({
    signed_in: [{ site: 'shop.localhost', sign_in_origins: [], with: ['api.localhost'] }],
  });

  const { call, engine } = startAgent({ ...OPEN_WEB, profile });
  expect((await call('navigate', { url: web.url('news') })).content).toContain('sees sid=guest');
  expect((await call('navigate', { url: web.url('blog') })).content.match(/sees nobody/g)).toHaveLength(2);
  expect((await call('navigate', { url: web.url('shop', '/me') })).content).toContain('sees sid=shop-login');
  expect((await call('navigate', { url: web.url('shop', '/orders') })).content).toContain(
    'api sees sid=api-login',
  );
  expect(await call('navigate', { url: web.url('news') })).toMatchObject(REFUSED);
  await engine.close();
  expect(cookiesIn(profile)).toEqual(['api-login', 'guest', 'shop-login']);

  expect(await logins(profile, { action: 'forget', site: web.url('www.shop') })).toMatchObject({
    signed_in: [],
  });
  expect(cookiesIn(profile)).toEqual(['guest']);
  expect(await logins(profile, { action: 'keep', site: 'nevs.localhost' })).toMatchObject({
    ok: false,
    message: expect.stringContaining('news.localhost'),
  });
});

test("an older profile's sites are withheld and left whole until they are kept, but for an allowlist", async () => {
  const [web, profile] = [await startWeb({ 'bank/': greeter, 'news/': greeter }), testFolder()];
  writeFileSync(
    join(profile, LOGINS_FILE),
    JSON.stringify({ version: 1, cookies: [loginAt('bank')], origins: [] }),
  );
  const listed = startAgent({ ...OPEN_WEB, profile, allowHosts: ['bank.localhost'] });
  expect((await listed.call('navigate', { url: web.url('bank') })).content).toContain('sees sid=bank-login');
  await listed.engine.close();

  const { call } = startAgent({ ...OPEN_WEB, profile });
  const withheld = await call('navigate', { url: web.url('bank') });
  expect(withheld.content).toContain('sees nobody');
  expect(withheld.logins_withheld).toContain('tabwarden logins keep bank.localhost');
  expect(await call('navigate', { url: web.url('news') })).toMatchObject({ ok: true });
  await vi.waitFor(() => expect(cookiesIn(profile)).toEqual(['bank-login', 'guest']), 20_000);
  expect(await logins(profile)).toMatchObject({ signed_in: [], withheld: ['bank.localhost'] });

  await logins(profile, { action: 'keep', site: 'bank.localhost' });
  await logins(profile, { action: 'keep', site: 'news.localhost' });
  web.routes['blog/'] = `<iframe src="${web.url('news')}"></iframe>`;
  expect((await call('navigate', { url: web.url('blog') })).content).toContain('sees nobody');
  expect((await call('navigate', { url: web.url('bank') })).content).toContain('sees sid=bank-login');
  expect(await call('navigate', { url: web.url('blog') })).toMatchObject(REFUSED);
});

test('an origin that is granted when the site redirects there is remembered, and one that the agent named is not', async () => {
  const [web, profile] = [await startWeb(), testFolder()];
  await importLogins(resolveSettings({ profile, allowHosts: ['app.localhost'] }), stateWith(loginAt('app')));
  const viaSso = web.url('app', `/go?to=${encodeURIComponent(web.url('sso', `/in?to=${web.url('app')}`))}`);
  const first = startAgent({ ...OPEN_WEB, profile }, { asks: true });
  for (const url of [viaSso, web.url('wiki')]) {
    const { approval } = await first.call('navigate', { url });
    first.asked.at(-1)?.answer(true);
    expect(await first.call('wait_for', { approval })).toMatchObject({ ok: true });
  }
  expect(first.asked[0]?.reason).toContain('remembered');
  await first.engine.close();

  const { call } = startAgent({ ...OPEN_WEB, profile });
  expect((await call('navigate', { url: web.url('sso') })).content).toContain('sso sees nobody');
  expect((await call('navigate', { url: viaSso })).content).toContain('app sees sid=');
  expect(web.seenBy('sso').at(-1)).toContain('sid=sso-login');
  expect(await call('navigate', { url: web.url('wiki') })).toMatchObject(REFUSED);
  expect(await call('navigate', { url: web.url('www.sso') })).toMatchObject(REFUSED);
});

test("a take-over signs in through other sites, and binds the agent; the agent's script is ended", async () => {
  const [web, profile] = [await startWeb(), testFolder()];
  const link = (href: string) => `<a href="${href}" style="position:fixed;inset:0">Go</a>`;
  web.routes['app/'] = link(web.url('sso'));
  web.routes['sso/'] = link(web.url('app', '/in'));
  const { call, engine } = startAgent({ ...OPEN_WEB, profile });
  const { operator } = engine;
  await call('navigate', { url: web.url('app') });
  const name = (await operator.sessions())[0]?.name ?? '';
  const shows = (url: string) =>
    vi.waitFor(async () => expect((await operator.sessions())[0]?.tabs).toMatchObject([{ url }]), 5000);
  operator.pass(name, 'operator');
  operator.pass(name, 'agent');
  expect(
    await call('evaluate', { expression: `onmousedown = () => fetch('${web.url('evil')}'); 0` }),
  ).toMatchObject({ ok: true });
  operator.pass(name, 'operator');
  await operator.input(name, { type: 'move', x: 50, y: 50 });
  for (const url of [web.url('app'), web.url('sso')]) {
    await shows(url);
    await vi.waitFor(async () => {
      for (const type of ['down', 'up'] as const)
        await operator.input(name, { type, x: 50, y: 50, button: 'left', clicks: 1 });
      await vi.waitFor(async () => expect((await operator.sessions())[0]?.tabs[0]?.url).not.toBe(url), 1500);
    }, 8000);
  }
  operator.pass(name, 'agent');
  expect((await call('navigate', { url: web.url('app', '/me') })).content).toContain('app sees sid=');
  expect(await call('navigate', { url: web.url('sso') })).toMatchObject({ ok: true });
  expect(await call('navigate', { url: web.url('news') })).toMatchObject(REFUSED);
  await engine.close();
  expect(web.seenBy('evil')).toEqual([]);
  expect(await logins(profile)).toMatchObject({
    signed_in: [
      { site: 'app.localhost', sign_in_origins: [new URL(web.url('sso')).origin] },
      { site: 'sso.localhost' },
    ],
  });
});

test('a page that leads a take-over to the sign-in of another site gains nothing', async () => {
  const [web, profile] = [await startWeb({ 'bank/': '<input type=password autofocus>' }), testFolder()];
  web.routes['evil/'] = `<input autofocus oninput="location = '/out?to=${web.url('bank')}'">`;
  const { call, engine } = startAgent({ ...OPEN_WEB, profile });
  const { operator } = engine;
  await call('navigate', { url: web.url('evil') });
  const name = (await operator.sessions())[0]?.name ?? '';
  operator.pass(name, 'operator');
  await vi.waitFor(
    async () => {
      await operator.input(name, { type: 'text', text: 'open sesame' });
      expect(await logins(profile)).toMatchObject({
        signed_in: [{ site: 'bank.localhost' }, { sign_in_origins: [] }],
      });
    },
    { timeout: 10_000, interval: 300 },
  );
  operator.pass(name, 'agent');
  expect(await call('navigate', { url: web.url('evil') })).toMatchObject(REFUSED);
  expect(await call('navigate', { url: web.url('bank') })).toMatchObject({ ok: true });
});

test.each([
  ['a password', '<input type=password autofocus>', 'host_not_allowed'],
  ['a cookie that comes', `<input autofocus oninput="document.cookie = 'sid=1'">`, 'host_not_allowed'],
  ['other text', '<input autofocus>', undefined],
])('whether a take-over binds, with %s', async (_, page, error) => {
  const web = await startWeb({ 'app/': page });
  const { call, engine } = startAgent(OPEN_WEB);
  await call('navigate', { url: web.url('app') });
  const name = (await engine.operator.sessions())[0]?.name ?? '';
  engine.operator.pass(name, 'operator');
  await engine.operator.input(name, { type: 'text', text: 'open sesame' });
  engine.operator.pass(name, 'agent');
  expect((await call('navigate', { url: web.url('news') })).error).toBe(error);
});

test('format version 4 opens whole', async () => {
  const profile = testFolder();
  const text = readFileSync(new URL('version-4.fixture.json', import.meta.url), 'utf8');
  writeFileSync(join(profile, LOGINS_FILE), text);
  expect(await logins(profile)).toMatchObject({
    signed_in: [
      {
        site: 'example.com',
        sign_in_origins: ['https://sso.example.net'],
        with: ['example.net', 'example.org'],
      },
    ],
    withheld: ['old.example'],
  });
  const values = [...new Profile(profile).current().values()].map(({ value }) => value);
  expect(values).toEqual(expect.arrayContaining(['portal-login', 'api-login', 'old-login', '安娜']));
});
