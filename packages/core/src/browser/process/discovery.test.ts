import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { installPaths } from '../../system/browsers.ts';
import { findBrowser } from './discovery.ts';

test('Chrome comes before Edge, and Edge before Chromium, on every system', () => {
  expect(
    installPaths('win32', { PROGRAMFILES: 'C:\\Program Files' }).filter((path) => !path.includes('x86')),
  ).toEqual([
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    'C:\\Program Files\\Microsoft\\Edge\\Application\\msedge.exe',
    'C:\\Program Files\\Chromium\\Application\\chrome.exe',
  ]);
  expect(installPaths('darwin', { HOME: '/Users/a' }).slice(0, 3)).toEqual([
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Users/a/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
  ]);
  const linux = installPaths('linux', {});
  expect(linux.indexOf('/usr/bin/google-chrome')).toBeLessThan(linux.indexOf('/usr/bin/microsoft-edge'));
  expect(linux.indexOf('/usr/bin/microsoft-edge')).toBeLessThan(linux.indexOf('/usr/bin/chromium'));
});

test('Edge is found when the client passes no variable for its folder', () => {
  expect(installPaths('win32', { SYSTEMDRIVE: 'D:' })).toContain(
    'D:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
  );
});

test('relative entries of PATH are not searched', () => {
  const paths = installPaths('linux', { PATH: '.::bin:/opt/bin' });
  expect(paths).toContain('/opt/bin/chromium');
  expect(paths.filter((path) => !path.startsWith('/'))).toEqual([]);
});

test.each(['/no/such/browser', tmpdir()])(
  '%s as the executable path is named, and not replaced',
  async (path) => {
    await expect(findBrowser(path)).rejects.toMatchObject({
      code: 'browser_not_found',
      message: expect.stringContaining(path),
    });
  },
);
