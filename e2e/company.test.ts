import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, onTestFailed, onTestFinished, test } from 'vitest';
import { createAuthority } from '../testing/authority.ts';
import { freshPlace } from './apps/app.ts';
import { startGitea } from './apps/gitea.ts';
import { enrolSecondFactor, startOAuthClient } from './apps/gitea-sign-in.ts';
import { startNginx } from './apps/nginx.ts';
import { startSquid } from './apps/squid.ts';
import { Visitor } from './visitor.ts';

const [GIT, DASHBOARD] = ['git.corp.test', 'dashboard.partner.test'];
const staging = { username: 'ann', password: 'staging pass/word' };
const staff = { username: 'staff', password: 'proxy:p@ssword' };

const { port, folder } = await freshPlace('front');
const origin = `https://${GIT}:${port}`;
const authority = await createAuthority();
const gitea = await startGitea(origin);
const dashboard = await startOAuthClient(gitea, origin, DASHBOARD);
const seed = await enrolSecondFactor(gitea);
const nginx = await startNginx({
  port,
  pair: await authority.issue([GIT]),
  login: staging,
  backend: gitea.origin,
});
const squid = await startSquid([GIT, DASHBOARD], staff);
afterAll(async () => {
  authority.remove();
  await Promise.all([
    squid.stop(),
    nginx.stop(),
    dashboard.close(),
    gitea.stop(),
    rm(folder, { recursive: true }),
  ]);
});

const SETTINGS = {
  allowHosts: [GIT, dashboard.origin],
  proxy: 'env',
  proxyResolves: true,
  caFiles: [authority.file],
  httpAuth: [{ hosts: [GIT], username: staging.username, env: 'STAGING_PASSWORD' }],
  secrets: {
    PASSWORD: { env: 'APP_PASSWORD', hosts: [GIT] },
    CODE: { env: 'APP_SEED', hosts: [GIT], totp: true },
  },
};
const VARIABLES = {
  ...{ https_proxy: squid.url, http_proxy: squid.url, no_proxy: 'unused.test' },
  ...{ STAGING_PASSWORD: staging.password, APP_SEED: seed, TABWARDEN_PROFILE_KEY: 'a key for this profile' },
};

async function arrive(settings: object = {}, env: Record<string, string> = {}): Promise<Visitor> {
  const user = await Visitor.arrive(origin, gitea.admin.password, {
    settings: { ...SETTINGS, ...settings },
    env: { ...VARIABLES, ...env },
  });
  onTestFailed(() => console.log(user.transcript));
  onTestFinished(() => user.leave());
  return user;
}

test('through Squid, to a private root and basic authentication, with a password and a code, and still signed in after a restart', async () => {
  const user = await arrive();
  await user.do('navigate', { url: dashboard.origin });
  await user.click('Sign in with Gitea');
  await user.submit(
    { 'Username or Email Address': gitea.admin.username, Password: '{{secret:PASSWORD}}' },
    'button: Sign In',
  );
  await user.submit({ Passcode: '{{secret:CODE}}' }, 'button: Verify');
  expect(await user.click('button: Authorize Application')).toMatchObject({ title: 'Dashboard of keeper' });

  await user.restart();
  const saved = await readFile(join(user.folder, 'profile', 'tabwarden-logins.json'), 'utf8');
  expect(JSON.parse(saved).version).toBe(3);
  expect(saved).not.toContain(GIT);
  expect((await user.do('navigate', { url: `${origin}/-/admin/users` })).content).toContain(
    'dalia@example.com',
  );
  expect((await user.do('navigate', { url: dashboard.origin })).title).toBe('Dashboard of keeper');

  for (const secret of [gitea.admin.password, seed, staging.password, staff.password])
    expect(user.transcript).not.toContain(secret);
  expect(await squid.log()).toContain(`200 staff CONNECT ${GIT}:${port}`);
  expect(await squid.log()).toContain(`200 staff GET ${dashboard.origin}/`);
  console.log(`Company network: ${user.calls} calls, ${user.tokens} tokens`);
});

test('with no allowlist, a sign-in through Gitea takes one grant, and none after a restart', async () => {
  const questions: string[] = [];
  const user = await Visitor.arrive(origin, gitea.admin.password, {
    settings: { ...SETTINGS, allowHosts: undefined, allowHttp: true },
    env: VARIABLES,
    onElicit({ message }) {
      questions.push(message);
      return { action: 'accept', content: { approve: true } };
    },
  });
  onTestFailed(() => console.log(user.transcript));
  onTestFinished(() => user.leave());
  await user.do('navigate', { url: dashboard.origin });
  await user.click('Sign in with Gitea');
  await user.submit(
    { 'Username or Email Address': gitea.admin.username, Password: '{{secret:PASSWORD}}' },
    'button: Sign In',
  );
  // Gitea takes each code once, and the first test has used the current one.
  await sleep(30_000 - (Date.now() % 30_000));
  await user.do('fill', { target: 'Passcode', text: '{{secret:CODE}}' });
  const { approval } = await user.attempt('click', { target: 'Verify', role: 'button' });
  expect(await user.do('wait_for', { approval })).toMatchObject({ title: 'Dashboard of keeper' });

  await user.restart();
  await user.do('navigate', { url: dashboard.origin });
  expect(await user.click('Sign in with Gitea')).toMatchObject({ title: 'Dashboard of keeper' });
  expect(questions).toEqual([expect.stringContaining(`${dashboard.origin}/callback?code=`)]);
});

test.each([
  ['the root', { caFiles: [] }, {}, /not trusted.*--ca-file/],
  ["nginx's password", {}, { STAGING_PASSWORD: 'wrong password' }, /refused the password of ann/],
  ["Squid's password", {}, { https_proxy: squid.origin }, /answered 407; check the user name and password/],
])('without %s, the failure names the remedy', async (_, settings, env, remedy) => {
  await expect((await arrive(settings, env)).do('navigate', { url: origin })).rejects.toThrow(remedy);
});

test('without --proxy-resolves, Squid refuses the address and the failure names that flag', async () => {
  const user = await arrive({
    proxyResolves: false,
    allowHosts: ['git.localhost'],
    allowAddresses: ['127.0.0.1'],
  });
  await expect(user.do('navigate', { url: `https://git.localhost:${port}` })).rejects.toThrow(
    /403.*--proxy-resolves/,
  );
  await expect.poll(squid.log).toContain(`403 staff CONNECT 127.0.0.1:${port}`);
});
