import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { killBrowser, testEngine } from '#testing/engine.ts';
import { startPortal, testFolder } from '#testing/portal.ts';
import { descendantsOf } from '#testing/processes.ts';
import type { Options } from '../config/settings.ts';
import type { Session } from '../engine/session.ts';
import { createSessionRegistry } from '../engine/session-registry.ts';
import { CookieJar } from './cookie-jar.ts';
import { LOGINS_FILE } from './profile-file.ts';

const portal = await startPortal();
const other = await startPortal('localhost');
afterAll(() => Promise.all([portal.close(), other.close()]));

const SOON = { timeout: 20_000 };
const go = (session: Pick<Session, 'call'>, path = '/', site = portal) =>
  session.call({ action: 'navigate', url: site.origin + path });
const who = async (session: Pick<Session, 'call'>, site = portal) => (await go(session, '/', site)).title;

function start(options: Options = { profile: testFolder() }) {
  const engine = testEngine({ allowHosts: [portal.origin, other.origin], ...options });
  const file = join(options.profile ?? '', LOGINS_FILE);
  const saved = () => (existsSync(file) ? readFileSync(file, 'utf8') : '');
  return { engine, owner: engine.openSession({ keepLogins: true }), file, saved, profile: options.profile };
}

test('a session cookie and localStorage survive close, a crash and a restart, with no tab or request to show for it', {
  tags: ['procps'],
}, async () => {
  const { engine, owner, profile } = start();
  await go(owner, '/in?ann');
  await go(owner, '/in?bo', other);
  await owner.call({ action: 'close' });
  expect(await who(owner)).toBe('ann/ann');

  await go(owner, '/in?cy');
  killBrowser();
  expect(await go(owner)).toMatchObject({ error: 'browser_crashed' });
  expect(await who(owner)).toBe('cy/cy');
  await engine.close();

  other.requests.length = 0;
  const next = start({ profile }).owner;
  const page = await go(next, '/', other);
  expect(page.title).toBe('bo/bo');
  expect(Object.keys(page).sort()).toEqual(['content', 'content_trusted', 'ok', 'status', 'title', 'url']);
  expect(other.requests.filter(({ url }) => url === '/')).toHaveLength(1);
  expect((await next.call({ action: 'tabs' })).tabs).toMatchObject([{ id: 'tab_1' }]);
  expect(await who(next)).toBe('cy/cy');
});

test('what a sign-in stores is not saved ahead of its cookie', async () => {
  const { owner, saved } = start();
  const stream = new Promise<ServerResponse>((resolve) => {
    portal.routes['/go'] = (_, response) => resolve(response.setHeader('content-type', 'text/event-stream'));
  });
  await go(owner, '/later?ann');
  // The browser is slow to give its cookies, while several polls go by.
  let answer = () => {};
  const slow = new Promise<void>((resolve) => (answer = resolve));
  const { refresh } = CookieJar.prototype;
  const asked = vi.spyOn(CookieJar.prototype, 'refresh').mockImplementation(function (this: CookieJar) {
    return slow.then(() => refresh.call(this));
  });
  onTestFinished(() => {
    asked.mockRestore();
    answer();
  });
  const polls = () => {
    asked.mockClear();
    return vi.waitFor(() => expect(asked.mock.calls.length).toBeGreaterThan(2), SOON);
  };
  await polls();
  portal.requests.length = 0;
  (await stream).end('data: now\n\n');
  await vi.waitFor(() => expect(portal.requests.map(({ url }) => url)).toContain('/'), SOON);
  await polls();
  expect(saved()).not.toContain('"ann"');
  answer();
  await vi.waitFor(() => expect(saved()).toMatch(/"sid".*"ann"/), SOON);
});

