import { expect, test } from 'vitest';
import { userDataFolders } from './user-data.ts';

const foldersOf = (name, platform, env, home) =>
  userDataFolders(platform, env, home).flatMap(({ browser, folder }) => (browser === name ? folder : []));

test.each([
  ['Chrome', { LOCALAPPDATA: 'D:\\Local' }, 'D:\\Local\\Google\\Chrome\\User Data'],
  ['Chrome Canary', {}, 'C:\\Users\\Ann Lee\\AppData\\Local\\Google\\Chrome SxS\\User Data'],
  ['Edge', { LOCALAPPDATA: '' }, 'C:\\Users\\Ann Lee\\AppData\\Local\\Microsoft\\Edge\\User Data'],
  ['Chromium', { XDG_CONFIG_HOME: '/x' }, 'C:\\Users\\Ann Lee\\AppData\\Local\\Chromium\\User Data'],
])('%s on Windows with %j', (name, env, folder) => {
  expect(foldersOf(name, 'win32', env, 'C:\\Users\\Ann Lee')).toEqual([folder]);
});

test.each([
  ['Chrome', 'Google/Chrome'],
  ['Edge', 'Microsoft Edge'],
  ['Chromium', 'Chromium'],
])('%s on a Mac', (name, folder) => {
  expect(foldersOf(name, 'darwin', { XDG_CONFIG_HOME: '/x' }, '/Users/ann')).toEqual([
    `/Users/ann/Library/Application Support/${folder}`,
  ]);
});

test.each([
  [{ XDG_CONFIG_HOME: '' }, '/home/ann/.config/chromium'],
  [{ XDG_CONFIG_HOME: '/x' }, '/x/chromium'],
  [{ XDG_CONFIG_HOME: '/x', CHROME_CONFIG_HOME: '/c' }, '/c/chromium'],
])('Chromium on Linux with %j, and from Snap and Flatpak', (env, folder) => {
  expect(foldersOf('Chromium', 'linux', env, '/home/ann')).toEqual([
    folder,
    '/home/ann/snap/chromium/common/chromium',
    '/home/ann/.var/app/org.chromium.Chromium/config/chromium',
  ]);
});

test('CHROME_USER_DATA_DIR is one more folder on Linux', () => {
  expect(foldersOf('Chrome', 'linux', { CHROME_USER_DATA_DIR: '/own' }, '/home/ann')).toContain('/own');
});
