import { describe, expect, test } from 'vitest';
import { restriction } from './files.ts';
import { keysOn, modifierOn, platformOf, withPlatform } from './keyboard.ts';
import { isShownIn, isTooWide, mayLookUp, storable } from './paths.ts';

const { raw } = String;

describe('on Windows', () => {
  test.each([
    raw`\\host\share\x`,
    raw`\\host@SSL\DavWWWRoot\x`,
    raw`\\?\UNC\host\share\x`,
    raw`\\.\pipe\x`,
    raw`\\files\other\x`,
    raw`C:\work\a.txt:stream`,
    raw`C:\work\tabwarden-logins.json::$DATA`,
    raw`\\files\team\up\a.txt:stream`,
  ])('%s is refused by its text', (path) => {
    expect(mayLookUp(path, [raw`C:\work`, raw`\\files\team\up`], 'win32')).toBe(false);
  });

  test.each([raw`c:\work\a.txt`, raw`D:\a.png`, raw`\\FILES\team\up\a.txt`])(
    '%s may be looked up',
    (path) => {
      expect(mayLookUp(path, [raw`C:\work`, raw`\\files\team\up`], 'win32')).toBe(true);
    },
  );

  test.each([
    [raw`c:\OUT\a.png`, true],
    [raw`D:\a.png`, false],
    [raw`C:\outer\a.png`, false],
    [raw`C:\out\.git\config`, false],
    [raw`\\host\share\a.png`, false],
  ])('whether %s lies in C:\\out', (path, inside) => {
    expect(isShownIn(path, raw`C:\out`, 'win32')).toBe(inside);
  });

  test.each([
    [raw`c:\users\ANN`, true],
    [raw`C:\Users`, true],
    ['D:\\', true],
    ['\\\\files\\team\\', true],
    [raw`C:\Users\Ann\project`, false],
  ])('whether %s is too wide to upload from', (folder, wide) => {
    expect(isTooWide(folder, raw`C:\Users\Ann`, 'win32')).toBe(wide);
  });

  test.each([
    ['at 10:30.png', 'at 10_30.png'],
    ['what?<now>.pdf', 'what__now_.pdf'],
    ['NUL', '_NUL'],
    [raw`aux\com1.tar.gz`, raw`_aux\_com1.tar.gz`],
    ['name.', 'name_'],
    ['console 報告.txt', 'console 報告.txt'],
  ])('%s is saved as %s', (name, saved) => {
    expect(storable(name, 'win32')).toBe(saved);
    expect(storable(name, 'linux')).toBe(name);
  });

  test('a private file outside the home folder is given to its user alone', () => {
    const user = { homedir: raw`C:\Users\Ann`, username: 'Ann Lee' };
    expect(restriction(raw`c:\users\ann\p\file`, user, {})).toBeUndefined();
    expect(restriction(raw`D:\p\file`, user, { SYSTEMROOT: raw`E:\Win`, USERDOMAIN: 'CORP' })).toEqual([
      raw`E:\Win\System32\icacls.exe`,
      raw`D:\p\file`,
      '/inheritance:r',
      '/grant:r',
      raw`CORP\Ann Lee:F`,
    ]);
  });
});

test('the folder above the home folders is too wide to upload from', () => {
  expect(
    ['/', '/Users', '/Users/ann', '/Users/ann/work'].map((f) => isTooWide(f, '/Users/ann', 'darwin')),
  ).toEqual([true, true, true, false]);
});

test.each([
  ['Control+a', 'Control+a', 'Meta+a'],
  ['Meta+a', 'Control+a', 'Meta+a'],
  ['Shift+Meta+Z', 'Shift+Control+Z', 'Shift+Meta+Z'],
  ['ControlOrMeta+End', 'Control+End', 'Meta+ArrowDown'],
  ['Control+Shift+ArrowLeft', 'Control+Shift+ArrowLeft', 'Shift+Alt+ArrowLeft'],
  ['Control+y', 'Control+y', 'Shift+Meta+z'],
  ['Control++', 'Control++', 'Meta++'],
  ['ControlLeft+c', 'Control+c', 'Control+c'],
  ['Control+Meta+f', 'Control+Meta+f', 'Control+Meta+f'],
  ['+', '+', '+'],
])('%s is %s on a PC and %s on a Mac', (given, pc, mac) => {
  expect(['linux', 'win32', 'darwin'].map((platform) => keysOn(platform, given).join('+'))).toEqual([
    pc,
    pc,
    mac,
  ]);
});

test('a click with Control does not open the menu of a Mac', () => {
  expect([modifierOn('darwin', 'Control'), modifierOn('win32', 'ControlOrMeta')]).toEqual([
    'Meta',
    'Control',
  ]);
});

test.each(['MyBot/1.0', 'Mozilla/5.0 (Windows NT 10.0)', 'Mozilla/5.0 (Macintosh; Intel)'])(
  'the real system shows through the user agent %s',
  (agent) => {
    for (const platform of ['linux', 'win32', 'darwin'])
      expect(platformOf(withPlatform(agent, platform))).toBe(platform);
  },
);
