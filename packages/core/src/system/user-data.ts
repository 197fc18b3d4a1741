import { posix, win32 } from 'node:path';
import type { Platform } from './platform.ts';

/** The folder in which one of a user's own browsers keeps its profiles. */
export interface UserData {
  /** Such as `Chrome` or `Edge Beta`. */
  browser: string;
  folder: string;
}

const FOLDERS: [browser: string, linux: string, mac: string, windows: string][] = [
  ['Chrome', 'google-chrome', 'Google/Chrome', 'Google/Chrome'],
  ['Chrome Beta', 'google-chrome-beta', 'Google/Chrome Beta', 'Google/Chrome Beta'],
  ['Chrome Dev', 'google-chrome-unstable', 'Google/Chrome Dev', 'Google/Chrome Dev'],
  ['Chrome Canary', 'google-chrome-canary', 'Google/Chrome Canary', 'Google/Chrome SxS'],
  ['Edge', 'microsoft-edge', 'Microsoft Edge', 'Microsoft/Edge'],
  ['Edge Beta', 'microsoft-edge-beta', 'Microsoft Edge Beta', 'Microsoft/Edge Beta'],
  ['Edge Dev', 'microsoft-edge-dev', 'Microsoft Edge Dev', 'Microsoft/Edge Dev'],
  ['Edge Canary', 'microsoft-edge-canary', 'Microsoft Edge Canary', 'Microsoft/Edge SxS'],
  ['Chromium', 'chromium', 'Chromium', 'Chromium'],
];

/** Snap and Flatpak give a browser a place of its own in the home folder, whatever the variables say. */
const CONFINED: [browser: string, folder: string][] = [
  ['Chromium', 'snap/chromium/common/chromium'],
  ['Chrome', '.var/app/com.google.Chrome/config/google-chrome'],
  ['Edge', '.var/app/com.microsoft.Edge/config/microsoft-edge'],
  ['Chromium', '.var/app/org.chromium.Chromium/config/chromium'],
];

/** Where Chrome, Edge and Chromium keep their user data, unless they were started with `--user-data-dir`. */
export function userDataFolders(platform: Platform, env: NodeJS.ProcessEnv, home: string): UserData[] {
  if (platform === 'win32') {
    const local = env.LOCALAPPDATA || win32.join(home, 'AppData', 'Local');
    return FOLDERS.map(([browser, , , name]) => ({ browser, folder: win32.join(local, name, 'User Data') }));
  }
  if (platform === 'darwin') {
    const support = posix.join(home, 'Library', 'Application Support');
    return FOLDERS.map(([browser, , name]) => ({ browser, folder: posix.join(support, name) }));
  }
  const config = env.CHROME_CONFIG_HOME || env.XDG_CONFIG_HOME || posix.join(home, '.config');
  return [
    ...FOLDERS.map(([browser, name]) => ({ browser, folder: posix.join(config, name) })),
    ...CONFINED.map(([browser, name]) => ({ browser, folder: posix.join(home, name) })),
    ...(env.CHROME_USER_DATA_DIR ? [{ browser: 'Chrome', folder: env.CHROME_USER_DATA_DIR }] : []),
  ];
}
