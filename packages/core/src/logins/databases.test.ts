import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { testEngine } from '#testing/engine.ts';
import { guardedHost } from '#testing/guarded-host.ts';
import { testFolder } from '#testing/portal.ts';
import { startSite } from '#testing/site.ts';
import { importLogins } from '../../../../apps/cli/src/commands/import.ts';
import { findBrowser } from '../browser/process/discovery.ts';
import { type Options, resolveSettings } from '../config/settings.ts';
import { MAX_STORED } from '../shared/stored.ts';
import { LOGINS_FILE } from './profile-file.ts';

const SOON = { timeout: 20_000 };
const APP = `<script>
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  async function store(name, mode) {
    const opening = indexedDB.open('auth', 3);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore('users', { keyPath: 'id' }).createIndex('byName', 'name', { unique: true });
      opening.result.createObjectStore('keys');
      opening.result.createObjectStore('mail', { autoIncrement: true });
    };
    return (await done(opening)).transaction(name, mode).objectStore(name);
  }
  async function signIn(name) {
    const user = { id: 1, name, since: new Date(5), bytes: new Uint8Array([1, 255]), roles: new Map([['a', new Set([1n])]]) };
    await done((await store('users', 'readwrite')).put(Object.assign(user, { self: user })));
  }
  async function who() {
    const user = await done((await store('users')).index('byName').get(IDBKeyRange.lowerBound('')));
    return user ? [user.name, user.since.getTime(), ...user.bytes, ...user.roles.get('a'), user.self === user].join() : 'nobody';
  }
</script>App`;
const site = await startSite({ '/': APP });
const sso = await startSite(
  {
    '/in': (_, response) => {
      response.setHeader('set-cookie', 'sid=ann; SameSite=None; Secure; HttpOnly');
      return `${APP}<script>localStorage.user = 'ann'; signIn('ann').then(() => location.replace('/'))</script>`;
    },
    '/': ({ headers }) =>
      `${APP}<script>who().then((user) => parent.postMessage(['${headers.cookie}', localStorage.user, user].join(' '), '*'))</script>`,
  },
  'localhost',
);
afterAll(() => Promise.all([site.close(), sso.close()]));

async function start(options: Options, path = '/') {
  const engine = testEngine({ allowHosts: [site.origin, sso.origin], allowEvaluate: true, ...options });
  const session = engine.openSession({ keepLogins: true });
  const told: unknown[] = [];
  async function call(input: Record<string, unknown>) {
    const result = await session.call(input);
    if (result.logins_not_saved) told.push(result.logins_not_saved);
    return result;
  }
  const go = (to: string) => call({ action: 'navigate', url: site.origin + to });
  expect(await go(path)).toMatchObject({ ok: true });
  const file = join(options.profile ?? '', LOGINS_FILE);
  return {
    engine,
    go,
    /** What results have said is not saved. */
    told,
    saved: () => (existsSync(file) ? readFileSync(file, 'utf8') : ''),
    async run(expression: string) {
      const { result, message } = await call({ action: 'evaluate', expression });
      return String(message ?? result);
    },
  };
}

test('a login in IndexedDB is saved as it is made, survives a restart beside a large cache, and a logout sticks', async () => {
  const profile = testFolder();
  const first = await start({ profile });
  await first.run(`(async () => {
    const key = (extractable) => crypto.subtle.importKey('raw', new Uint8Array(16), 'AES-GCM', extractable, ['encrypt']);
    const values = { open: await key(true), sealed: await key(false), file: new File(['text'], 'a.txt') };
    const keys = await store('keys', 'readwrite');
    for (const [name, value] of Object.entries(values)) keys.put(value, [name, new Date(1)]);
    const mail = await store('mail', 'readwrite');
    for (let n = 0; n < 1500; n++) mail.add('letter');
    await signIn('ann');
  })()`);
  await vi.waitFor(() => expect(first.saved()).toContain('"ann"'), SOON);
  await vi.waitFor(() => first.run('1').then(() => expect(first.told).not.toEqual([])), SOON);
  await first.run("signIn('bo')");
  expect(first.told).toEqual([expect.stringMatching(`${site.origin} .* not extractable`)]);
  await first.engine.close();

  const next = await start({ profile });
  expect(await next.run('who()')).toContain('bo,5,1,255,1,true');
  const rest = `(async () => {
    const [file, key, ...more] = await done((await store('keys')).getAll());
    return [file.name, await file.text(), key.algorithm.name, more.length, await done((await store('mail')).count())].join();
  })()`;
  expect(await next.run(rest)).toContain('a.txt,text,AES-GCM,0,1500');
  await next.run("store('users', 'readwrite').then((users) => done(users.clear()))");
  await vi.waitFor(() => expect(next.saved()).not.toContain('"bo"'), SOON);
  site.routes['/clear'] = (_, response) => response.setHeader('clear-site-data', '"storage"').end('Bye');
  await next.go('/clear');
  await vi.waitFor(() => expect(JSON.parse(next.saved())).toMatchObject({ cookies: [], origins: [] }), SOON);
});

