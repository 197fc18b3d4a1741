import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { testFolder } from '#testing/portal.ts';
import { keyOf } from './entries.ts';
import { formatProfile } from './format.ts';
import { Profile } from './profile.ts';
import { LOGINS_FILE } from './profile-file.ts';

/** Every later release must open these files. Never edit one; add another. Version 3 holds version 2, under KEY. */
const fixture = (version: number) =>
  readFileSync(new URL(`version-${version}.fixture.json`, import.meta.url), 'utf8');
const KEY = 'correct horse bättery';
const ITEM = { origin: 'https://a.example', name: 'user', value: 'a-new-login' };
afterEach(() => void vi.unstubAllEnvs());

/** What a fixture holds, in the present format. */
const opened = (version: number) => ({
  ...JSON.parse(fixture(version)),
  version: 4,
  marks: expect.any(Array),
});

function withFile(text: string) {
  const folder = testFolder();
  writeFileSync(join(folder, LOGINS_FILE), text);
  function profile(key?: string, encryptProfile = false) {
    vi.stubEnv('TABWARDEN_PROFILE_KEY', key);
    return new Profile(folder, { encryptProfile });
  }
  const contents = async (key?: string) => JSON.parse([...formatProfile(await profile(key).open())].join(''));
  return { folder, profile, contents, read: () => readFileSync(join(folder, LOGINS_FILE), 'utf8') };
}

test('format versions 2 and 3 open whole, and opening changes neither', async () => {
  for (const [version, key] of [[2], [3, `${KEY.normalize('NFD')}\n`]] as [number, string?][]) {
    const { contents, read } = withFile(fixture(version));
    expect(await contents(key)).toEqual(opened(2));
    expect(read()).toBe(fixture(version));
  }
});

test.each([1, 2])(
  'a profile of version %i is encrypted as it is opened, with nothing lost or left readable',
  async (version) => {
    const { folder, profile, contents, read } = withFile(fixture(version));
    // What a kill in the middle of an earlier try leaves.
    writeFileSync(join(folder, `${LOGINS_FILE}.new`), fixture(version).slice(0, 99));
    await profile(KEY).open();
    expect(readdirSync(folder)).toEqual([LOGINS_FILE]);
    expect(read() + Buffer.from(JSON.parse(read()).data, 'base64')).not.toMatch(/4f9c2a7e|portal/);
    expect(await contents(KEY)).toEqual(opened(version));
  },
);

const tampered = (change: object) => JSON.stringify({ ...JSON.parse(fixture(3)), ...change });

test.each([
  ['no key', fixture(3), undefined, /is encrypted, and was left as it is. Set TABWARDEN_PROFILE_KEY/],
  ['a wrong key', fixture(3), 'hunter2', /cannot be decrypted with TABWARDEN_PROFILE_KEY/],
  [
    'changed data',
    tampered({ data: `AAAA${JSON.parse(fixture(3)).data.slice(4)}` }),
    KEY,
    /cannot be decrypted/,
  ],
  ['a cut tag', tampered({ tag: JSON.parse(fixture(3)).tag.slice(0, 8) }), KEY, /is damaged/],
  ['a key in the keychain', tampered({ key: 'keychain' }), KEY, /Add --encrypt-profile/],
])('%s is a clear error, and the file stays as it is', async (_, text, key, message) => {
  const { profile, read } = withFile(text);
  const opened = profile(key);
  await expect(opened.open()).rejects.toMatchObject({
    code: 'storage_failed',
    message: expect.stringMatching(message),
  });
  opened.note(keyOf(ITEM), ITEM);
  await expect(opened.save()).rejects.toThrow(message);
  expect(read()).toBe(text);
});

test('two that encrypt at once agree on one key, and one without the key never writes plain text back', async () => {
  const { profile, contents, read } = withFile(fixture(1));
  const [keyless, one, other] = [profile(), profile(KEY), profile(KEY)];
  await keyless.open();
  await Promise.all([one.open(), other.open()]);
  const before = JSON.parse(read());
  for (const each of [keyless, other]) each.note(keyOf(ITEM), ITEM);
  await expect(keyless.save()).rejects.toThrow('is encrypted');
  await other.save();
  expect(JSON.parse(read()).iv).not.toBe(before.iv);
  expect([...one.current().values()]).toContainEqual(ITEM);
  expect((await contents(KEY)).cookies).toEqual(JSON.parse(fixture(1)).cookies);
});
