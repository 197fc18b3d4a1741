import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '#testing/portal.ts';
import { type Entry, entriesOf, keyOf } from './entries.ts';
import { trim } from './losses.ts';
import { Profile } from './profile.ts';
import { LOGINS_FILE } from './profile-file.ts';
import { mark, Sites } from './sites.ts';

/** Every later release must open this file. Never edit it; add another. */
const VERSION_1 = readFileSync(new URL('version-1.fixture.json', import.meta.url), 'utf8');

const item = (name: string, value = '1', origin = 'https://a.example') => ({ origin, name, value });
const add = (profile: Profile, entry: Entry) => profile.note(keyOf(entry), entry);
const namesIn = (folder: string) =>
  [...new Profile(folder).current().values()].map(({ name }) => name).sort();

function withFile(text: string) {
  const folder = testFolder();
  writeFileSync(join(folder, LOGINS_FILE), text);
  return {
    folder,
    profile: new Profile(folder),
    read: () => readFileSync(join(folder, LOGINS_FILE), 'utf8'),
  };
}

test('format version 1 is read, and written back with nothing lost', async () => {
  const { profile, read } = withFile(VERSION_1);
  const marks = [mark('example.com', 'unsorted'), mark('widgets.example', 'unsorted')];
  const expected = { ...JSON.parse(VERSION_1), version: 4, marks };
  expect([...profile.current().values()]).toEqual([
    ...expected.cookies,
    item('user', '安娜', 'https://portal.example.com'),
    ...marks,
  ]);
  add(profile, item('new'));
  await profile.save();
  expected.origins.push({ origin: 'https://a.example', localStorage: [{ name: 'new', value: '1' }] });
  expect(JSON.parse(read())).toEqual(expected);
});

test.each([
  ['{"version":5,"jars":[]}', 'format version 5, from a newer Tabwarden'],
  ['', 'is damaged (it is not JSON)'],
  [VERSION_1.slice(0, 90), 'is damaged (it is not JSON)'],
  ['{"cookies":[]}', 'is damaged (it has no format version)'],
  ['{"version":1,"cookies":[{"name":7}]}', 'is damaged (cookies[0].name'],
])('a newer or damaged file is refused and left as it is: %#', async (text, cause) => {
  const { profile, read } = withFile(text);
  expect(() => profile.current()).toThrow(cause);
  add(profile, item('new'));
  await expect(profile.save()).rejects.toMatchObject({ code: 'storage_failed' });
  expect(read()).toBe(text);
});

test('writers at the same moment each keep what the others saved', async () => {
  const folder = testFolder();
  await Promise.all(
    ['a', 'b', 'c', 'd'].map((name) => {
      const profile = new Profile(folder);
      add(profile, item(name));
      return profile.save();
    }),
  );
  expect(namesIn(folder)).toEqual(['a', 'b', 'c', 'd']);
  expect(readdirSync(folder)).toEqual([LOGINS_FILE]);
});

test('a lock is respected while its process lives and renews it, and taken over otherwise', async () => {
  const folder = testFolder();
  const plant = (pid: number) => {
    writeFileSync(join(folder, `use-${pid}-0000-1.lock`), '');
    return join(folder, `use-${pid}-0000-1.lock`);
  };
  const { use } = new Profile(folder);
  const living = plant(process.ppid);
  expect(await use.take()).toBe(process.ppid);

  utimesSync(living, 0, 0);
  plant(spawnSync(process.execPath, ['-v']).pid);
  plant(process.pid);
  expect(await use.take()).toBeUndefined();
  expect(readdirSync(folder)).toHaveLength(1);
  expect(await new Profile(folder).use.take()).toBe(process.pid);
});

test("past the limit, the site that stores most loses its largest items, and no other site's", () => {
  const flood = Array.from({ length: 60_000 }, (_, at) =>
    item(`f${at}`, 'x'.repeat(30), 'https://flood.example'),
  );
  const tokens = [item('token', 'x'.repeat(5000)), item('token', 'x', 'https://cache.example')];
  const cache = item('cache', 'x'.repeat(4_000_000), 'https://cache.example');
  const entries = entriesOf([...tokens, cache, ...flood]);
  expect(trim(entries, undefined, 4_000_000)).toContain(cache);
  expect(tokens.map((token) => entries.has(keyOf(token)))).toEqual([true, true]);
  expect(entries.has(keyOf(cache))).toBe(false);
  expect(entries.size).toBeLessThan(flood.length);
});

test('a site that is signed in loses nothing to the caches of others, which keep their tokens', () => {
  const login = item('all', 'x'.repeat(900_000), 'https://app.portal.example');
  const token = item('token', 'x'.repeat(5000), 'https://other.example');
  const caches = ['a', 'b', 'c'].map((name) => item('cache', 'x'.repeat(300_000), `https://${name}.example`));
  const sites = new Sites([mark('portal.example', 'signed_in')]);
  expect(trim(entriesOf([login, token, ...caches]), sites, 1_000_000)).toEqual(caches);
});