test('a logout sticks, by script or by Clear-Site-Data', async () => {
  const { owner, saved } = start();
  other.routes['/clear'] = (_, response) => {
    response.setHeader('clear-site-data', '"cookies", "storage"');
    return 'Bye';
  };
  await go(owner, '/in?ann');
  await go(owner, '/in?bo', other);
  await vi.waitFor(() => expect(saved()).toContain('"bo"'), SOON);
  await go(owner, '/out');
  await go(owner, '/clear', other);
  await vi.waitFor(() => expect(JSON.parse(saved())).toMatchObject({ cookies: [], origins: [] }), SOON);
});

test('what a page stores just before it leaves for another site is saved', async () => {
  const { owner, saved } = start();
  portal.routes['/callback'] =
    `<script>localStorage[location.search] = 1; location.replace('${other.origin}')</script>`;
  for (const round of [1, 2, 3]) await go(owner, `/callback?${round}`);
  await owner.close();
  expect(JSON.parse(saved()).origins).toMatchObject([{ origin: portal.origin, localStorage: { length: 3 } }]);
});

test('logins outlast an idle session, and the policy holds after it', async () => {
  const { engine } = start({ profile: testFolder(), idleTimeout: 1 });
  const registry = createSessionRegistry(engine);
  const caller = registry.connect({ owner: true });
  await go(caller, '/in?ann');
  await vi.waitFor(() => expect(registry.count()).toBe(0), SOON);
  expect(await go(caller)).toMatchObject({ title: 'ann/ann', session_expired: true });
  portal.routes['/away'] = (_, response) =>
    response.writeHead(302, { location: 'https://outside.invalid' }).end();
  expect(await go(caller, '/away')).toMatchObject({ error: 'host_not_allowed' });
});

test("other sessions start from the profile's current logins, even in a spare context, and never change it", async () => {
  const { engine, owner } = start();
  engine.warmUp({ readOnly: true });
  await go(owner, '/in?ann');
  const [reader, guest] = [engine.openSession({ readOnly: true }), engine.openSession()];
  expect(await who(reader)).toBe('ann/ann');
  await go(guest, '/in?bo');
  await guest.close();
  await owner.call({ action: 'close' });
  expect(await who(owner)).toBe('ann/ann');
});

test('a session without a profile keeps its logins through a crash, and drops them at close', {
  tags: ['procps'],
}, async () => {
  const { owner } = start({});
  await go(owner, '/in?ann');
  killBrowser();
  expect(await go(owner)).toMatchObject({ error: 'browser_crashed' });
  expect(await who(owner)).toBe('ann/ann');
  await owner.call({ action: 'close' });
  expect(await who(owner)).toBe('nobody/nobody');
});

test("the death of the browser's network process, which takes every cookie with it, is a crash and no logout", {
  tags: ['procps'],
}, async () => {
  const { owner, saved } = start();
  await go(owner, '/in?ann');
  const network = descendantsOf(process.pid).find(
    ({ pid, command }) =>
      /chrom/.test(command) &&
      execFileSync('ps', ['-ww', '-o', 'args=', `${pid}`]).includes('NetworkService'),
  );
  process.kill(network?.pid as number, 'SIGKILL');
  await vi.waitFor(async () => expect(await go(owner)).toMatchObject({ error: 'browser_crashed' }), SOON);
  expect(await who(owner)).toBe('ann/ann');
  await owner.close();
  expect(saved()).toContain('"sid"');
});

