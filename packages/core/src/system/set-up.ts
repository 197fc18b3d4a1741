/** What the set-up of an MCP client has differently from one system to another. */
import { win32 } from 'node:path';
import { type Platform, pathsOf } from './platform.ts';

/** A folder that is named after a release, as version managers, Homebrew, Nix and pnpm name theirs, or a snap's revision. */
const VERSIONED = /(?<=[\\/])[^\\/]*\d+\.\d+\.\d+[^\\/]*(?=[\\/])|(?<=^\/snap\/[^/]+\/)\d+(?=\/)/;
/** A folder that a package runner or a version manager makes for one run or one shell. */
const TEMPORARY = /[\\/](_npx|dlx(-\d+)?|bunx-[^\\/]+|xfs-\w+|yarn--[\d.-]+|fnm_multishells)[\\/]/;

export const isTemporary = (path: string): boolean => TEMPORARY.test(path);

/** Whether the path will still be there after an upgrade, or a cleaning of caches. */
export const isLasting = (path: string): boolean => !VERSIONED.test(path) && !isTemporary(path);

/**
 * A lasting path that starts the same Node as `execPath`, or else `execPath`. It may be a link or a shim on the PATH,
 * or a link that the installer keeps beside its versions. `startsSame` tries one.
 */
export function lastingNode(
  platform: Platform,
  execPath: string,
  searchPath: string,
  startsSame: (path: string) => boolean,
): string {
  if (isLasting(execPath)) return execPath;
  const { delimiter, isAbsolute, join } = pathsOf(platform);
  const folders = searchPath.split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  const candidates = [
    ...folders.filter(isAbsolute).map((folder) => join(folder, platform === 'win32' ? 'node.exe' : 'node')),
    execPath.replace(/\/Cellar\/([^/]+)\/[^/]+/, '/opt/$1'),
    execPath.replace(/node-versions([\\/])[^\\/]+[\\/]installation/, 'aliases$1default'),
    ...['current', 'latest'].map((alias) => execPath.replace(VERSIONED, alias)),
  ];
  return candidates.filter(isLasting).find(startsSame) ?? execPath;
}

/** A command to paste. On Windows it is right for cmd and PowerShell alike, unless `only` says otherwise. */
export function commandLine(platform: Platform, words: string[]): { line: string; only?: string } {
  const written = (plain: RegExp, quote: (word: string) => string): string =>
    words.map((word) => (plain.test(word) ? word : quote(word))).join(' ');
  if (platform !== 'win32')
    return { line: written(/^[\w@%+=:,./-]+$/, (word) => `'${word.replaceAll("'", "'\\''")}'`) };
  // PowerShell drops a bare `--`, splits `-a.b`, and reads `a,b` as a list and `1kb` as a number.
  const plain = /^(--[a-z][\w-]*|[a-z][\w:./\\-]*)$/i;
  // One of the two shells acts on each of these inside double quotes.
  if (words.some((word) => /[$`%"“”„]/.test(word)))
    return { line: written(plain, (word) => `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`), only: 'PowerShell' };
  return { line: written(plain, (word) => `"${word.replace(/\\+$/, '$&$&')}"`) };
}

/** A file in the user's home folder, as people write it there. */
export function inHome(platform: Platform, path: string): string {
  return platform === 'win32' ? win32.join('%USERPROFILE%', path) : `~/${path}`;
}

export function claudeDesktopFile(platform: Platform): string {
  const folder = platform === 'darwin' ? '~/Library/Application Support' : '~/.config';
  const path = 'Claude/claude_desktop_config.json';
  return platform === 'win32' ? win32.join('%APPDATA%', path) : `${folder}/${path}`;
}

/** The variables through which a program finds the user's data folder, keychain and screen. */
export function desktopVariables(
  platform: Platform,
  needs: { keychain: boolean; screen: boolean },
): string[] {
  if (platform === 'win32' || platform === 'darwin') return [];
  return [
    ...['XDG_DATA_HOME', 'XDG_CACHE_HOME'],
    ...(needs.keychain || needs.screen ? ['XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS'] : []),
    ...(needs.screen ? ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY'] : []),
  ];
}