test.each([
  ['plain', ''],
  ['encrypted', 'a key'],
])(
  'a %s profile keeps all that a site stored, and its tokens are redacted when they come back',
  async (_, key) => {
    vi.stubEnv('TABWARDEN_PROFILE_KEY', key);
    onTestFinished(() => void vi.unstubAllEnvs());
    const profile = testFolder();
    const first = await start({ profile });
    await first.run(`(async () => {
    localStorage.large = 'x'.repeat(4_500_000);
    const mail = await store('mail', 'readwrite');
    for (let n = 0; n < 1001; n++) mail.add({ n });
    const keys = await store('keys', 'readwrite');
    keys.put('x' + '😀'.repeat(600_000), 'long');
    keys.put(new Blob([new Uint8Array(700_000).fill(7)]), 'picture');
    await done(keys.put('plainwords1', 'token'));
  })()`);
    await first.engine.close();
    const all = `(async () => {
    const [long, picture, token] = await done((await store('keys')).getAll());
    const mail = await done((await store('mail')).getAll());
    const bytes = new Uint8Array(await picture.arrayBuffer()).filter((byte) => byte === 7);
    return [localStorage.large.length, mail.length, mail.at(-1).n, long === 'x' + '😀'.repeat(600_000), bytes.length, token].join();
  })()`;
    const next = await start({ profile });
    expect(await next.run(all)).toContain('4500000,1001,1000,true,700000,[redacted:token]');
    expect([...first.told, ...next.told]).toEqual([]);
  },
);

test('a store past the limit is told of, and the login beside it is kept', async () => {
  const profile = testFolder();
  const first = await start({ profile });
  await first.run(`(async () => {
    await signIn('ann');
    await done((await store('mail', 'readwrite')).add(new Blob([new Uint8Array(${MAX_STORED + 1})])));
  })()`);
  await vi.waitFor(() => first.run('1').then(() => expect(first.told).not.toEqual([])), SOON);
  expect(first.told).toEqual([expect.stringMatching(`${site.origin} .*50,000,000 characters`)]);
  await first.engine.close();
  expect(await (await start({ profile })).run('who()')).toContain('ann,5');
});

test('a database can be read after the last tab has closed, as when a sign-in ends', async () => {
  const host = guardedHost({ allowHosts: [site.origin] });
  onTestFinished(() => host.close());
  const { page, databases } = await host.open();
  await page.goto(site.origin);
  await page.evaluate("signIn('di')");
  await page.close();
  expect((await databases.records(site.origin, ['auth', 'users'])).records).toContain('"di"');
});

test('import says what it cannot copy from a running browser', async () => {
  const folder = testFolder();
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: await findBrowser(),
    args: ['--remote-debugging-port=0'],
  });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(site.origin);
  await page.evaluate(`crypto.subtle.importKey('raw', new Uint8Array(16), 'AES-GCM', false, ['encrypt'])
    .then(async (key) => (await store('keys', 'readwrite')).put(key, 'sealed')).then(() => signIn('ed'))`);
  const [port] = readFileSync(join(folder, 'DevToolsActivePort'), 'utf8').split('\n');
  const settings = resolveSettings({ profile: testFolder(), allowHosts: [site.origin] });
  expect(await importLogins(settings, `http://127.0.0.1:${port}`)).toMatchObject({
    taken: [{ databases: 1, items: 0 }],
    logins_not_saved: expect.stringMatching(`${site.origin} .* not extractable`),
  });
});

test("Playwright's own export of a database is restored", async () => {
  const browser = await chromium.launch({ executablePath: await findBrowser() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.origin);
  await page.evaluate("signIn('cy')");
  const storageState = join(testFolder(), 'state.json');
  writeFileSync(storageState, JSON.stringify(await page.context().storageState({ indexedDB: true })));
  expect(await (await start({ storageState })).run('who()')).toContain('cy,5,1,255,1,true');
});

test("a sign-in inside another site's frame works, and survives a restart", async () => {
  for (const [path, framed] of Object.entries({ '/sign-in': '/in', '/framed': '/' }))
    site.routes[path] =
      `<script>told = new Promise((resolve) => onmessage = ({ data }) => resolve(data))</script><iframe src="${sso.origin}${framed}"></iframe>`;
  const profile = testFolder();
  const first = await start({ profile }, '/sign-in');
  expect(await first.run('told')).toContain('sid=ann ann ann,5');
  await vi.waitFor(() => expect(first.saved()).toMatch(/"sid".*"user".*"byName".*"ann"/), SOON);
  await first.engine.close();
  expect(await (await start({ profile }, '/framed')).run('told')).toContain('sid=ann ann ann,5');
});
