import { posix, win32 } from 'node:path';
import type { Platform } from './platform.ts';

const LINUX_NAMES = [
  'google-chrome-stable',
  'google-chrome',
  'microsoft-edge-stable',
  'microsoft-edge',
  'chromium',
  'chromium-browser',
];
const MAC_APPS = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const WINDOWS_PROGRAMS = [
  'Google\\Chrome\\Application\\chrome.exe',
  'Microsoft\\Edge\\Application\\msedge.exe',
  'Chromium\\Application\\chrome.exe',
];

/** Where Chrome, Edge and Chromium install themselves, best first. */
export function installPaths(platform: Platform, env: NodeJS.ProcessEnv): string[] {
  if (platform === 'win32') {
    // Some MCP clients pass on only a few variables, and Edge is in the folder that they leave out.
    const programs = env.PROGRAMFILES ?? `${env.SYSTEMDRIVE ?? 'C:'}\\Program Files`;
    const roots = [env.LOCALAPPDATA, programs, env['PROGRAMFILES(X86)'] ?? `${programs} (x86)`];
    return WINDOWS_PROGRAMS.flatMap((program) =>
      roots.flatMap((root) => (root ? win32.join(root, program) : [])),
    );
  }
  if (platform === 'darwin') {
    const roots = ['/Applications', ...(env.HOME ? [posix.join(env.HOME, 'Applications')] : [])];
    return MAC_APPS.flatMap((app) => roots.map((root) => `${root}/${app}.app/Contents/MacOS/${app}`));
  }
  // MCP clients often start a server with a bare PATH. A relative entry would run whatever the working folder holds.
  const folders = new Set([...(env.PATH ?? '').split(':').filter(posix.isAbsolute), '/usr/bin', '/snap/bin']);
  return LINUX_NAMES.flatMap((name) => [...folders].map((folder) => posix.join(folder, name)));
}