test('a named profile is made in the data folder, for its owner alone, and cannot be uploaded', async () => {
  const home = testFolder();
  vi.stubEnv('XDG_DATA_HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { owner } = start({ profile: 'work', uploadDirs: [home], outputDir: home });
  await go(owner, '/in?ann');
  await owner.call({ action: 'close' });
  const folder = join(home, 'tabwarden/profiles/work');
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  expect(statSync(join(folder, LOGINS_FILE)).mode & 0o777).toBe(0o600);

  await go(owner, '/in?ann');
  expect(await owner.call({ action: 'screenshot' })).toMatchObject({ ok: true });
  writeFileSync(join(home, LOGINS_FILE), 'of another profile');
  for (const path of [join(folder, LOGINS_FILE), join(home, LOGINS_FILE)])
    expect(await owner.call({ action: 'upload_file', paths: [path] })).toMatchObject({
      error: 'path_not_allowed',
    });
  await owner.close();
  expect(readdirSync(folder)).toEqual([LOGINS_FILE]);
});

test('a file that is damaged while in use is left alone, and the new login is saved once it is gone', async () => {
  const { engine, owner, file, saved } = start();
  await go(owner);
  writeFileSync(file, '{"version":1,"cook');
  const first = await go(owner, '/in?ann');
  await vi.waitFor(
    () => expect(engine.log).toContainEqual(expect.objectContaining({ event: 'logins_not_saved' })),
    SOON,
  );
  expect({ ...first, ...(await go(owner)) }).toMatchObject({
    ok: true,
    logins_not_saved: expect.stringContaining('is damaged'),
  });
  expect(saved()).toBe('{"version":1,"cook');
  rmSync(file);
  await vi.waitFor(() => expect(saved()).toContain('"ann"'), SOON);
});

test('a profile that cannot be written is reported once, and loses nothing', async () => {
  const { engine, owner, file, saved } = start();
  await go(owner, '/in?ann');
  await owner.call({ action: 'close' });
  const before = saved();
  // Permissions do not stop root; a folder in the draft's place stops everyone.
  mkdirSync(`${file}.new`);
  const results = [
    await go(owner, '/in?bo', other),
    await owner.call({ action: 'close' }),
    await go(owner, '/', other),
  ];
  expect(results.flatMap((result) => result.logins_not_saved ?? [])).toEqual([
    expect.stringContaining('those saved before are intact'),
  ]);
  expect(results[2]?.title).toBe('bo/bo');
  expect(saved()).toBe(before);
  rmSync(`${file}.new`, { recursive: true });
  await owner.call({ action: 'close' });
  await engine.close();
  expect(saved()).toMatch(/"ann".*"bo"/);
});

describe('a storageState file', () => {
  function withFile(text?: string) {
    const storageState = join(testFolder(), 'state.json');
    if (text !== undefined) writeFileSync(storageState, text);
    return { storageState, ...start({ storageState }) };
  }

  test('gives cookies, localStorage and IndexedDB, is read anew for each context and is never written', async () => {
    portal.routes['/state'] = ({ headers }) => `<script>indexedDB.databases().then((all) => {
      document.title = ['${headers.cookie}', localStorage.user, ...all.map(({ name }) => name)] })</script>`;
    const state = (user: string, indexedDB?: object[]) =>
      JSON.stringify({
        cookies: [
          { name: '__Host-refused', value: 'x', domain: '.example.com', path: '/a' },
          { name: 'user', value: user, domain: '127.0.0.1', path: '/', expires: -1 },
        ],
        origins: [{ origin: portal.origin, localStorage: [{ name: 'user', value: user }], indexedDB }],
      });
    const { engine, owner, storageState } = withFile(state('ann'));
    const title = (session: Session) => async () => (await go(session, '/state')).title;
    await expect.poll(title(owner), SOON).toBe('user=ann,ann');
    await go(owner, '/in?cy');
    await owner.close();
    expect(readFileSync(storageState, 'utf8')).toBe(state('ann'));
    writeFileSync(storageState, state('bo', [{ name: 'auth', version: 1, stores: [] }]));
    await expect.poll(title(engine.openSession()), SOON).toBe('user=bo,bo,auth');
  });

  test.each([
    [undefined, 'it does not exist'],
    ['{"cookies":[{"value":hunter2', 'it is not JSON'],
    ['[]', 'expected object'],
    ['{"cookies":[{"name":"a","value":"hunter2"}]}', 'cookies[0].domain'],
  ])('that holds %s is refused: %s', async (text, cause) => {
    const { engine, owner, storageState } = withFile(text);
    const { error, message } = await go(owner);
    expect(error).toBe('invalid_setting');
    for (const part of [storageState, cause]) expect(message).toContain(part);
    expect(message).not.toContain('hunter2');
    await expect(engine.verify()).rejects.toThrow(cause);
    expect(engine.log).toEqual([]);
  });
});
